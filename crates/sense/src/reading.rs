//! What a board can report.

use shakmaty::{Bitboard, Board, Square};

/// One report from a board's sensors, before any debouncing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Which squares hold something, from reed switches or Hall sensors.
    Occupancy(Bitboard),
    /// Which piece stands on each square, from tags in the pieces.
    Pieces(Board),
    /// A square was pressed, on a membrane keypad.
    Press(Square),
}

impl Reading {
    /// The same reading as seen from the other side of the board.
    pub(crate) fn turned(self) -> Self {
        match self {
            Self::Occupancy(squares) => Self::Occupancy(squares.rotate_180()),
            Self::Pieces(mut board) => {
                board.rotate_180();
                Self::Pieces(board)
            }
            Self::Press(square) => Self::Press(square.rotate_180()),
        }
    }
}
