//! What attacks what. A pinned piece still attacks (FIDE 3.1.3).

use alloc::string::String;
use alloc::vec::Vec;

use shakmaty::{Color, Piece, Role, Square};

use super::pieces::greatest_first;
use crate::scene::{Counsel, by_file, sentences};

impl Counsel<'_> {
    pub(super) fn attacks_on(self, square: Square) -> String {
        let (scene, words) = (self.scene(), self.scene().words);
        if let Some(piece) = scene.board().piece_at(square) {
            return self.safety(piece, square);
        }
        let sides = [Color::White, Color::Black].map(|side| match self.attackers(square, side) {
            Some(list) => words.phrase(
                "answer.covers",
                &[("side", &words.side(side)), ("list", &list)],
            ),
            None => words.of_side("answer.does-not-cover", side),
        });
        sentences([scene.square(square)].into_iter().chain(sides))
    }

    /// Which of the listener's pieces are attacked, the greatest first.
    pub(super) fn threats(self) -> String {
        let (scene, side) = (self.scene(), self.scene().own_side());
        let threats: Vec<_> = greatest_first()
            .flat_map(|role| {
                let squares = by_file(scene.board().by_piece(role.of(side))).into_iter();
                let attacked = squares.filter(move |&it| self.attackers(it, !side).is_some());
                attacked.map(move |square| self.safety(role.of(side), square))
            })
            .collect();
        match threats.is_empty() {
            true => scene.words.of_side("answer.no-threats", side),
            false => sentences(threats),
        }
    }

    fn safety(self, piece: Piece, square: Square) -> String {
        let by = |side, key, none_key| match self.attackers(square, side) {
            Some(list) => self.scene().words.phrase(key, &[("list", &list)]),
            None => self.scene().words.text(none_key),
        };
        let attack = by(!piece.color, "answer.attacked", "answer.not-attacked");
        let defence = (piece.role != Role::King)
            .then(|| by(piece.color, "answer.defended", "answer.not-defended"));
        sentences(
            [self.scene().square(square), attack]
                .into_iter()
                .chain(defence),
        )
    }

    /// A list of them, the least first, unless there are none.
    fn attackers(self, square: Square, side: Color) -> Option<String> {
        let (board, words) = (self.scene().board(), self.scene().words);
        let attackers = board.attacks_to(square, side, board.occupied());
        let each = Role::ALL.into_iter().flat_map(|role| {
            let squares = by_file(attackers & board.by_role(role)).into_iter();
            squares.map(move |square| words.of_piece("answer.attacker", role, square))
        });
        attackers.any().then(|| words.list(each))
    }
}
