//! The search, from the root outwards: [`root`] deepens it ply by ply, [`tree`] is alpha-beta,
//! and [`quiescence`] plays out the captures at its leaves.

mod quiescence;
mod root;
mod tree;

use shakmaty::MoveList;

use crate::budget::Budget;
use crate::level::Effort;
use crate::node::Node;
use crate::order::Experience;
use crate::quirks::Quirks;
use crate::score::MAX_PLY;
use crate::table::{Slot, Table};
use crate::trail::Trail;

/// Everything that lasts for the answering of one question.
pub struct Search<'a> {
    table: Table<'a>,
    trail: Trail,
    experience: Experience,
    quirks: Quirks,
    budget: Budget<'a>,
    max_depth: u8,
}

impl<'a> Search<'a> {
    /// Prepares to search the position that `trail` leads to.
    pub fn new(
        slots: &'a mut [Slot],
        trail: Trail,
        effort: Effort,
        seed: u64,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        Self {
            table: Table::new(slots, effort.nodes),
            trail,
            experience: Experience::new(),
            quirks: Quirks::new(effort, seed),
            budget: Budget::new(effort.nodes, stop),
            max_depth: effort.depth.min(MAX_PLY as u8),
        }
    }

    /// Drops the moves that this level fails to see. It sees every way out of check and is never
    /// left without a move, so it imagines no checkmate or stalemate.
    fn overlook_some(&self, node: &Node, moves: &mut MoveList) {
        let sees = |m| !self.quirks.overlooks(m);
        if self.quirks.has_blind_spots() && !node.in_check && moves.iter().any(|&m| sees(m)) {
            moves.retain(|&mut m| sees(m));
        }
    }
}
