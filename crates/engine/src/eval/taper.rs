//! A value that changes as the pieces come off.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, Sub};

use shakmaty::Board;

/// The phase of a full set of pieces.
const OPENING_PHASE: usize = 24;

/// Centipawns in the middlegame, then in the endgame.
#[derive(Clone, Copy, Default)]
pub struct Taper(pub i32, pub i32);

impl Taper {
    /// The value between the two that suits the pieces on `board`.
    pub fn blend(self, board: &Board) -> i32 {
        let minors = board.knights() | board.bishops();
        let phase = minors.count() + 2 * board.rooks().count() + 4 * board.queens().count();
        let (phase, full) = (phase.min(OPENING_PHASE) as i32, OPENING_PHASE as i32);
        (self.0 * phase + self.1 * (full - phase)) / full
    }
}

impl Add for Taper {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Taper {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Taper {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<i32> for Taper {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

impl Sum for Taper {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}
