//! What makes the engine less of a machine: moves that it fancies and moves that it fails to see.

use shakmaty::Move;

use crate::level::Effort;
use crate::moves::MoveTag;
use crate::node::{Node, spread};

/// Even the gentlest level sometimes sees the longest move.
const MAX_OVERSIGHT_PERCENT: u32 = 95;

/// Likings and blind spots. They hold for a whole search, so a move missed in one line is missed
/// in all of them, as it would be by a person. The default has none.
#[derive(Default)]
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

    /// Whether `m` goes unseen at `node`. The further a piece travels, the easier it is to miss,
    /// and a move that can be played at once is missed half as often as one that must be foreseen.
    /// Every way out of check is seen.
    pub fn overlooks(&self, node: &Node, m: Move) -> bool {
        if self.oversight_percent == 0 || node.in_check() {
            return false;
        }
        let distance = m.from().map_or(0, |from| from.distance(m.to()));
        let percent = (self.oversight_percent * (distance + 3) / 6).min(MAX_OVERSIGHT_PERCENT);
        roll(!self.seed, m) % 100 < if node.ply == 0 { percent / 2 } else { percent }
    }
}

fn roll(seed: u64, m: Move) -> u32 {
    (scramble(seed ^ MoveTag::of(m).0 as u64) >> 32) as u32
}

/// Spreads every bit of `bits` over the result.
fn scramble(bits: u64) -> u64 {
    spread(spread(spread(bits)))
}
