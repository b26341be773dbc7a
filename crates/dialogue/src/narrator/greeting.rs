//! What is said when a game, a puzzle or an analysis comes onto the board.

use alloc::string::String;

use adoube_game::Interlude;
use shakmaty::{Bitboard, Board, Position, Rank};

use crate::scene::{Scene, sentences};

impl Scene<'_> {
    /// What is on the board, of which `plies` moves have been made.
    pub(super) fn introduction(self, plies: usize) -> String {
        let (game, words) = (self.game, self.words);
        let title = words.text(match game.interlude() {
            Some(Interlude::Puzzle) => "narrator.begin.puzzle",
            Some(Interlude::Analysis) => "narrator.begin.analysis",
            Some(Interlude::Acting) => "narrator.begin.acting",
            None if game.record().ending.is_some() => "narrator.begin.finished",
            None if game.record().moves.is_empty() => "narrator.begin.new",
            None => "narrator.begin.resumed",
        });
        let is_on = game.interlude().is_none() && game.record().ending.is_none();
        let parts = [
            Some(title),
            is_on.then(|| self.players()),
            game.clock().filter(|_| is_on).map(|it| self.times(&it)),
            self.whereabouts(plies).or_else(|| self.shuffled_rank()),
        ];
        sentences(parts.into_iter().flatten())
    }

    /// The last of `plies` moves, with its number.
    pub(super) fn whereabouts(self, plies: usize) -> Option<String> {
        let (before, m) = self.moves_since(plies.checked_sub(1)?).next()?;
        let (number, played) = (before.fullmoves(), self.played(&before, m));
        Some((self.words).phrase(
            "narrator.at-move",
            &[("number", &number), ("played", &played)],
        ))
    }

    /// Presence sensors would take any order of a Chess960 rank for the right one.
    fn shuffled_rank(self) -> Option<String> {
        let (board, usual) = (self.game.record().start.board(), Board::new());
        let rank = Bitboard::from(Rank::First).into_iter();
        let roles = rank.filter_map(|square| Some(self.words.role(board.role_at(square)?)));
        (board.occupied() == usual.occupied() && *board != usual)
            .then(|| (self.words).phrase("narrator.shuffled", &[("list", &self.words.list(roles))]))
    }
}
