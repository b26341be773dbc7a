//! What a dialogue asks its host to do.

use alloc::boxed::Box;
use alloc::string::String;

use adoube_game::{Coaching, Command};
use adoube_online::Errand;
use shakmaty::{ByColor, Chess};

use crate::NextGame;

/// Something for the host to carry out. Any yes that it needs has been given. If it cannot be done,
/// the host says why through [`Dialogue::refuse`](crate::Dialogue::refuse).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Give the game this command.
    Command(Command),
    /// Start this game from this position.
    NewGame(NextGame, Start),
    /// Start another game like the last.
    PlayAgain,
    /// Set a puzzle of this kind.
    Puzzles(Puzzles),
    /// Give the players this help.
    Coach(ByColor<Coaching>),
    /// Do this online. If it is not even sent, say why through
    /// [`Dialogue::object`](crate::Dialogue::object).
    Online(Errand),
    /// Store and apply [`Dialogue::settings`](crate::Dialogue::settings), which have changed.
    Settings,
    /// Record what the player says next, for [`Dialogue::hear`](crate::Dialogue::hear).
    Listen,
    /// End the program.
    Quit,
}

/// The position that a new game starts from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// The usual one.
    #[default]
    Standard,
    /// The Chess960 position with this number, or any.
    Chess960(Option<u16>),
    /// This one, in which there is a move to make.
    Position(Box<Chess>),
}

/// A kind of puzzle. By default, any that suits the solver's rating.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Puzzles {
    /// How hard it should be.
    pub rating: Option<u16>,
    /// Its theme, as typed.
    pub theme: Option<String>,
    /// Take it from the player's own mistakes.
    pub own: bool,
}
