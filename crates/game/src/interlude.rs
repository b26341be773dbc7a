//! What the board can be used for while the game waits.

use alloc::vec::Vec;

use shakmaty::{Color, Move};

/// A use of the board that leaves the game's record and clock as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interlude {
    /// A stored game is acted out.
    Acting,
    /// Hands try moves for both sides.
    Analysis,
    /// A puzzle is solved.
    Puzzle,
}

/// How far a puzzle has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solving {
    /// This side has a move to find.
    Find(Color),
    /// The move on the board is wrong, unless the hand has yet to finish it.
    Checking,
    /// The solver has made the last move.
    Solved,
    /// The solution has been shown to its end.
    Shown,
}

/// A game that is being analysed. The moves on the board are in [`Game::record`](crate::Game::record).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(crate) main_line: Vec<Move>,
    /// The line last stepped back from, so that it can be stepped through again.
    pub(crate) tried: Vec<Move>,
    pub(crate) is_evaluating: bool,
}

impl Analysis {
    /// The moves that were played in the game.
    pub fn main_line(&self) -> &[Move] {
        &self.main_line
    }

    /// The index of the first of `moves` that was not played in the game.
    pub fn branch(&self, moves: &[Move]) -> Option<usize> {
        (0..moves.len()).find(|&ply| self.main_line.get(ply) != Some(&moves[ply]))
    }

    /// Whether the best move and the evaluation are shown for each position.
    pub fn is_evaluating(&self) -> bool {
        self.is_evaluating
    }

    /// `moves` and the one that follows them, in the game or else in the line that was tried.
    pub(crate) fn ahead(&self, moves: &[Move]) -> Option<&[Move]> {
        let mut lines = [&self.main_line, &self.tried].into_iter();
        lines.find_map(|line| line.get(..=moves.len()).filter(|it| it.starts_with(moves)))
    }
}
