//! What people do at the board that is not a move.

use std::ops::Range;

use shakmaty::{Bitboard, Move, Piece, Position, Role, Square, attacks};

use super::hand::Hand;

/// How long a sensor loses a piece that is being straightened.
const ADJUSTMENT_MS: Range<u64> = 30..600;
const BETWEEN_ADJUSTMENTS_MS: Range<u64> = 200..900;
const MOST_ADJUSTED_AT_ONCE: u32 = 3;

/// Holding a piece in the air, and thinking again once it is back.
const DOUBT_MS: Range<u64> = 400..4_000;

/// The share of changes of mind in which the piece is first tried on its target, still in hand.
/// No tracker can tell that from a move until the piece leaves again.
const TRIES_THE_SQUARE: f64 = 0.05;
const TRIAL_MS: Range<u64> = 100..900;

/// Seeing that something is wrong, and reaching to put it right.
const NOTICE_MS: Range<u64> = 700..4_000;

/// From a piece landing to its neighbour toppling, and from then to its base rolling by a sensor.
const TOPPLE_MS: Range<u64> = 0..200;
const ROLL_MS: Range<u64> = 30..500;

impl Hand<'_> {
    /// What may come before the move.
    pub fn fidget(&mut self, m: Move) {
        if self.happens(self.habits.adjusts / 2.0) {
            for _ in 0..self.rng.u32(1..=MOST_ADJUSTED_AT_ONCE) {
                self.adjust_one_of(self.position.board().occupied());
                self.wait(BETWEEN_ADJUSTMENTS_MS);
            }
        }
        if self.happens(self.habits.changes_mind) {
            self.start_another_move_than(m);
        }
    }

    /// What may come after the move.
    pub fn tidy_up(&mut self, m: Move) {
        if self.happens(self.habits.knocks_piece) {
            self.knock_over_a_piece_near(m.to());
        }
        if self.happens(self.habits.adjusts / 2.0) {
            self.wait(BETWEEN_ADJUSTMENTS_MS);
            self.adjust_one_of(self.timeline.placement().occupied() & m.to());
        }
    }

    /// May put the piece down next to its target, where it cannot go. Says where it now stands.
    pub fn perhaps_misplace(&mut self, piece: Piece, from: Square, to: Square) -> Square {
        let moves = self.position.legal_moves();
        let allowed = moves.iter().filter(|m| m.from() == Some(from));
        let mut wrong = self.room_around(to) & !allowed.map(|m| m.to()).collect::<Bitboard>();
        if piece.role == Role::King {
            // Two kings in the centre would announce a result.
            wrong &= !Bitboard::CENTER;
        }
        match self.pick(wrong) {
            Some(square) if self.happens(self.habits.misplaces_piece) => {
                self.remark(format!("misplaces it on {square}"));
                self.bring(piece, from, square);
                self.wait(NOTICE_MS);
                square
            }
            _ => from,
        }
    }

    fn adjust_one_of(&mut self, squares: Bitboard) {
        if let Some((square, piece)) = self.pick_piece(squares) {
            self.remark(format!("adjusts {square}"));
            self.lift(square);
            self.wait(ADJUSTMENT_MS);
            self.put(square, piece);
        }
    }

    fn start_another_move_than(&mut self, m: Move) {
        let mut others = self.position.legal_moves();
        others.retain(|other| *other != m && !other.is_castle());
        let Some((other, Some(from))) = self.rng.choice(others).map(|it| (it, it.from())) else {
            return;
        };
        let piece = other.role().of(self.position.turn());
        self.remark(format!("first thinks of {other}"));
        self.lift(from);
        if !other.is_capture() && self.happens(TRIES_THE_SQUARE) {
            self.reach(from, other.to());
            self.remark(format!("tries it on {}", other.to()));
            self.put(other.to(), piece);
            self.wait(TRIAL_MS);
            self.lift(other.to());
        }
        self.wait(DOUBT_MS);
        self.put(from, piece);
        self.wait(DOUBT_MS);
    }

    fn knock_over_a_piece_near(&mut self, target: Square) {
        let Some((square, piece)) = self.pick_piece(attacks::king_attacks(target)) else {
            return;
        };
        self.wait(TOPPLE_MS);
        self.remark(format!("knocks over {square}"));
        self.lift(square);
        if self.rng.bool()
            && let Some(passed) = self.pick(self.room_around(square))
        {
            self.wait(TOPPLE_MS);
            let until_ms = self.now_ms + self.duration_ms(ROLL_MS);
            self.timeline.brush(self.now_ms..until_ms, passed, piece);
        }
        self.wait(NOTICE_MS);
        self.put(square, piece);
    }

    fn pick_piece(&mut self, squares: Bitboard) -> Option<(Square, Piece)> {
        let square = self.pick(squares & self.timeline.placement().occupied())?;
        Some((square, self.timeline.placement().piece_at(square)?))
    }
}
