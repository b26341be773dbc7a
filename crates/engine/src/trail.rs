//! The positions that led to a node, and the draws that follow from them.

use shakmaty::{Chess, Move, Position};

use crate::node::Node;
use crate::score::MAX_PLY;

const FIFTY_MOVES_IN_PLIES: usize = 100;

/// The keys of the game's last fifty moves, then those of the line being searched.
pub struct Trail {
    keys: [u64; FIFTY_MOVES_IN_PLIES + MAX_PLY],
    /// Where the root's key is.
    root: usize,
}

impl Trail {
    /// Plays through a game as far as it is legal, and gives the node that it ends on.
    pub fn replay(start: &Chess, moves: &[Move]) -> (Self, Node) {
        let mut trail = Self {
            keys: [0; _],
            root: 0,
        };
        let mut node = Node::root(start.clone());
        for &m in moves {
            if !node.position.is_legal(m) {
                break;
            }
            if trail.root == FIFTY_MOVES_IN_PLIES {
                trail.keys.rotate_left(1);
                trail.root -= 1;
            }
            trail.keys[trail.root] = node.key;
            trail.root += 1;
            node = Node {
                ply: 0,
                ..node.after(m)
            };
        }
        trail.enter(&node);
        (trail, node)
    }

    /// Notes that the search is about to look at the moves of `node`.
    pub fn enter(&mut self, node: &Node) {
        self.keys[self.root + node.ply] = node.key;
    }

    /// Whether the search should call `node` a draw.
    pub fn is_draw(&self, node: &Node) -> bool {
        let board = node.position.board();
        let only_minors = (board.pawns() | board.rooks_and_queens()).is_empty();
        self.repeats(node)
            || fifty_moves_are_up(node)
            || (only_minors && node.position.is_insufficient_material())
    }

    /// One repetition is enough: whoever chose it once can choose it again.
    fn repeats(&self, node: &Node) -> bool {
        let here = self.root + node.ply;
        let since = &self.keys[here.saturating_sub(node.reversible_plies)..here];
        since.rchunks_exact(2).any(|plies| plies[0] == node.key)
    }
}

/// The opponent need not claim the draw, so their first reply is always looked at. Otherwise
/// every fiftieth move would score alike, even one that gives away the queen.
fn fifty_moves_are_up(node: &Node) -> bool {
    node.ply > 1
        && node.position.halfmoves() as usize >= FIFTY_MOVES_IN_PLIES
        && !is_checkmate(node)
}

#[inline(never)] // Keeps a list of moves out of the frames of the search.
fn is_checkmate(node: &Node) -> bool {
    node.position.is_checkmate()
}
