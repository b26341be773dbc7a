//! Plays out the captures and checks at a leaf, so that no position is judged in the middle of an exchange.

use shakmaty::{Bitboard, Move};

use super::{Goal, Search};
use crate::budget::Halt;
use crate::exchange::{booty, gains_at_least};
use crate::moves::{MoveTag, checks_directly};
use crate::node::Node;
use crate::picker::{Picker, Scope};
use crate::score::{Window, is_lost, mated_at};
use crate::table::{Bound, Finding};

/// The most centipawns that a capture is expected to gain beyond the material.
const CAPTURE_MARGIN: i32 = 110;
/// A search this shallow would miss a threat of mate unless it tried checks here. Deeper ones have
/// better uses for the nodes.
const CHECKS_MAX_ROOT_DEPTH: i32 = 3;

impl Search<'_> {
    /// The score of `node` if the side to move may only play forcing moves or stand still. In check it
    /// may not stand still.
    #[inline(never)] // Keeps its frame out of the plies that try every move.
    pub(super) fn quiesce(&mut self, node: &Node, goal: Goal) -> Result<i32, Halt> {
        let window = goal.window;
        let known = self.memory.table.get(node);
        if let Some(known) = known.filter(|it| window.is_probe() && it.settles(0, window)) {
            return Ok(known.score);
        }
        let mut finding = known.unwrap_or_else(|| Finding::glance(self.raw_eval(node, known)));
        let standing = if node.in_check() {
            mated_at(node.ply)
        } else {
            finding.refine(self.memory.corrections.apply(node, finding.raw_eval))
        };
        if standing < window.beta {
            (finding.score, finding.best) =
                self.try_captures(node, goal, standing, finding.best)?;
            finding.depth = 0;
            finding.bound = if finding.score >= window.beta {
                Bound::AtLeast
            } else {
                Bound::AtMost
            };
            self.memory.table.put(node, finding);
            return Ok(finding.score);
        } else if known.is_none() {
            self.memory.table.put(node, finding);
        }
        Ok(standing)
    }

    /// The best score, and the move that gave it if it beat alpha.
    fn try_captures(
        &mut self,
        node: &Node,
        goal: Goal,
        standing: i32,
        favourite: MoveTag,
    ) -> Result<(i32, MoveTag), Halt> {
        let (mut best_score, mut best) = (standing, MoveTag::NONE);
        let mut picker = Picker::new(node, &self.pile, favourite, MoveTag::NONE, Bitboard::EMPTY);
        let mut window = Window {
            alpha: goal.window.alpha.max(standing),
            ..goal.window
        };
        // Checks are tried only at first, since there may be no end to them.
        let tries_checks =
            goal.depth == 0 && !node.in_check() && self.root_depth <= CHECKS_MAX_ROOT_DEPTH;
        let scope = if tries_checks {
            Scope::SoundForcing
        } else {
            Scope::SoundNoisy
        };
        while window.alpha < window.beta {
            // One way out of check is enough to show that it is not mate.
            if !node.in_check() || !is_lost(best_score) {
                picker.narrow(scope);
            }
            let Some(m) = picker.next(&mut self.pile, &self.memory.history) else {
                break;
            };
            if self.quirks.overlooks(node, m) {
                continue;
            }
            if let Some(hope) = best_hope(node, m, standing, window.alpha) {
                best_score = best_score.max(hope);
                continue;
            }
            let score = self.descend(&node.after(m), Goal::new(goal.depth - 1, window, false))?;
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best) = (score, MoveTag::of(m));
            }
        }
        Ok((best_score, best))
    }
}

/// The most that the capture `m` can be expected to score, if that does not beat `alpha`.
fn best_hope(node: &Node, m: Move, standing: i32, alpha: i32) -> Option<i32> {
    let hope = standing + CAPTURE_MARGIN;
    if node.in_check() || hope > alpha || checks_directly(&node.position, m) {
        None
    } else if hope + with_interest(m) <= alpha {
        Some(hope + with_interest(m))
    } else {
        (!gains_at_least(&node.position, m, 1)).then_some(hope)
    }
}

/// The evaluation values pieces more highly than an exchange does, above all in the endgame.
fn with_interest(m: Move) -> i32 {
    booty(m) * 5 / 4
}
