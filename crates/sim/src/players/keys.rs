//! How a move is made on a board that feels only presses.

use std::ops::Range;

use adoube_sense::{Input, Reading};
use shakmaty::{CastlingMode, Move, Position, Square};

use super::hand::Hand;
use super::timeline::Act;

/// Leaning on a square until it clicks.
const PRESS_MS: Range<u64> = 150..600;

/// Between pressing a piece and thinking better of it.
const DOUBT_MS: Range<u64> = 500..4_000;

impl Hand<'_> {
    /// Presses the origin and then the target.
    pub fn press_move(&mut self, m: Move) {
        let Some(from) = m.from() else { return };
        if self.happens(self.habits.changes_mind) {
            self.press_another_piece_than(from);
        }
        // In Chess960 the king's target may be a plain move too, so its rook is pressed instead.
        let is_standard = self.position.castles().mode() == CastlingMode::Standard;
        let castling = m.castling_side().filter(|_| is_standard);
        let color = self.position.turn();
        let to = castling.map_or(m.to(), |side| side.king_to(color));

        self.press(from);
        if let Some(role) = m.promotion() {
            self.choose(role);
        }
        self.reach(from, to);
        self.press(to);
        self.landed_ms = self.now_ms;

        if self.happens(self.habits.presses_every_square) {
            if let Some(side) = castling {
                self.press(m.to());
                self.reach(m.to(), side.rook_to(color));
                self.press(side.rook_to(color));
            } else if m.is_en_passant() {
                self.press(Square::from_coords(to.file(), from.rank()));
            }
        }
    }

    /// Presses a piece, and presses it again to let it go.
    fn press_another_piece_than(&mut self, from: Square) {
        if let Some(other) = self.pick(self.position.us().without(from)) {
            self.remark(format!("first thinks of {other}"));
            self.press(other);
            self.wait(DOUBT_MS);
            self.press(other);
        }
    }

    fn press(&mut self, square: Square) {
        self.wait(PRESS_MS);
        let press = Input::Sensed(Reading::Press(square));
        self.timeline.add(self.now_ms, Act::Tell(press));
    }
}
