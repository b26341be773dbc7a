//! Plays out captures, so that no position is judged in the middle of an exchange.

use shakmaty::{Move, Position};

use super::Search;
use crate::budget::Halt;
use crate::eval::evaluate;
use crate::exchange::{booty, loses_material};
use crate::node::Node;
use crate::order::{Picker, is_quiet};
use crate::score::{DRAW, MAX_PLY, Window, mated_at};
use crate::table::MoveTag;

/// The most, in centipawns, that a capture is expected to bring beyond the piece taken.
const CAPTURE_MARGIN: i32 = 200;

impl Search<'_> {
    /// Scores `node` by its captures and promotions, or by all its moves if it is in check.
    pub(super) fn quiesce(&mut self, node: &Node, window: Window) -> Result<i32, Halt> {
        self.budget.spend()?;
        let position = &node.position;
        if node.ply == MAX_PLY {
            return Ok(evaluate(position));
        }
        if node.risks_zugzwang() && position.is_stalemate() {
            return Ok(DRAW);
        }
        // Nobody has to capture, but a check has to be answered.
        let mut best = if node.in_check {
            mated_at(node.ply)
        } else {
            evaluate(position)
        };
        if best >= window.beta {
            return Ok(best);
        }

        let mut moves = position.legal_moves();
        self.overlook_some(node, &mut moves);
        if !node.in_check {
            moves.retain(|&mut m| !is_quiet(m) && !loses_material(position, m));
        }
        let standing = best;
        let at_most = |m: Move| standing + booty(m) + CAPTURE_MARGIN;
        for m in Picker::new(node, &mut moves, MoveTag::default(), &self.experience) {
            let alpha = window.alpha.max(best);
            let score = if !node.in_check && at_most(m) <= alpha {
                at_most(m)
            } else {
                -self.quiesce(&node.after(m), Window { alpha, ..window }.flipped())?
            };
            best = best.max(score);
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }
}
