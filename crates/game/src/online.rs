//! What an online game and its server have to say to each other.

use alloc::vec::Vec;

use shakmaty::{ByColor, Color, Move};

use crate::Ending;

/// The whole of a game, as its server has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ruling {
    /// Every move from the start, each legal in its turn.
    pub moves: Vec<Move>,
    /// How it ended, once it has.
    pub ending: Option<Ending>,
    /// The times, if it has a clock.
    pub clock: Option<ServerClock>,
    /// The side that offers a draw.
    pub draw_offer: Option<Color>,
    /// The side that asks to take a move back.
    pub takeback_offer: Option<Color>,
}

/// A server's clock at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ServerClock {
    /// What each side has left.
    pub left_ms: ByColor<u32>,
    /// Who is being charged, if anyone is.
    pub running: Option<Color>,
}

/// Whether the opponent is connected to the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// They are.
    Here,
    /// They are not.
    Gone {
        /// How long until the game can be claimed, if it ever can.
        claim_in_ms: Option<u32>,
    },
}

/// What the player at the board does. It counts once a [`Ruling`] shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// After this many moves, plays this one. It is given once.
    Move(usize, Move),
    /// Offers or accepts a draw, or with false declines one.
    Draw(bool),
    /// Asks for or allows a takeback, or with false refuses one.
    TakeBack(bool),
    /// Claims a draw by repetition or by the fifty-move rule.
    ClaimDraw,
    /// Claims the game from an opponent who has gone: as a win, or with false as a draw.
    ClaimAbsence(bool),
    /// Calls the game off before both sides have moved.
    Abort,
    /// Gives it up.
    Resign,
}
