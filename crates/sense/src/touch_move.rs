//! The touch-move rule (FIDE 4.3), with "touched" meaning lifted.

use shakmaty::{Chess, Move, Position, Square};

use crate::Footprint;

/// What the player to move is bound to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obligation {
    /// Move the piece on this square.
    Move(Square),
    /// Capture the piece on this square.
    Capture(Square),
}

impl Obligation {
    /// What lifting the piece on `square` binds the player to, if that piece can move or be taken.
    pub(crate) fn from_lifting(position: &Chess, square: Square) -> Option<Self> {
        let obligation = if position.us().contains(square) {
            Self::Move(square)
        } else {
            Self::Capture(square)
        };
        let moves = position.legal_moves();
        moves
            .iter()
            .any(|&m| obligation.is_met_by(m))
            .then_some(obligation)
    }

    /// Whether `m` discharges it. Castling is a king's move, so it does not discharge the rook.
    pub fn is_met_by(self, m: Move) -> bool {
        match self {
            Self::Move(square) => m.from() == Some(square),
            Self::Capture(square) => Footprint::of(m).victim == Some(square),
        }
    }
}
