//! The best line found from each node of the line being searched.

use arrayvec::ArrayVec;
use shakmaty::Move;

use crate::analysis::Line;
use crate::moves::{Generator, MoveTag};
use crate::node::Node;

/// By ply. Beyond the length that a [`Line`] shows, nothing is kept.
#[derive(Default)]
pub struct Variations([ArrayVec<MoveTag, { Line::MAX_MOVES }>; Line::MAX_MOVES]);

impl Variations {
    /// Starts on a new node at `ply`.
    pub fn clear(&mut self, ply: usize) {
        if let Some(line) = self.0.get_mut(ply) {
            line.clear();
        }
    }

    /// Makes the line from `ply` be `m`, and then the line that was just found after it.
    pub fn extend(&mut self, ply: usize, m: Move) {
        if let Some([line, later @ ..]) = self.0.get_mut(ply..) {
            line.clear();
            line.push(MoveTag::of(m));
            line.extend(later.first().into_iter().flatten().copied());
        }
    }

    /// The move `m` from `root`, and the line that was just found after it.
    #[inline(never)] // Keeps its nodes out of the frames of the search.
    pub fn after(&self, root: &Node, m: Move) -> ArrayVec<Move, { Line::MAX_MOVES }> {
        let mut node = root.after(m);
        let rest = self.0[1].iter().map_while(|&tag| {
            let m = Generator::new(&node).find(tag)?;
            node = node.after(m);
            Some(m)
        });
        [m].into_iter().chain(rest).collect()
    }
}
