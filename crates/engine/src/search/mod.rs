//! The search, from the root outwards: [`root`] deepens it ply by ply, [`tree`] is alpha-beta, and
//! [`quiescence`] plays out the captures at its leaves. [`prune`] decides what is not worth
//! searching, and [`depth`] how deep to search the rest.

mod depth;
mod doubt;
mod prune;
mod quiescence;
mod ranking;
mod root;
mod tree;
mod variation;
mod visit;

use crate::budget::{Budget, Halt};
use crate::eval::Evaluator;
use crate::memory::Memory;
use crate::moves::MoveTag;
use crate::node::Node;
use crate::picker::{MAX_MOVES, Pile};
use crate::quirks::Quirks;
use crate::score::{DRAW, MAX_PLY, Window, mated_at};
use crate::table::Finding;
use crate::trail::Trail;
use variation::Variations;

/// Everything that lasts for the answering of one question.
pub struct Search<'a> {
    memory: Memory<'a>,
    evaluator: Evaluator,
    trail: Trail,
    quirks: Quirks,
    budget: Budget<'a>,
    pile: Pile,
    plies: [Ply; MAX_PLY + 1],
    variations: Variations,
    /// The depth that the root is being searched to.
    root_depth: i32,
    /// Whether it has been asked for a mate.
    seeks_mate: bool,
    /// The furthest ply that has been visited.
    reach: usize,
}

/// What is remembered of the last node at some distance from the root.
#[derive(Clone, Copy, Default)]
struct Ply {
    /// Its corrected evaluation, unless it was in check.
    eval: Option<i16>,
    /// The last quiet move that refuted a line here.
    killer: MoveTag,
}

/// What is asked about a node.
#[derive(Clone, Copy)]
struct Goal {
    /// The plies to search before only captures are followed. At zero, checks are too.
    depth: i32,
    window: Window,
    /// Whether the node is likely to refute the move that led to it.
    expects_cutoff: bool,
}

impl Goal {
    const fn new(depth: i32, window: Window, expects_cutoff: bool) -> Self {
        Self {
            depth,
            window,
            expects_cutoff,
        }
    }

    /// Whether the node lies on the line that both sides are expected to play.
    const fn is_principal(self) -> bool {
        !self.window.is_probe()
    }
}

impl<'a> Search<'a> {
    /// Prepares to search the position that `trail` leads to.
    #[inline(always)] // Or the stack holds it twice.
    pub fn new(memory: Memory<'a>, trail: Trail, quirks: Quirks, budget: Budget<'a>) -> Self {
        Self {
            memory,
            evaluator: Evaluator::default(),
            trail,
            quirks,
            budget,
            pile: Pile::new(),
            plies: [Ply::default(); _],
            variations: Variations::default(),
            root_depth: 0,
            seeks_mate: false,
            reach: 0,
        }
    }

    /// The score of the move that led to `child`. Both it and the window are the mover's.
    fn descend(&mut self, child: &Node, goal: Goal) -> Result<i32, Halt> {
        self.budget.spend()?;
        self.reach = self.reach.max(child.ply);
        self.variations.clear(child.ply);
        if self.trail.is_draw(child) {
            return Ok(DRAW);
        }
        if child.ply >= MAX_PLY || self.pile.remaining_capacity() < MAX_MOVES {
            return Ok(-self.evaluator.evaluate(&child.position));
        }
        // No mate from here can be quicker than one that is already known.
        let window = goal.window.flipped();
        if window.alpha >= -mated_at(child.ply + 1) {
            return Ok(-window.alpha);
        } else if window.beta <= mated_at(child.ply) {
            return Ok(-window.beta);
        }
        self.trail.enter(child);
        let score = self.search(child, Goal { window, ..goal }, MoveTag::NONE)?;
        Ok(-score)
    }

    /// The score of `node` for its side to move, as if the move `excluded` were not legal.
    fn search(&mut self, node: &Node, goal: Goal, excluded: MoveTag) -> Result<i32, Halt> {
        let piled = self.pile.len();
        let score = if goal.depth > 0 {
            self.branch(node, goal, excluded)
        } else {
            self.quiesce(node, goal)
        };
        self.pile.truncate(piled);
        score
    }

    /// The evaluation of `node` before correction, from the table if it is there.
    fn raw_eval(&mut self, node: &Node, known: Option<Finding>) -> i32 {
        match known {
            _ if node.in_check() => 0,
            Some(known) => known.raw_eval,
            None => self.evaluator.evaluate(&node.position),
        }
    }
}
