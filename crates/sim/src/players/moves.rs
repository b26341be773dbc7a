//! How each kind of move is made.

use std::ops::Range;

use adoube_sense::Input;
use shakmaty::{CastlingSide, Move, Piece, Position, Role, Square};

use super::hand::Hand;
use super::timeline::Act;
use crate::Sensing;

/// The least time in which someone sees a move and gets a hand to the board.
const REACTION_MS: u64 = 500;
const RECAPTURE_THOUGHT_MS: Range<u64> = REACTION_MS..3_000;

/// How long before the opponent's hand leaves an overlapping reply starts.
const HEAD_START_MS: Range<u64> = 20..600;

/// From letting go of one piece to lifting the next.
const REGRIP_MS: Range<u64> = 200..1_000;

/// Between two hands that mean to act together.
const HANDS_APART_MS: Range<u64> = 0..300;

/// How long a square is empty when one hand takes the victim and sets down its own piece.
const EXCHANGE_MS: Range<u64> = 110..600;

/// The same when the victim is pushed off. It is a matter of geometry, not of pace.
const DISPLACEMENT_MS: Range<u64> = 2..45;

/// Finding a piece beside the board.
const FETCH_MS: Range<u64> = 600..3_000;

/// Choosing a promotion on a screen or a button, with the pawn in the other hand.
const CHOICE_MS: Range<u64> = 500..2_000;

/// A queen needs no choosing, so most people do not.
const CHOOSES_QUEEN: f64 = 0.3;

impl Hand<'_> {
    /// Thinks, and makes the move with whatever goes wrong before and after.
    pub fn take_turn(&mut self, m: Move, last: Option<Move>) {
        let is_early = last.is_some() && self.happens(self.habits.overlaps);
        if is_early {
            self.now_ms -= self.duration_ms(HEAD_START_MS);
        } else if last.is_some_and(|last| last.is_capture() && last.to() == m.to()) {
            self.wait(RECAPTURE_THOUGHT_MS);
        } else {
            let longest_ms = self.rng.u64(REACTION_MS..self.habits.longest_thought_ms);
            self.wait(REACTION_MS..longest_ms);
        }
        let (number, side) = (self.position.fullmoves(), self.position.turn());
        let early = if is_early { ", early" } else { "" };
        self.remark(format!("move {number}, {side}: {m}{early}"));

        if self.scanner.sensing == Sensing::Keys {
            return self.press_move(m);
        }
        if !is_early {
            self.fidget(m);
        }
        self.make(m);
        self.tidy_up(m);
    }

    /// Says which piece the pawn in hand becomes, unless that goes without saying.
    pub fn choose(&mut self, role: Role) {
        let is_read = self.scanner.sensing == Sensing::Identity;
        if !is_read && (role != Role::Queen || self.happens(CHOOSES_QUEEN)) {
            self.wait(CHOICE_MS);
            self.timeline
                .add(self.now_ms, Act::Tell(Input::Promote(role)));
        }
    }

    fn make(&mut self, m: Move) {
        let piece = m.role().of(self.position.turn());
        match m {
            Move::Normal {
                from,
                to,
                promotion: Some(role),
                ..
            } => self.promote(from, to, role),
            Move::Normal { from, to, .. } if m.is_capture() => self.capture(piece, from, to),
            Move::Normal { from, to, .. } => {
                let from = self.perhaps_misplace(piece, from, to);
                self.bring(piece, from, to);
            }
            Move::EnPassant { from, to } => self.take_en_passant(piece, from, to),
            Move::Castle { king, rook } => self.castle(king, rook),
            Move::Put { to, .. } => self.land(to, piece),
        }
    }

    fn capture(&mut self, piece: Piece, from: Square, to: Square) {
        if self.happens(self.habits.takes_victim_first) {
            self.remove(to);
            return self.bring(piece, from, to);
        }
        self.lift(from);
        self.reach(from, to);
        self.lift(to);
        if self.happens(self.habits.displaces_victim) {
            self.remark("pushes the victim off");
            self.now_ms += self.rng.u64(DISPLACEMENT_MS);
        } else {
            self.wait(EXCHANGE_MS);
        }
        self.land(to, piece);
    }

    fn take_en_passant(&mut self, pawn: Piece, from: Square, to: Square) {
        let victim = Square::from_coords(to.file(), from.rank());
        if self.happens(self.habits.takes_victim_first) {
            self.remove(victim);
            self.bring(pawn, from, to);
        } else {
            self.bring(pawn, from, to);
            self.wait(REGRIP_MS);
            self.lift(victim);
        }
    }

    fn promote(&mut self, from: Square, to: Square, role: Role) {
        let color = self.position.turn();
        if self.timeline.placement().occupied().contains(to) {
            self.remove(to);
        }
        self.lift(from);
        self.choose(role);
        if self.happens(self.habits.lands_pawn_first) {
            self.reach(from, to);
            self.land(to, color.pawn());
            self.remark("exchanges the pawn");
            // The new piece is fetched either before the pawn comes off or after.
            let mut waits_ms = [FETCH_MS, EXCHANGE_MS];
            self.rng.shuffle(&mut waits_ms);
            let [standing_ms, empty_ms] = waits_ms;
            self.wait(standing_ms);
            self.lift(to);
            self.wait(empty_ms);
        } else {
            self.wait(FETCH_MS);
        }
        self.land(to, role.of(color));
    }

    fn castle(&mut self, king: Square, rook: Square) {
        let (color, side) = (
            self.position.turn(),
            CastlingSide::from_king_side(king < rook),
        );
        let mut legs = vec![
            (color.king(), king, side.king_to(color)),
            (color.rook(), rook, side.rook_to(color)),
        ];
        if self.happens(self.habits.castles_rook_first) {
            self.remark("rook first");
            legs.reverse();
        }
        // In Chess960 one of the two may be on its square already, or on the other's.
        legs.retain(|(_, from, to)| from != to);
        let is_blocked = matches!(legs[..], [(_, _, to), (_, from, _)] if to == from);
        if is_blocked || self.happens(self.habits.castles_with_both_hands) {
            self.remark("both hands");
            for &(_, from, _) in &legs {
                self.wait(HANDS_APART_MS);
                self.lift(from);
            }
            self.reach(king, side.king_to(color));
            for (piece, _, to) in legs {
                self.wait(HANDS_APART_MS);
                self.land(to, piece);
            }
        } else {
            for (piece, from, to) in legs {
                self.wait(REGRIP_MS);
                self.bring(piece, from, to);
            }
        }
    }

    /// Takes a victim off, and gets ready to lift the piece that takes it.
    fn remove(&mut self, victim: Square) {
        self.lift(victim);
        self.wait(REGRIP_MS);
    }
}
