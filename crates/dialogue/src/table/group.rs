//! The groups that commands stand in.

use alloc::format;
use alloc::string::String;

use adoube_words::Words;

use super::{ROWS, Row};

/// A heading of the help, and a level of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Questions,
    Game,
    NewGame,
    Online,
    Training,
    Settings,
    General,
}

impl Group {
    pub const ALL: [Self; 7] = [
        Self::Questions,
        Self::Game,
        Self::NewGame,
        Self::Online,
        Self::Training,
        Self::Settings,
        Self::General,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Questions => "questions",
            Self::Game => "game",
            Self::NewGame => "new-game",
            Self::Online => "online",
            Self::Training => "training",
            Self::Settings => "settings",
            Self::General => "general",
        }
    }

    pub fn label(self, words: &Words) -> String {
        words.text(&format!("group.{}", self.id()))
    }

    pub fn rows(self) -> impl Iterator<Item = &'static Row> {
        ROWS.iter().filter(move |row| row.group == self)
    }
}
