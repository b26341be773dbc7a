//! How deep to search a move: less for those that look poor, more for those that are forcing.

use shakmaty::Move;

use super::visit::{Attempt, Visit};
use super::{Goal, Search};
use crate::budget::Halt;
use crate::exchange::gains_at_least;
use crate::moves::{MoveTag, is_quiet};
use crate::node::Node;
use crate::score::{Window, is_mate};
use crate::table::Bound;

/// Reductions are added up in fractions, of which this many make a ply.
const PLY: i32 = 1_024;
const BASE_REDUCTION: i32 = 800;
/// Scales the product of the logarithms of the depth and of the move's place in the order.
const LATENESS_SIXTEENTHS: i32 = 14;
/// This much history is worth a ply.
const MERIT_PER_PLY: i32 = 6_000;
const REDUCE_MIN_DEPTH: i32 = 3;
const UNFAMILIAR_MIN_DEPTH: i32 = 4;

const SINGULAR_MIN_DEPTH: i32 = 6;
/// The table's score may come from a search this much shallower.
const SINGULAR_DEPTH_SLACK: i32 = 3;
/// The centipawns, for each ply, by which all other moves must be worse.
const SINGULAR_MARGIN_PER_PLY: i32 = 2;
/// If they are worse by this much more, the move is extended twice.
const DOUBLY_SINGULAR_MARGIN: i32 = 25;

/// Sixteen times the binary logarithm.
const LOGARITHMS: [u8; 64] = {
    let mut table = [0; 64];
    let mut number = 1;
    while number < table.len() {
        table[number] = (number as u128).pow(16).ilog2() as u8;
        number += 1;
    }
    table
};

/// What came of comparing the table's move with the others.
pub enum Singularity {
    /// Search it this many plies deeper, which may be none or fewer.
    Extend(i32),
    /// Another move refutes the line too, so the node need not be searched.
    ManyRefute(i32),
}

/// The plies by which the move at `number` in the order is reduced, if nothing else is known.
pub fn usual_reduction(depth: i32, number: i32) -> i32 {
    lateness(depth, number) / PLY
}

fn lateness(depth: i32, number: i32) -> i32 {
    let log = |number: i32| i32::from(LOGARITHMS[number.clamp(0, 63) as usize]);
    BASE_REDUCTION + log(depth) * log(number) * LATENESS_SIXTEENTHS / 16
}

impl Visit<'_> {
    /// One ply less for a node with no move in the table, since it did not matter last time.
    pub fn unfamiliarity(&self) -> i32 {
        let needs_a_move = self.goal.is_principal() || self.goal.expects_cutoff;
        let is_deep = self.goal.depth >= UNFAMILIAR_MIN_DEPTH;
        (needs_a_move && is_deep && self.known.best == MoveTag::NONE).into()
    }

    /// The plies by which a move that comes late in the order is searched less, at first.
    pub fn reduction(&self, attempt: Attempt, child: &Node) -> i32 {
        let goal = self.goal;
        let is_early = attempt.number <= 1 + i32::from(goal.is_principal());
        if goal.depth < REDUCE_MIN_DEPTH || is_early {
            return 0;
        }
        let count = |signs: &[bool]| signs.iter().filter(|&&sign| sign).count() as i32;
        let against = count(&[goal.expects_cutoff, !self.improving]);
        let was_principal = goal.is_principal() || self.known.bound == Bound::Exact;
        let is_forcing = !is_quiet(attempt.m) || child.in_check();
        let in_favour = count(&[was_principal, attempt.is_refutation, is_forcing]);
        let fractions = lateness(goal.depth, attempt.number) + PLY * (against - in_favour)
            - attempt.merit * PLY / MERIT_PER_PLY;
        (fractions / PLY).max(0)
    }
}

impl Search<'_> {
    /// If `m` is the table's move, searches the others without it to see whether it stands alone.
    pub(super) fn singularity(&mut self, visit: &Visit, m: Move) -> Result<Singularity, Halt> {
        let &Visit {
            node, goal, known, ..
        } = visit;
        let is_worth_asking = goal.depth >= SINGULAR_MIN_DEPTH
            && MoveTag::of(m) == known.best
            && known.depth + SINGULAR_DEPTH_SLACK >= goal.depth
            && matches!(known.bound, Bound::AtLeast | Bound::Exact)
            && !is_mate(known.score)
            && self.may_extend(node);
        if !is_worth_asking {
            return Ok(Singularity::Extend(0));
        }
        let bar = known.score - SINGULAR_MARGIN_PER_PLY * goal.depth;
        let others = Goal::new(
            (goal.depth - 1) / 2,
            Window::probe(bar - 1),
            goal.expects_cutoff,
        );
        let score = self.search(node, others, known.best)?;
        Ok(if score < bar {
            let stands_far_out = score < bar - DOUBLY_SINGULAR_MARGIN && !goal.is_principal();
            let is_early = node.ply as i32 + goal.depth < self.root_depth + self.root_depth / 2;
            Singularity::Extend(1 + i32::from(stands_far_out && is_early))
        } else if bar >= goal.window.beta {
            Singularity::ManyRefute(bar)
        } else {
            Singularity::Extend(-i32::from(
                known.score >= goal.window.beta || goal.expects_cutoff,
            ))
        })
    }

    /// One ply more for a check that gives nothing away.
    pub(super) fn check_extension(&self, visit: &Visit, m: Move, child: &Node) -> i32 {
        (child.in_check() && self.may_extend(child) && gains_at_least(&visit.node.position, m, 0))
            .into()
    }

    /// Extensions end at twice the root's depth, or forcing lines would take all the time.
    fn may_extend(&self, node: &Node) -> bool {
        (node.ply as i32) < 2 * self.root_depth
    }
}
