//! What is not worth searching: nodes too good or too bad to matter, and moves that cannot help.
//! Margins are in centipawns.

use super::depth::usual_reduction;
use super::visit::{Attempt, Visit};
use super::{Goal, Search};
use crate::budget::Halt;
use crate::exchange::gains_at_least;
use crate::moves::{MoveTag, checks_directly, is_quiet};
use crate::score::{is_lost, is_mate};

/// Reverse futility: so far ahead that the opponent will not catch up in the plies left.
const AHEAD_MAX_DEPTH: i32 = 6;
const AHEAD_PER_PLY: i32 = 45;
const AHEAD_PER_PLY_SQUARED: i32 = 6;

/// Razoring: so far behind that only a forcing move can help.
const BEHIND_AT_LAST_PLY: i32 = 200;

/// Null move: still ahead after passing the turn.
const PASS_MIN_DEPTH: i32 = 3;
const PASS_REDUCTION: i32 = 4;
const PASS_DEPTH_PER_PLY: i32 = 4;
const PASS_LEAD_PER_PLY: i32 = 180;
const PASS_MAX_LEAD_PLIES: i32 = 3;

/// Moves are skipped only this near the leaves.
const SKIP_MAX_DEPTH: i32 = 8;
/// Late move pruning: this many moves are tried, and as many more as the depth squared.
const MOVES_ALWAYS_TRIED: i32 = 4;
/// Futility: the most that a quiet move is expected to gain.
const FUTILE_BASE: i32 = 70;
const FUTILE_PER_PLY: i32 = 70;
/// A history this bad, for each ply left, rules a quiet move out.
const BAD_MERIT_PER_PLY: i32 = -2_500;
/// The most that a move may lose in exchanges. Checks get the most rope, or mates would be missed.
const QUIET_LOSS_PER_PLY_SQUARED: i32 = 25;
const NOISY_LOSS_PER_PLY: i32 = 95;
const CHECK_LOSS_PER_PLY: i32 = 300;

/// What to do with a move.
pub enum Verdict {
    Search,
    Skip,
    /// Skip it, and the quiet moves after it.
    SkipQuiets,
}

impl Search<'_> {
    /// A score for the node, if one can be had without trying its moves.
    pub(super) fn prune_node(&mut self, visit: &Visit) -> Result<Option<i32>, Halt> {
        let &Visit { node, goal, .. } = visit;
        let Goal { depth, window, .. } = goal;
        if goal.is_principal()
            || node.in_check()
            || visit.excluded != MoveTag::NONE
            || is_mate(window.beta)
        {
            return Ok(None);
        }
        let estimate = visit.known.refine(visit.eval);
        let lead = estimate - window.beta;
        let margin = AHEAD_PER_PLY * (depth - i32::from(visit.improving))
            + AHEAD_PER_PLY_SQUARED * depth * depth;
        if depth <= AHEAD_MAX_DEPTH && lead >= margin && !is_mate(estimate) {
            return Ok(Some(window.beta + lead / 2));
        }
        if depth == 1 && -lead > BEHIND_AT_LAST_PLY {
            let score = self.search(node, Goal { depth: 0, ..goal }, MoveTag::NONE)?;
            return Ok((score <= window.alpha).then_some(score));
        }
        // A pass hides a mate that needs zugzwang, such as a waiting move against a lone piece.
        let must_move =
            self.seeks_mate || node.risks_zugzwang() || node.ply == 1 && node.has_one_piece();
        if depth >= PASS_MIN_DEPTH && lead >= 0 && !node.follows_pass() && !must_move {
            return self.try_passing(visit, lead);
        }
        Ok(None)
    }

    #[inline(never)] // Keeps its node out of the frames that do not pass.
    fn try_passing(&mut self, visit: &Visit, lead: i32) -> Result<Option<i32>, Halt> {
        let Goal {
            depth,
            window,
            expects_cutoff,
        } = visit.goal;
        let Some(child) = visit.node.after_pass() else {
            return Ok(None);
        };
        let reduction = PASS_REDUCTION
            + depth / PASS_DEPTH_PER_PLY
            + (lead / PASS_LEAD_PER_PLY).min(PASS_MAX_LEAD_PLIES);
        let score = self.descend(
            &child,
            Goal::new((depth - reduction).max(0), window, !expects_cutoff),
        )?;
        // A mate that needs a pass is no mate.
        Ok((score >= window.beta).then_some(if is_mate(score) { window.beta } else { score }))
    }
}

impl Visit<'_> {
    /// Whether a move has a fair chance of beating `alpha`, when the best so far scores `best`.
    pub fn judge(&self, attempt: Attempt, alpha: i32, best: i32) -> Verdict {
        let (depth, position) = (self.goal.depth, &self.node.position);
        // Nothing is skipped until some move is known to escape mate.
        if is_lost(best) || self.node.risks_zugzwang() {
            return Verdict::Search;
        }
        let reduced = (depth - usual_reduction(depth, attempt.number)).max(0);
        if reduced > SKIP_MAX_DEPTH {
            return Verdict::Search;
        }
        let affordable_loss = if checks_directly(position, attempt.m) {
            CHECK_LOSS_PER_PLY * depth
        } else if !is_quiet(attempt.m) {
            NOISY_LOSS_PER_PLY * depth
        } else {
            let enough_moves = (MOVES_ALWAYS_TRIED + depth * depth) >> u8::from(!self.improving);
            let is_futile = !self.node.in_check()
                && self.eval + FUTILE_BASE + FUTILE_PER_PLY * reduced <= alpha;
            if attempt.number > enough_moves || is_futile {
                return Verdict::SkipQuiets;
            } else if attempt.merit < BAD_MERIT_PER_PLY * depth {
                return Verdict::Skip;
            }
            QUIET_LOSS_PER_PLY_SQUARED * reduced * reduced
        };
        if gains_at_least(position, attempt.m, -affordable_loss) {
            Verdict::Search
        } else {
            Verdict::Skip
        }
    }
}
