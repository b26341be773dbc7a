//! The moves that have been made, and those that can be.

use alloc::string::String;
use alloc::vec::Vec;

use adoube_words::capitalised;
use shakmaty::{Color, Move, Position, Role, Square};

use super::pieces::greatest_first;
use crate::scene::{Scene, by_file, sentences};

impl Scene<'_> {
    /// The latest first, since that is mostly what was missed.
    pub(super) fn last_moves(self) -> String {
        let since = self.game.record().moves.len().saturating_sub(2);
        let moves = self.moves_since(since);
        let mut played: Vec<_> = moves.map(|(before, m)| self.played(&before, m)).collect();
        let Some(last) = played.pop() else {
            return self.words.text("answer.no-moves-yet");
        };
        let awaited = self.awaited().map(|_| self.words.text("answer.not-made"));
        let earlier =
            (played.pop()).map(|it| self.words.phrase("answer.before", &[("played", &it)]));
        sentences([Some(last), awaited, earlier].into_iter().flatten())
    }

    pub(super) fn history(self) -> String {
        let words = self.words;
        if self.game.record().moves.is_empty() {
            return words.text("answer.no-moves-yet");
        }
        let moves = self.moves_since(0).enumerate().map(|(ply, (before, m))| {
            let key = match (before.turn(), ply) {
                (Color::White, _) => "answer.history.white",
                (Color::Black, 0) => "answer.history.black-first",
                (Color::Black, _) => "answer.history.black",
            };
            let said = words.move_in(&before, m);
            words.phrase(key, &[("number", &before.fullmoves()), ("move", &said)])
        });
        let ending = self.game.record().ending.map(|it| words.ending(it));
        sentences(moves.chain(ending))
    }

    /// Captures first, then each piece's other moves, and the pawns' all together.
    pub(super) fn legal_moves(self) -> String {
        let (words, position) = (self.words, self.game.position());
        if let Some(ending) = self.game.record().ending {
            return words.ending(ending);
        }
        let mut moves = position.legal_moves();
        let side = words.side(position.turn());
        let count = words.counted("answer.move-count", moves.len(), &[("side", &side)]);
        moves.retain(|m| m.promotion().is_none_or(|role| role == Role::Queen));
        moves.sort_by_key(|m| (m.is_castle(), m.is_promotion(), m.to().coords()));
        let (special, plain): (Vec<_>, Vec<_>) =
            (moves.into_iter()).partition(|m| m.is_capture() || m.is_castle());
        let special = special.into_iter().map(|m| match m.from() {
            Some(from) if m.is_capture() => self.reach("answer.takes", m.role(), from, &[m]),
            _ => capitalised(self.destination(m)) + ".",
        });
        let plain = greatest_first().flat_map(|role| self.plain_moves_of(role, &plain));
        sentences([count].into_iter().chain(special).chain(plain))
    }

    pub(super) fn moves_from(self, square: Square) -> String {
        let position = self.game.position();
        let moves = position.legal_moves().into_iter();
        let rest = match (self.board().color_at(square), self.game.record().ending) {
            (None, _) => return self.square(square),
            (_, Some(ending)) => self.words.ending(ending),
            (Some(side), _) if side != position.turn() => {
                self.words.of_side("answer.not-turn", side)
            }
            _ => self.destinations(moves.filter(|m| m.from() == Some(square))),
        };
        sentences([self.square(square), rest])
    }

    pub(super) fn moves_of(self, role: Role) -> String {
        let piece = role.of(self.own_side());
        let squares = by_file(self.board().by_piece(piece));
        if self.game.record().ending.is_some() {
            return self.legal_moves();
        }
        match squares.is_empty() {
            true => self.kind(piece),
            false if piece.color != self.game.position().turn() => {
                self.words.of_side("answer.not-turn", piece.color)
            }
            false => sentences(squares.into_iter().map(|square| self.moves_from(square))),
        }
    }

    /// A sentence for each piece that has any of `moves`. A pawn is known by where it goes.
    fn plain_moves_of(self, role: Role, moves: &[Move]) -> Vec<String> {
        let mut moves: Vec<_> = moves.iter().copied().filter(|m| m.role() == role).collect();
        let origin = |m: &Move| m.from().filter(|_| role != Role::Pawn);
        moves.sort_by_key(|m| origin(m).map(Square::coords));
        let groups = moves.chunk_by(|m, next| origin(m) == origin(next));
        let groups = groups.map(|moves| match origin(&moves[0]) {
            Some(from) => self.reach("answer.goes", role, from, moves),
            None => self
                .words
                .phrase("answer.pawns-go", &[("list", &self.any_of(moves))]),
        });
        groups.collect()
    }

    fn reach(self, key: &str, role: Role, from: Square, moves: &[Move]) -> String {
        let (piece, from) = (self.words.role(role), self.words.square(from));
        let list = self.any_of(moves);
        (self.words).phrase(key, &[("piece", &piece), ("from", &from), ("list", &list)])
    }

    fn any_of(self, moves: &[Move]) -> String {
        (self.words).alternatives(moves.iter().map(|&m| self.destination(m)))
    }
}
