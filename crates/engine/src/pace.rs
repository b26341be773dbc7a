//! Shares out the time on a clock. The caller reads the clock; this only does the sums.

use crate::analysis::Progress;

/// How many more moves the time is spread over, when the clock does not say.
const HORIZON_MOVES: u64 = 22;
/// How many usual shares the hardest move may take.
const MAX_SHARES: u64 = 4;
/// A depth begun after this much of a share would mostly end well beyond it.
const SOFT_PERCENT: u64 = 70;
/// The most of the remaining time that one move may take.
const HARD_PERCENT: u64 = 70;

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeLeft {
    /// What the clock shows.
    pub remaining_ms: u64,
    /// What it gains after each move.
    pub increment_ms: u64,
    /// The moves, this one included, until more time is added. `None` if none will be.
    pub moves_to_go: Option<u32>,
    /// What each move loses outside the search: on a cable, say, or while a robot moves the piece.
    pub overhead_ms: u64,
}

/// How long to think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// When to begin no further depth, for a move of usual difficulty.
    pub soft_ms: u64,
    /// When to stop, whatever the search is doing.
    pub hard_ms: u64,
}

impl TimeLeft {
    /// The time for the next move, which always leaves something on the clock.
    pub fn allowance(self) -> Allowance {
        let moves = self.moves_to_go.map_or(HORIZON_MOVES, u64::from);
        let moves = moves.clamp(1, HORIZON_MOVES);
        let to_come = self.increment_ms.saturating_mul(moves - 1);
        let lost = self.overhead_ms.saturating_mul(moves);
        let share = self
            .remaining_ms
            .saturating_add(to_come)
            .saturating_sub(lost)
            / moves;
        let usable = self.remaining_ms.saturating_sub(self.overhead_ms);
        // When overheads will eat the clock anyway, a moment's thought is still better than none.
        let share = share.max(usable / (MAX_SHARES * moves));
        let hard_ms = share
            .saturating_mul(MAX_SHARES)
            .min(percent(usable, HARD_PERCENT));
        Allowance {
            soft_ms: percent(share, SOFT_PERCENT).min(hard_ms),
            hard_ms,
        }
    }
}

impl Allowance {
    /// Whether to play the move rather than begin another depth.
    pub fn is_spent(self, elapsed_ms: u64, progress: &Progress) -> bool {
        elapsed_ms >= percent(self.soft_ms, progress.doubt_percent.into()).min(self.hard_ms)
    }
}

fn percent(ms: u64, percent: u64) -> u64 {
    ms.saturating_mul(percent) / 100
}
