//! The latest lifts and landings, from which a move's own moment is read.
//!
//! A call comes some time after the move, when the piece may have been adjusted, swapped for a
//! queen or taken. A clock needs the moment at which it first touched down.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Move, Square};

use crate::evidence::NEIGHBOUR_MS;
use crate::{Footprint, Leg};

/// Enough for several moves of untidy hands.
const EDGES: usize = 64;
/// A piece that leaves again sooner than this has only brushed the square.
const REST_MS: u64 = 100;
/// Unless another piece goes within this long, since both have then been knocked over.
const KNOCK_MS: u64 = 100;
/// A neighbour's firing, or a slide over a square, is over within this long.
const PASSING_MS: u64 = 1_000;

#[derive(Clone, Copy)]
struct Edge {
    at_ms: u64,
    square: Square,
    is_landing: bool,
}

/// Oldest first.
#[derive(Default)]
pub(crate) struct Diary(ArrayVec<Edge, EDGES>);

/// What is needed to date a move, besides the edges.
#[derive(Clone, Copy)]
pub(crate) struct Allowances {
    /// Edges this close together may have been seen in either order.
    pub scan_ms: u64,
    /// How long after its lift a piece is taken to land, if no sensor saw that.
    pub carry_ms: u64,
    /// Sensors whose word is not taken.
    pub blind: Bitboard,
    /// The reply has been seen to take the piece, so the last landing there is the reply's.
    pub is_retaken: bool,
    /// Where and when the move before this one landed, if that is known.
    pub previous: Option<(Square, u64)>,
}

impl Diary {
    pub fn note(&mut self, at_ms: u64, square: Square, is_landing: bool) {
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(Edge {
            at_ms,
            square,
            is_landing,
        });
    }

    /// When the last action of `m` was done, if any of it is remembered.
    pub fn completed_ms(&self, m: Move, allow: Allowances) -> Option<u64> {
        let footprint = Footprint::of(m);
        let passed = footprint.victim.filter(|_| m.is_en_passant());
        let taken_ms = passed.and_then(|square| self.edges(square, false).next_back());
        let landings = footprint.legs().map(|leg| self.arrival_ms(leg, allow));
        landings.flatten().chain(taken_ms).max()
    }

    fn arrival_ms(&self, leg: Leg, allow: Allowances) -> Option<u64> {
        let is_seen = |square| !allow.blind.contains(square);
        let last_ms = self.landings(leg, allow).next_back();
        let last_ms = last_ms.filter(|_| is_seen(leg.to));
        let Some(left_ms) = self.departure_ms(leg, allow).filter(|_| is_seen(leg.from)) else {
            return last_ms;
        };
        let replys_ms = last_ms.filter(|_| allow.is_retaken);
        let mut landings = self
            .landings(leg, allow)
            .filter(|&ms| Some(ms) != replys_ms);
        let stay = landings.find(|&ms| ms + allow.scan_ms >= left_ms && self.is_a_stay(leg, ms));
        Some((stay.filter(|_| is_seen(leg.to))).unwrap_or(left_ms + allow.carry_ms))
    }

    /// The last lift from the origin, leaving out what has tripped it since the piece came down.
    fn departure_ms(&self, leg: Leg, allow: Allowances) -> Option<u64> {
        let last_ms = self.landings(leg, allow).next_back();
        let is_afterwards = |came_ms: u64| {
            let mut landings = self.landings(leg, allow);
            last_ms.is_some_and(|ms| ms <= came_ms)
                || landings.any(|ms| ms.abs_diff(came_ms) <= NEIGHBOUR_MS)
        };
        let is_in_passing = |lifted_ms: u64| {
            let came_ms = self.edges(leg.from, true).rfind(|&ms| ms <= lifted_ms);
            came_ms.is_some_and(|ms| lifted_ms - ms < PASSING_MS && is_afterwards(ms))
        };
        self.edges(leg.from, false).rfind(|&ms| !is_in_passing(ms))
    }

    /// Whether the piece that landed at `landed_ms` had arrived, though it may have been lifted since.
    fn is_a_stay(&self, leg: Leg, landed_ms: u64) -> bool {
        let Some(lifted_ms) = self.edges(leg.to, false).find(|&ms| ms > landed_ms) else {
            return true;
        };
        let Some(back_ms) = self.edges(leg.to, true).find(|&ms| ms >= lifted_ms) else {
            return true;
        };
        // The landing that ends its absence may trip a neighbour a moment early.
        let away_ms = lifted_ms..back_ms.saturating_sub(NEIGHBOUR_MS);
        let went_elsewhere = self.0.iter().any(|edge| {
            let has_left_again = || self.edges(edge.square, false).any(|ms| ms > edge.at_ms);
            edge.is_landing && away_ms.contains(&edge.at_ms) && has_left_again()
        });
        let was_knocked = self.0.iter().any(|edge| {
            let is_together = (landed_ms..lifted_ms + KNOCK_MS).contains(&edge.at_ms);
            !edge.is_landing && ![leg.from, leg.to].contains(&edge.square) && is_together
        });
        (lifted_ms - landed_ms >= REST_MS || was_knocked) && !went_elsewhere
    }

    /// The landings on the target that are not too old to be this move's. Hands overlap, so it may
    /// land a little before the previous move, unless it takes that piece.
    fn landings(&self, leg: Leg, allow: Allowances) -> impl DoubleEndedIterator<Item = u64> {
        let has_another = |ms| self.edges(leg.to, true).any(|other_ms| other_ms > ms);
        let since_ms = match allow.previous {
            Some((square, ms)) if square == leg.to => ms + u64::from(has_another(ms)),
            Some((_, ms)) => ms.saturating_sub(PASSING_MS),
            None => 0,
        };
        self.edges(leg.to, true).filter(move |&ms| ms >= since_ms)
    }

    fn edges(&self, square: Square, is_landing: bool) -> impl DoubleEndedIterator<Item = u64> {
        let edges = self.0.iter();
        edges
            .filter(move |edge| (edge.square, edge.is_landing) == (square, is_landing))
            .map(|edge| edge.at_ms)
    }
}
