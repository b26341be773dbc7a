//! The magnet under the board: what it takes hold of, tows and drops.

use fastrand::Rng;
use glam::Vec2;
use shakmaty::Square;

use crate::pieces::Pieces;
use crate::{PieceId, PieceView};

/// How far the magnet pulls a piece from, and trips a switch from, in squares.
const PULL_SQUARES: f32 = 0.3;

/// The furthest into a drag that a piece is dropped, in squares.
const MAX_SLIP_SQUARES: f32 = 1.5;

/// The magnet as it really is, whatever the host believes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MagnetView {
    /// Where it is, in millimetres from the outer corner of a1.
    pub at_mm: [f32; 2],
    /// Whether it is switched on, or raised.
    pub grips: bool,
    /// The piece that it has in tow.
    pub holds: Option<PieceId>,
}

/// What the magnet has done since the board was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How often it has taken hold of a piece.
    pub drags: u32,
    /// How often it has dropped one.
    pub drops: u32,
    /// How many pieces have been run into, each counted once in a drag.
    pub collisions: u32,
}

#[derive(Debug)]
pub(crate) struct Magnet {
    at: Vec2,
    grips: bool,
    holds: Option<PieceId>,
    /// What it has lost since it last let go, and cannot take again until it next does.
    lost: Vec<PieceId>,
    /// What the piece in tow has run into.
    hit: Vec<PieceId>,
    /// How much more towing there is before a drop. A drag that is too short leaves it to the next.
    slip_mm: Option<f32>,
    /// Drops that are to come after that one.
    drops_owed: u32,
    pub(crate) drop_one_in: u32,
    dice: Rng,
    tally: Tally,
}

impl Magnet {
    pub(crate) fn new(drop_one_in: u32, seed: u64) -> Self {
        Self {
            at: Vec2::ZERO,
            grips: false,
            holds: None,
            lost: Vec::new(),
            hit: Vec::new(),
            slip_mm: None,
            drops_owed: 0,
            drop_one_in,
            dice: Rng::with_seed(seed).fork(),
            tally: Tally::default(),
        }
    }

    pub(crate) fn view(&self) -> MagnetView {
        MagnetView {
            at_mm: self.at.into(),
            grips: self.grips,
            holds: self.holds,
        }
    }

    pub(crate) fn tally(&self) -> Tally {
        self.tally
    }

    /// Has it drop the piece in tow, or else the next one.
    pub(crate) fn drop_next(&mut self) {
        self.drops_owed = self.drops_owed.max(self.slip_mm.is_none().into());
    }

    /// The square whose switch it is near enough to trip.
    pub(crate) fn square(&self, pieces: &Pieces) -> Option<Square> {
        pieces.surface().square_near(self.at, PULL_SQUARES)
    }

    /// Appears at a point, holding nothing.
    pub(crate) fn reset(&mut self, at: Vec2) {
        (self.at, self.grips, self.holds) = (at, false, None);
        self.lost.clear();
    }

    /// Goes straight to a point as it is, and there grips or lets go.
    pub(crate) fn go(&mut self, to: Vec2, grips: bool, pieces: &mut Pieces) {
        if self.grips {
            self.sweep(to, pieces);
        }
        if !(self.grips && grips) {
            self.reset(to);
        }
        if grips && !self.grips {
            self.sweep(to, pieces);
        }
        (self.at, self.grips) = (to, grips);
    }

    fn sweep(&mut self, to: Vec2, pieces: &mut Pieces) {
        // A hand is stronger.
        self.lost
            .extend(self.holds.take_if(|&mut id| pieces.at(id).is_none()));
        if self.holds.is_none()
            && let Some((id, under)) = self.first_in_pull(to, pieces)
        {
            self.take(id, under, pieces);
        }
        self.tow(to, pieces);
    }

    /// The first piece that it passes on its way to a point, and where it is nearest to it.
    ///
    /// A piece that is still ahead is left until the magnet gets there or stops.
    fn first_in_pull(&self, to: Vec2, pieces: &Pieces) -> Option<(PieceId, Vec2)> {
        let pull_mm = PULL_SQUARES * pieces.surface().square_mm;
        let way = to - self.at;
        let pass = |view: PieceView| {
            let at = Vec2::from(view.at_mm?);
            let part = (at - self.at).dot(way) / way.length_squared().max(f32::MIN_POSITIVE);
            let under = self.at + way * part.max(0.0);
            let is_pulled = part <= 1.0 && under.distance_squared(at) <= pull_mm * pull_mm;
            (is_pulled && !self.lost.contains(&view.id)).then_some((view.id, under, at))
        };
        let passed = pieces.iter().filter_map(pass);
        let from_here = |at: Vec2| at.distance_squared(self.at);
        let first = passed.min_by(|a, b| from_here(a.2).total_cmp(&from_here(b.2)));
        first.map(|(id, under, _)| (id, under))
    }

    fn take(&mut self, id: PieceId, under: Vec2, pieces: &mut Pieces) {
        (self.at, self.holds) = (under, Some(id));
        self.hit.clear();
        self.tally.drags += 1;
        if self.drop_one_in > 0 && self.dice.u32(..self.drop_one_in) == 0 {
            self.drops_owed += 1;
        }
        self.pull(id, under, pieces);
    }

    fn tow(&mut self, to: Vec2, pieces: &mut Pieces) {
        let Some(id) = self.holds else { return };
        if self.slip_mm.is_none() && self.drops_owed > 0 {
            self.drops_owed -= 1;
            self.slip_mm = Some(self.dice.f32() * MAX_SLIP_SQUARES * pieces.surface().square_mm);
        }
        let Some(slip_mm) = self.slip_mm else {
            return self.pull(id, to, pieces);
        };
        self.pull(id, self.at.move_towards(to, slip_mm), pieces);
        self.slip_mm = Some(slip_mm - self.at.distance(to)).filter(|&mm| mm >= 0.0);
        if self.slip_mm.is_none() {
            self.lost.extend(self.holds.take());
            self.tally.drops += 1;
        }
    }

    fn pull(&mut self, id: PieceId, to: Vec2, pieces: &mut Pieces) {
        pieces.drag(id, to, |other| {
            if !self.hit.contains(&other) {
                self.hit.push(other);
                self.tally.collisions += 1;
            }
        });
    }
}
