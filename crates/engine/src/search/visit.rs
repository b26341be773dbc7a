//! What the search notes about a node while it works through its moves.

use arrayvec::ArrayVec;
use shakmaty::Move;

use super::Goal;
use crate::moves::MoveTag;
use crate::node::Node;
use crate::score::{INFINITY, Window};
use crate::table::Finding;

/// How many failed moves are blamed when a later one succeeds.
const MAX_BLAMED: usize = 20;

/// A node, and what is known of it before its moves are tried.
pub struct Visit<'a> {
    pub node: &'a Node,
    pub goal: Goal,
    /// A move to leave out, to see how good the others are.
    pub excluded: MoveTag,
    /// What the table holds, or else only the evaluation.
    pub known: Finding,
    /// The corrected evaluation. It means nothing in check.
    pub eval: i32,
    /// Whether the evaluation is better than at this side's last turn.
    pub improving: bool,
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub m: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    /// What the history thinks of it.
    pub merit: i32,
    /// Whether it is the killer or the counter-move.
    pub is_refutation: bool,
}

/// How the moves have done so far.
pub struct Tally {
    pub score: i32,
    /// The best move, if one has beaten alpha.
    pub best: Option<Move>,
    /// The goal's window, narrowed by that move.
    pub window: Window,
    pub moves: i32,
    /// Whether a legal move was left out, so that having no others is not mate or stalemate.
    pub has_unseen: bool,
    pub failed: ArrayVec<Move, MAX_BLAMED>,
}

impl Tally {
    pub fn new(window: Window) -> Self {
        Self {
            score: -INFINITY,
            best: None,
            window,
            moves: 0,
            has_unseen: false,
            failed: ArrayVec::new(),
        }
    }

    /// Counts the score of `m`, and says whether it beats alpha.
    pub fn add(&mut self, m: Move, score: i32) -> bool {
        self.score = self.score.max(score);
        let beats_alpha = score > self.window.alpha;
        if beats_alpha {
            (self.best, self.window.alpha) = (Some(m), score);
        } else if !self.failed.is_full() {
            self.failed.push(m);
        }
        beats_alpha
    }
}
