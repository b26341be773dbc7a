//! What makes the engine less of a machine: moves that it fancies and moves that it fails to see.

use shakmaty::Move;

use crate::level::Effort;
use crate::table::MoveTag;

/// Likings and blind spots. They hold for a whole search, so a move missed in one line is missed
/// in all of them, as it would be by a person.
pub struct Quirks {
    seed: u64,
    whim: u32,
    oversight_percent: u32,
}

impl Quirks {
    /// Draws the quirks of one search from `seed`.
    pub fn new(effort: Effort, seed: u64) -> Self {
        Self {
            seed: scramble(seed),
            whim: effort.whim,
            oversight_percent: effort.oversight_percent,
        }
    }

    /// The centipawns by which `m` seems better than it is.
    pub fn liking(&self, m: Move) -> i32 {
        (roll(self.seed, m) % (self.whim + 1)) as i32
    }

    /// Whether any move can go unseen.
    pub fn has_blind_spots(&self) -> bool {
        self.oversight_percent > 0
    }

    /// Whether `m` goes unseen. The further a piece travels, the easier it is to miss.
    pub fn overlooks(&self, m: Move) -> bool {
        let distance = m.from().map_or(0, |from| from.distance(m.to()));
        let percent = self.oversight_percent * (distance + 1) / 4;
        roll(!self.seed, m) % 100 < percent
    }
}

fn roll(seed: u64, m: Move) -> u32 {
    (scramble(seed ^ u64::from(MoveTag::of(m).0)) >> 32) as u32
}

/// Spreads every bit of `bits` over the result.
fn scramble(bits: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (0..3).fold(bits, |bits, _| {
        (bits ^ (bits >> 32)).wrapping_mul(GOLDEN_RATIO)
    })
}
