//! The kinds of command, by what follows the name.

mod game;
mod general;
mod new_game;
mod questions;
mod settings;
mod training;

pub use self::game::{NamedMove, Offered};
pub use self::general::{Always, Help, Listen, MenuKeys};
pub use self::new_game::{Chess960, Clocks, Fen, Levels, New, Rematch, next_game_text};
pub use self::questions::{Ask, Attacks, Lines, Moves, OneSquare, Pieces};
pub use self::settings::{Languages, OneOf, Rate, SWITCH};
pub use self::training::{Coach, PuzzleKinds};
