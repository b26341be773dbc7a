//! Learns how far the evaluation is off in positions of a kind, and makes up for it.

use shakmaty::{Bitboard, Position};

use crate::memory::{Counters, Store};
use crate::node::{Node, spread};
use crate::score::{DRAW, MAX_CENTIPAWNS};

/// Positions are alike in three ways: by their pawns, by White's pieces and by Black's.
const LIKENESSES: usize = 3;
const MAX_KINDS: usize = 16_384;
/// Each table gets this fraction of the memory, up to `MAX_KINDS`.
const MEMORY_DIVISOR: usize = 32;
const UNITS_PER_CENTIPAWN: i32 = 128;
const MAX_NUDGE: i32 = Counters::LIMIT / 4;
/// A score would fade to nothing after this many plies without a capture or pawn move.
const FADE_PLIES: i32 = 256;

/// The error that searches have lately found in the evaluation, for each kind of position.
pub struct Corrections<'a> {
    errors: Counters<'a>,
    kinds: usize,
}

impl<'a> Corrections<'a> {
    pub fn new(store: &mut Store<'a>) -> Self {
        let kinds = (store.words() / MEMORY_DIVISOR).min(MAX_KINDS);
        Self {
            errors: store.take(LIKENESSES * kinds),
            kinds,
        }
    }

    /// The evaluation `raw` of `node`, corrected, and faded as the fifty-move rule draws near.
    pub fn apply(&self, node: &Node, raw: i32) -> i32 {
        // It may be an ending that is known to be drawn.
        if raw == DRAW {
            return DRAW;
        }
        let error: i32 = self
            .indices(node)
            .map(|index| self.errors.get(index))
            .iter()
            .sum();
        let idle_plies = node.position.halfmoves().min(100) as i32;
        let faded = raw * (FADE_PLIES - idle_plies) / FADE_PLIES;
        (faded + error / UNITS_PER_CENTIPAWN).clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)
    }

    /// Learns that a search to `depth` found `node` to be `error` better than it looked.
    pub fn learn(&mut self, node: &Node, depth: i32, error: i32) {
        for index in self.indices(node) {
            self.errors
                .nudge(index, (error * depth).clamp(-MAX_NUDGE, MAX_NUDGE));
        }
    }

    fn indices(&self, node: &Node) -> [usize; LIKENESSES] {
        let board = node.position.board();
        let turn = node.position.turn() as u64;
        let kind = |squares: Bitboard, among: Bitboard| {
            let hash = spread(spread(squares.0 ^ turn).rotate_left(32) ^ (squares & among).0);
            ((hash >> 48) as usize * self.kinds) >> 16
        };
        [
            kind(board.pawns(), board.white()),
            kind(board.white() & !board.pawns(), board.rooks_and_queens()) + self.kinds,
            kind(board.black() & !board.pawns(), board.rooks_and_queens()) + 2 * self.kinds,
        ]
    }
}
