//! What squares, pieces and lengths of time are called.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use shakmaty::{Color, File, Piece, Rank, Role, Square};

use crate::{Style, Words};

impl Words {
    /// Such as "e4", "Eva 4" or "echo 4".
    pub fn square(&self, square: Square) -> String {
        match self.file_word(square.file()) {
            Some(file) => format!("{file} {}", square.rank()),
            None => square.to_string(),
        }
    }

    /// Such as "e-file" or "Eva file". A bare "a" would be taken for the article.
    pub fn file(&self, file: File) -> String {
        match self.file_word(file) {
            Some(word) => self.phrase("noun.file-by-word", &[("word", &word)]),
            None => self.phrase("noun.file", &[("letter", &file)]),
        }
    }

    /// Such as "Eva" or "echo", if the style has words for the files.
    pub fn file_word(&self, file: File) -> Option<String> {
        match self.style() {
            Style::Plain | Style::Short => None,
            Style::Anna => Some(self.text(&format!("anna.{file}"))),
            Style::Nato => Some(self.text(&format!("nato.{file}"))),
        }
    }

    /// Such as "rank 4".
    pub fn rank(&self, rank: Rank) -> String {
        self.phrase("noun.rank", &[("number", &rank)])
    }

    /// Such as "knight".
    pub fn role(&self, role: Role) -> String {
        self.text(&format!("role.{}", role_id(role)))
    }

    /// Such as "knights".
    pub fn roles(&self, role: Role) -> String {
        self.text(&format!("roles.{}", role_id(role)))
    }

    /// Such as "white knight".
    pub fn piece(&self, piece: Piece) -> String {
        self.text(&format!("piece.{}.{}", piece.color, role_id(piece.role)))
    }

    /// Such as "white knights".
    pub fn pieces(&self, piece: Piece) -> String {
        self.text(&format!("pieces.{}.{}", piece.color, role_id(piece.role)))
    }

    /// Such as `N`, or `S` in German. A pawn has one too, though notation leaves it out.
    pub fn letter(&self, role: Role) -> String {
        self.text(&format!("letter.{}", role_id(role)))
    }

    /// Such as "White".
    pub fn side(&self, colour: Color) -> String {
        self.text(colour.fold_wb("side.white", "side.black"))
    }

    /// Such as "a1, b2 and c3". No items give an empty text.
    pub fn list(&self, items: impl IntoIterator<Item: Display>) -> String {
        self.join(items, "list.and")
    }

    /// Such as "a1, b2 or c3".
    pub fn alternatives(&self, items: impl IntoIterator<Item: Display>) -> String {
        self.join(items, "list.or")
    }

    /// Such as "4 minutes 30 seconds", rounded down to a second.
    pub fn duration(&self, ms: u32) -> String {
        let seconds = (ms / 1_000) as usize;
        let units = [
            ("time.hours", seconds / 3_600),
            ("time.minutes", seconds / 60 % 60),
            ("time.seconds", seconds % 60),
        ];
        let parts: Vec<_> = (units.into_iter().filter(|&(_, count)| count > 0))
            .map(|(unit, count)| self.counted(unit, count, &[]))
            .collect();
        match parts.is_empty() {
            true => self.counted("time.seconds", 0, &[]),
            false => parts.join(" "),
        }
    }

    fn join(&self, items: impl IntoIterator<Item: Display>, last_key: &str) -> String {
        let mut items = items.into_iter().peekable();
        let mut list = items.next().map(|it| it.to_string()).unwrap_or_default();
        while let Some(item) = items.next() {
            let key = items.peek().map_or(last_key, |_| "list.more");
            list = self.phrase(key, &[("list", &list), ("item", &item)]);
        }
        list
    }
}

/// What a role is called in keys and commands, whatever the language.
pub fn role_id(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}
