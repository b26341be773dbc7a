//! The positions that led to a node, and the draws that follow from them.

use arrayvec::ArrayVec;
use shakmaty::{Chess, Move, Position};

use crate::node::{Node, key_of};
use crate::score::MAX_PLY;

const FIFTY_MOVES_IN_PLIES: usize = 100;

/// The keys of the game's last fifty moves, then those of the line being searched.
pub struct Trail {
    game: ArrayVec<u64, FIFTY_MOVES_IN_PLIES>,
    line: [u64; MAX_PLY],
}

impl Trail {
    /// Plays through a game as far as it is legal, and gives the node that it ends on.
    pub fn replay(start: &Chess, moves: &[Move]) -> (Self, Node) {
        let mut game = ArrayVec::new();
        let mut position = start.clone();
        for &m in moves {
            if !position.is_legal(m) {
                break;
            }
            if game.is_full() {
                game.remove(0);
            }
            game.push(key_of(&position));
            position.play_unchecked(m);
        }
        let root = Node::root(position);
        let line = [root.key; MAX_PLY];
        (Self { game, line }, root)
    }

    /// Notes that the search is about to look at the moves of `node`.
    pub fn enter(&mut self, node: &Node) {
        self.line[node.ply] = node.key;
    }

    /// Whether the search should call `node` a draw.
    pub fn is_draw(&self, node: &Node) -> bool {
        self.repeats(node) || fifty_moves_are_up(node) || node.position.is_insufficient_material()
    }

    /// One repetition is enough: whoever chose it once can choose it again.
    fn repeats(&self, node: &Node) -> bool {
        let earlier = self.game.iter().chain(&self.line[..node.ply]).rev();
        earlier
            .take(node.reversible_plies)
            .any(|&key| key == node.key)
    }
}

/// The opponent need not claim the draw, so their first reply is always looked at. Otherwise
/// every fiftieth move would score alike, even one that gives away the queen.
fn fifty_moves_are_up(node: &Node) -> bool {
    node.ply > 1
        && node.position.halfmoves() as usize >= FIFTY_MOVES_IN_PLIES
        && !node.position.is_checkmate()
}
