//! Boards that feel presses, not pieces: the origin, then the target.

use shakmaty::{Move, Position, Square};

use crate::Footprint;
use crate::ledger::Ledger;

/// What a press came to.
pub(crate) enum Pressed {
    Move(Move),
    /// The last move was pressed backwards.
    Takeback,
    Nothing,
}

#[derive(Default)]
pub(crate) struct Keypad {
    /// The square pressed first.
    pub selected: Option<Square>,
    /// The last two presses, if they were a move that cannot be made.
    pub refused: Option<(Square, Square)>,
}

impl Keypad {
    pub fn press(&mut self, ledger: &Ledger, square: Square) -> Pressed {
        let position = ledger.position();
        let refused = self.refused.take();
        let Some(from) = self.selected.take() else {
            // Carrying a refused piece on or back presses the square where it was left.
            let continues = refused
                .filter(|&(_, to)| to == square)
                .map(|(from, _)| from);
            self.selected = continues.or(position
                .board()
                .occupied()
                .contains(square)
                .then_some(square));
            return Pressed::Nothing;
        };
        let ply = ledger.called().len();
        let promotion = ledger.promotion_at(ply, position.turn());
        let moves = position.legal_moves().into_iter().filter(|&m| {
            m.promotion().is_none_or(|role| role == promotion)
                && ledger.allows(ledger.called(), position.turn(), m)
        });
        // Castling is the king and then its target or its rook. A plain king's move comes first.
        let pressed = moves.filter(|&m| {
            m.from() == Some(from)
                && (m.to() == square || m.is_castle() && Footprint::of(m).leg.to == square)
        });
        if let Some(m) = pressed.min_by_key(|m| m.is_castle()) {
            if ledger.needs_a_promotion_choice(m) {
                self.selected = Some(from);
                return Pressed::Nothing;
            }
            return Pressed::Move(m);
        }
        let last = ledger.called().last().map(|&m| Footprint::of(m).leg);
        if last.is_some_and(|leg| (leg.to, leg.from) == (from, square)) {
            return Pressed::Takeback;
        }
        if position.us().contains(square) {
            self.selected = (square != from).then_some(square);
        } else if square != from {
            self.refused = Some((from, square));
        }
        Pressed::Nothing
    }
}
