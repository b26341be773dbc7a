//! The motions that everything else is made of: wait, lift, carry, slide and put.

use std::ops::Range;

use fastrand::Rng;
use shakmaty::{Bitboard, Chess, Piece, Square, attacks};

use super::habits::{Habits, between};
use super::scanner::Scanner;
use super::timeline::{Act, Timeline};

/// A reach takes this long, and [`REACH_GROWTH_MS`] more for each root of a square's width:
/// people move faster when they have further to go.
const REACH_MS: f64 = 200.0;
const REACH_GROWTH_MS: f64 = 190.0;

/// How much one reach differs from the next.
const REACH_SPREAD: Range<f64> = 0.7..1.4;

/// However early a reply starts, it lands this long after the move that it answers.
const SOONEST_REPLY_MS: u64 = 60;

const REST_MS: Range<u64> = 150..1_500;
const GRAZE_MS: Range<u64> = 15..150;

/// One player's hands, for one turn.
pub(super) struct Hand<'a> {
    pub timeline: &'a mut Timeline,
    pub rng: &'a mut Rng,
    pub habits: &'a Habits,
    pub scanner: &'a Scanner,
    /// The position before the move.
    pub position: &'a Chess,
    pub now_ms: u64,
    /// When the opponent's hand left the board.
    pub turn_ms: u64,
    /// When a piece of the move last touched down.
    pub landed_ms: u64,
}

impl Hand<'_> {
    pub fn happens(&mut self, chance: f64) -> bool {
        self.rng.f64() < chance
    }

    pub fn pick(&mut self, squares: Bitboard) -> Option<Square> {
        self.rng.choice(squares)
    }

    /// A duration at this player's pace. Short ones are the more common.
    pub fn duration_ms(&mut self, range_ms: Range<u64>) -> u64 {
        let share = self.rng.f64() * self.rng.f64();
        let plain_ms = range_ms.start as f64 + (range_ms.end - range_ms.start) as f64 * share;
        (plain_ms * self.habits.slowness) as u64
    }

    pub fn wait(&mut self, range_ms: Range<u64>) {
        self.now_ms += self.duration_ms(range_ms);
    }

    pub fn remark(&mut self, text: impl Into<String>) {
        self.timeline.add(self.now_ms, Act::Remark(text.into()));
    }

    pub fn lift(&mut self, square: Square) {
        let piece = self.timeline.placement().piece_at(square);
        self.now_ms = self.timeline.lift(self.now_ms, square);
        if let Some(piece) = piece {
            self.perhaps_graze(square, piece);
        }
    }

    /// Puts down a piece that is no part of the move.
    pub fn put(&mut self, square: Square, piece: Piece) {
        self.now_ms = self.timeline.put(self.now_ms, square, piece);
        self.perhaps_graze(square, piece);
    }

    /// Puts down a piece of the move.
    pub fn land(&mut self, square: Square, piece: Piece) {
        self.now_ms = self.now_ms.max(self.turn_ms + SOONEST_REPLY_MS);
        self.put(square, piece);
        self.landed_ms = self.now_ms;
    }

    /// Moves through the air.
    pub fn reach(&mut self, from: Square, to: Square) {
        self.now_ms += self.reach_ms(from, to);
    }

    /// Takes a piece to an empty square, through the air or along the board.
    pub fn bring(&mut self, piece: Piece, from: Square, to: Square) {
        let way = attacks::between(from, to);
        let is_clear = attacks::ray(from, to).any()
            && way.is_disjoint(self.timeline.placement().occupied())
            && self.now_ms >= self.turn_ms;
        if !(is_clear && self.happens(self.habits.slides)) {
            self.lift(from);
            self.reach(from, to);
            return self.land(to, piece);
        }
        self.remark("slides");
        match self.pick(way) {
            Some(stop) if self.happens(self.habits.rests_in_slide) => {
                self.slide(piece, from, stop);
                self.remark(format!("rests on {stop}"));
                self.wait(REST_MS);
                self.slide(piece, stop, to);
            }
            _ => self.slide(piece, from, to),
        }
    }

    /// The empty squares that touch this one, corners included.
    pub fn room_around(&self, square: Square) -> Bitboard {
        attacks::king_attacks(square) & !self.timeline.placement().occupied()
    }

    /// Each sensor on the way feels the piece while it is in range, so that two may feel it at
    /// once, or none.
    fn slide(&mut self, piece: Piece, from: Square, to: Square) {
        let (start_ms, slide_ms) = (self.now_ms, self.reach_ms(from, to) as f64);
        let (length, range) = (span(from, to), self.scanner.range_squares);
        let passing_ms = |along| start_ms + (slide_ms * time_share(along / length)) as u64;
        let left_ms = self.timeline.lift(passing_ms(range), from);
        for square in attacks::between(from, to) {
            let along = span(from, square);
            let felt_ms = passing_ms(along - range)..passing_ms(along + range);
            self.timeline.brush(felt_ms, square, piece);
        }
        self.landed_ms = self.timeline.put(passing_ms(length - range), to, piece);
        self.now_ms = passing_ms(length).max(left_ms).max(self.landed_ms);
    }

    fn reach_ms(&mut self, from: Square, to: Square) -> u64 {
        let usual_ms = REACH_MS + REACH_GROWTH_MS * span(from, to).sqrt();
        (usual_ms * between(self.rng, REACH_SPREAD) * self.habits.slowness) as u64
    }

    fn perhaps_graze(&mut self, square: Square, piece: Piece) {
        let beside = self.room_around(square) & attacks::rook_attacks(square, Bitboard::FULL);
        if self.happens(self.habits.grazes_neighbour)
            && let Some(neighbour) = self.pick(beside)
        {
            self.remark(format!("grazes {neighbour}"));
            let graze_ms = self.duration_ms(GRAZE_MS);
            let start_ms = self.now_ms - self.rng.u64(..=graze_ms);
            self.timeline
                .brush(start_ms..start_ms + graze_ms, neighbour, piece);
        }
    }
}

/// The distance between two centres, in squares.
fn span(from: Square, to: Square) -> f64 {
    let (files, ranks) = (from.file() - to.file(), from.rank() - to.rank());
    f64::from(files * files + ranks * ranks).sqrt()
}

/// The share of a slide's time that this share of its way takes. It speeds up evenly to the
/// middle, and then slows evenly.
fn time_share(way_share: f64) -> f64 {
    if way_share < 0.5 {
        (way_share / 2.0).sqrt()
    } else {
        1.0 - ((1.0 - way_share) / 2.0).sqrt()
    }
}
