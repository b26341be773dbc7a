//! Moves in words.
//!
//! A square is always said whole. A lone file or rank, as in "rook a d1" or "rook 2 d2", would
//! sound like an article, an "eight" or a "to".

use alloc::string::String;

use adoube_sense::{Footprint, Leg};
use shakmaty::{CastlingSide, Chess, File, Move, Position, Role};

use crate::{Style, Words};

impl Words {
    /// Such as "You played pawn from d2 to d4." The move is legal in `position`.
    pub fn you_played(&self, position: &Chess, m: Move) -> String {
        let key = match self.style() {
            Style::Short => "short.you-played",
            _ => "move.you-played",
        };
        self.phrase(key, &[("move", &self.move_in(position, m))])
    }

    /// Such as "Black played pawn from d7 to d5." The move is legal in `position`.
    pub fn side_played(&self, position: &Chess, m: Move) -> String {
        let key = match self.style() {
            Style::Short => "short.side-played",
            _ => "move.side-played",
        };
        let (side, said) = (self.side(position.turn()), self.move_in(position, m));
        self.phrase(key, &[("side", &side), ("move", &said)])
    }

    /// A legal move of `position` in the style, with its check or mate: "knight f7, checkmate".
    ///
    /// No two moves of a position sound alike.
    pub fn move_in(&self, position: &Chess, m: Move) -> String {
        let said = self.quiet_move_in(position, m);
        let key = match position.clone().play(m) {
            Ok(after) if after.is_checkmate() => "move.checkmate",
            Ok(after) if after.is_check() => "move.check",
            _ => return said,
        };
        self.phrase(key, &[("move", &said)])
    }

    /// As [`Words::move_in`], but it does not give a check or a mate away.
    pub fn quiet_move_in(&self, position: &Chess, m: Move) -> String {
        match (m.castling_side(), self.style()) {
            (Some(side), _) => self.castling(m, side),
            (None, Style::Short) => self.shortly(position, m),
            (None, _) => self.describe(m),
        }
    }

    /// Such as "knight from g1 to f3", with all that a hand must do, even in the short style.
    pub fn describe(&self, m: Move) -> String {
        if m.is_castle() {
            return self.phrase("move.castling", &[("legs", &self.legs(m))]);
        }
        let footprint = Footprint::of(m);
        let Leg { from, to } = footprint.leg;
        let key = match m {
            Move::EnPassant { .. } => "move.en-passant",
            _ if m.is_capture() => "move.capture",
            _ => "move.quiet",
        };
        let way = self.phrase(
            key,
            &[
                ("piece", &self.role(m.role())),
                ("from", &self.square(from)),
                ("to", &self.square(to)),
                ("victim", &self.role(m.capture().unwrap_or(Role::Pawn))),
                ("square", &self.square(footprint.victim.unwrap_or(to))),
            ],
        );
        self.promoting(way, m, "move.promotion")
    }

    /// Standard notation, such as "12. Nf3 Qe7", with the language's letters for the pieces.
    pub fn notation(&self, english: &str) -> String {
        let letters = english.chars().map(|it| match Role::from_char(it) {
            Some(role) if it.is_ascii_uppercase() => self.letter(role),
            _ => it.into(),
        });
        letters.collect()
    }

    fn shortly(&self, position: &Chess, m: Move) -> String {
        let Leg { from, to } = Footprint::of(m).leg;
        let rivals = position.san_candidates(m.role(), to);
        let has_rival = rivals.iter().any(|other| other.from() != m.from());
        let key = match (m.role(), m.is_capture(), has_rival) {
            _ if m.is_en_passant() => "short.en-passant",
            (Role::Pawn, false, _) => "short.pawn",
            (Role::Pawn, true, _) => "short.pawn-capture",
            (_, false, false) => "short.quiet",
            (_, false, true) => "short.quiet-from",
            (_, true, false) => "short.capture",
            (_, true, true) => "short.capture-from",
        };
        let piece = self.role(m.role());
        let way = self.phrase(key, &[("piece", &piece), ("from", &from), ("to", &to)]);
        self.promoting(way, m, "short.promotion")
    }

    fn promoting(&self, way: String, m: Move, key: &str) -> String {
        match m.promotion() {
            Some(new) => self.phrase(key, &[("move", &way), ("piece", &self.role(new))]),
            None => way,
        }
    }

    /// Where the pieces go is said only if they do not start from their usual squares.
    fn castling(&self, m: Move, side: CastlingSide) -> String {
        let name = self.text(match side {
            CastlingSide::KingSide => "move.castling-kingside",
            CastlingSide::QueenSide => "move.castling-queenside",
        });
        let is_usual = m.from().is_some_and(|king| king.file() == File::E)
            && matches!(m.to().file(), File::A | File::H);
        if is_usual || self.style() == Style::Short {
            return name;
        }
        let legs = self.legs(m);
        self.phrase("move.castling-960", &[("castling", &name), ("legs", &legs)])
    }

    fn legs(&self, castling: Move) -> String {
        self.list(Footprint::of(castling).legs().map(|Leg { from, to }| {
            let is_king = Some(from) == castling.from();
            let role = if is_king { Role::King } else { Role::Rook };
            self.of_leg("move.quiet", role, from, to)
        }))
    }
}
