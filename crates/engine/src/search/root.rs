//! Iterative deepening, and the choice among the moves at the root.

use shakmaty::{Move, MoveList, Position};

use super::Search;
use crate::Answer;
use crate::budget::Halt;
use crate::eval::evaluate;
use crate::node::Node;
use crate::order::Picker;
use crate::score::{INFINITY, Window, is_mate, plies_to_mate};
use crate::table::MoveTag;

/// A forced move is searched only to give it a fair score.
const FORCED_MOVE_DEPTH: u8 = 4;

impl Search<'_> {
    /// Searches one ply deeper at a time, until the budget is spent or the choice is clear.
    pub fn deepen(&mut self, root: &Node, only: &[Move]) -> Option<Answer> {
        let mut legal = root.position.legal_moves();
        legal.retain(|m| only.is_empty() || only.contains(m));
        let mut moves: MoveList =
            Picker::new(root, &mut legal, MoveTag::default(), &self.experience).collect();
        let mut answer = Answer {
            best: *moves.first()?,
            score: evaluate(&root.position),
            depth: 0,
            nodes: 0,
        };
        for depth in 1..=self.max_depth {
            if self.choose(root, &mut moves, depth, &mut answer).is_err() {
                break;
            }
            answer.depth = depth;
            let mate_is_in_sight = plies_to_mate(answer.score) <= depth.into();
            if mate_is_in_sight || (moves.len() == 1 && depth == FORCED_MOVE_DEPTH) {
                break;
            }
        }
        answer.nodes = self.budget.spent();
        Some(answer)
    }

    /// Searches every move to `depth`, and brings the best to the front of `moves`.
    ///
    /// The last choice is searched first and `answer` changes only for a better one, so it is
    /// sound even if the search halts halfway.
    fn choose(
        &mut self,
        root: &Node,
        moves: &mut [Move],
        depth: u8,
        answer: &mut Answer,
    ) -> Result<(), Halt> {
        for index in 0..moves.len() {
            let m = moves[index];
            let child = root.after(m);
            let alpha = if index == 0 {
                -INFINITY
            } else {
                self.score_to_beat(answer, m)
            };
            let window = Window {
                alpha,
                beta: INFINITY,
            };
            let score = if index == 0 {
                self.descend(&child, depth - 1, window)?
            } else {
                self.challenge(&child, depth - 1, 0, window)?
            };
            if score > alpha {
                (answer.best, answer.score) = (m, score);
                moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// What `rival` must score to be preferred. No liking delays a mate.
    fn score_to_beat(&self, answer: &Answer, rival: Move) -> i32 {
        if is_mate(answer.score) {
            answer.score
        } else {
            answer.score + self.quirks.liking(answer.best) - self.quirks.liking(rival)
        }
    }
}
