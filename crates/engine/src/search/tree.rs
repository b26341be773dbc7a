//! Alpha-beta with principal variation search, and the shortcuts that let it go deep.

use shakmaty::Position;

use super::Search;
use crate::budget::Halt;
use crate::eval::evaluate;
use crate::node::Node;
use crate::order::{Picker, is_quiet};
use crate::score::{DRAW, INFINITY, MAX_PLY, Window, is_mate, mated_at};
use crate::table::{Bound, Finding, MoveTag};

/// With no more than this depth left, a big enough lead is taken on trust.
const TRUST_DEPTH: u8 = 3;
/// How much a lead is expected to shrink at worst, in centipawns a ply.
const SWING_PER_PLY: i32 = 120;

impl Search<'_> {
    /// Scores the move that led to `child`, for the side that made it.
    pub(super) fn descend(&mut self, child: &Node, depth: u8, window: Window) -> Result<i32, Halt> {
        Ok(-self.alpha_beta(child, depth, window.flipped())?)
    }

    /// Like [`Self::descend`], for a move that is expected to be no better than an earlier one.
    /// It has to pass cheaper tests, the first `reduction` plies shallower, to get a full search.
    pub(super) fn challenge(
        &mut self,
        child: &Node,
        depth: u8,
        reduction: u8,
        window: Window,
    ) -> Result<i32, Halt> {
        let probe = Window::probe(window.alpha);
        let mut score = self.descend(child, depth - reduction, probe)?;
        if score > window.alpha && reduction > 0 {
            score = self.descend(child, depth, probe)?;
        }
        if score > window.alpha && score < window.beta {
            score = self.descend(child, depth, window)?;
        }
        Ok(score)
    }

    /// Scores `node` for the side to move. A score outside `window` is only a bound.
    fn alpha_beta(&mut self, node: &Node, depth: u8, window: Window) -> Result<i32, Halt> {
        if self.trail.is_draw(node) {
            return self.budget.spend().map(|()| DRAW);
        }
        // A check is forcing, so answering it costs no depth.
        let depth = depth + u8::from(node.in_check);
        if depth == 0 || node.ply == MAX_PLY {
            return self.quiesce(node, window);
        }
        self.budget.spend()?;
        self.trail.enter(node);

        let known = self.table.get(node);
        if window.is_probe() {
            if let Some(known) = known.filter(|known| known.settles(depth, window)) {
                return Ok(known.score);
            }
            if self.is_safely_ahead(node, depth, window.beta)? {
                return Ok(window.beta);
            }
        }
        let favourite = known.map_or(MoveTag::default(), |known| known.best);
        let finding = self.try_moves(node, depth, window, favourite)?;
        self.table.put(node, finding);
        Ok(finding.score)
    }

    /// Whether `node` is so far above `beta` that its moves need not be tried.
    fn is_safely_ahead(&mut self, node: &Node, depth: u8, beta: i32) -> Result<bool, Halt> {
        if node.in_check || node.follows_pass || node.risks_zugzwang() || is_mate(beta) {
            return Ok(false);
        }
        let lead = evaluate(&node.position) - beta;
        if depth <= TRUST_DEPTH && lead >= SWING_PER_PLY * i32::from(depth) {
            return Ok(true);
        }
        // The null move: a side that stays ahead even after passing would do so after moving.
        if lead >= 0
            && depth >= 3
            && let Some(passed) = node.after_pass()
        {
            let depth = depth.saturating_sub(3 + depth / 4);
            return Ok(self.descend(&passed, depth, Window::probe(beta - 1))? >= beta);
        }
        Ok(false)
    }

    /// Tries the moves of `node`, `favourite` first, until one is too good to be allowed.
    fn try_moves(
        &mut self,
        node: &Node,
        depth: u8,
        window: Window,
        favourite: MoveTag,
    ) -> Result<Finding, Halt> {
        let mut moves = node.position.legal_moves();
        let mut best_score = match (moves.is_empty(), node.in_check) {
            (true, true) => mated_at(node.ply),
            (true, false) => DRAW,
            (false, _) => -INFINITY,
        };
        let mut best = favourite;
        self.overlook_some(node, &mut moves);

        let mut picker = Picker::new(node, &mut moves, favourite, &self.experience);
        while let Some(m) = picker.next() {
            let child = node.after(m);
            let tried = picker.earlier().len();
            let alpha = window.alpha.max(best_score);
            let narrowed = Window { alpha, ..window };
            let score = if tried == 0 {
                self.descend(&child, depth - 1, narrowed)?
            } else {
                let is_forcing = !is_quiet(m) || node.in_check || child.in_check;
                let reduction = if is_forcing {
                    0
                } else {
                    late_move_reduction(depth, tried)
                };
                self.challenge(&child, depth - 1, reduction, narrowed)?
            };

            best_score = best_score.max(score);
            if score > alpha {
                best = MoveTag::of(m);
            }
            if score >= window.beta {
                if is_quiet(m) {
                    self.experience.learn(node, depth, m, picker.earlier());
                }
                break;
            }
        }
        Ok(Finding {
            best,
            score: best_score,
            depth,
            bound: Bound::of(best_score, window),
        })
    }
}

/// The plies to take off a quiet move that comes after `tried` others. At least one is left.
fn late_move_reduction(depth: u8, tried: usize) -> u8 {
    if depth < 3 || tried < 3 {
        return 0;
    }
    let reduction = 1 + depth.ilog2() * tried.ilog2() / 5;
    (reduction as u8).min(depth - 2)
}
