//! Watches the best move from depth to depth, to tell how much more time it deserves.

use super::ranking::Choice;
use crate::score::plies_to_mate;

/// A forced move is searched only to give it a fair score.
const FORCED_MOVE_DEPTH: u8 = 4;
/// A mate is trusted, or given up on, at twice its plies and this many more.
const MATE_SPARE_DEPTH: i32 = 6;

/// The time that a move deserves, by how many depths in a row have chosen it.
const PERCENT_BY_STREAK: [u32; 6] = [170, 135, 115, 100, 90, 85];
/// Each centipawn that the score falls adds a percent of time, up to this many.
const MAX_WORRY_PERCENT: i32 = 50;
/// The time is scaled by this, less the percentage of the nodes that the favourite took.
const PERCENT_IF_UNSEARCHED: u64 = 170;

/// What the depths so far have chosen.
pub struct Doubt {
    favourite: Choice,
    streak: usize,
}

impl Doubt {
    pub fn new(favourite: Choice) -> Self {
        Self {
            favourite,
            streak: 0,
        }
    }

    /// Takes in a finished depth, which left `choices` best first and spent `favourite_percent` of
    /// its nodes on the last depth's choice. Gives [`Progress::doubt_percent`](crate::Progress).
    pub fn update(&mut self, choices: &[Choice], favourite_percent: u64) -> u32 {
        let best = choices[0];
        let fall = i32::from(self.favourite.score) - i32::from(best.score);
        self.streak = if best.m == self.favourite.m {
            self.streak + 1
        } else {
            0
        };
        self.favourite = best;

        let is_forced = choices.len() == 1 && best.depth >= FORCED_MOVE_DEPTH;
        if is_forced || i32::from(best.depth) >= depth_to_trust(plies_to_mate(best.score.into())) {
            return 0;
        }
        let by_streak = PERCENT_BY_STREAK[self.streak.min(PERCENT_BY_STREAK.len() - 1)];
        let by_worry = 100 + fall.clamp(0, MAX_WORRY_PERCENT) as u32;
        let by_rivals = (PERCENT_IF_UNSEARCHED - favourite_percent) as u32;
        by_streak * by_worry * by_rivals / 10_000
    }
}

/// Reductions can hide a mate from a search of only its own length.
pub fn depth_to_trust(plies_to_mate: i32) -> i32 {
    2 * plies_to_mate + MATE_SPARE_DEPTH
}
