//! What a room and those in it say to each other, as JSON.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use crate::Pace;

/// The WebSocket subprotocol, which holds the version.
pub const PROTOCOL: &str = "adoube-room-1";
/// A player also offers a subprotocol made of this and the seat's secret. Unlike a query, that
/// reaches no proxy's log, and unlike a header, a browser can send it.
pub const SEAT_PREFIX: &str = "seat.";

/// One of the two players, who keeps this role when the colours change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Party {
    /// Opened the room.
    Host,
    /// Was invited.
    Guest,
}

/// A colour, by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Moves first.
    #[default]
    White,
    /// Moves second.
    Black,
}

/// The room that a host asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    /// The host's name.
    pub name: String,
    /// The host's side in the first game.
    pub side: Side,
    /// The clock.
    pub pace: Pace,
    /// The number of a Chess960 position to start from.
    pub chess960: Option<u16>,
}

/// The answer to a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opened {
    /// The room's id, which is all that a watcher needs.
    pub room: String,
    /// The secret of the host's seat.
    pub host: String,
    /// The secret of the guest's.
    pub guest: String,
}

/// What a player asks. A watcher may only ping.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Request {
    /// Sits down. The game begins once both have.
    Name {
        /// What to be called.
        name: String,
    },
    /// Moves. Sending the same again does no harm.
    Move {
        /// The number of the game.
        game: u32,
        /// How many moves it follows.
        ply: usize,
        /// UCI or SAN.
        #[serde(rename = "move")]
        played: String,
    },
    /// Offers or accepts a draw, or declines one.
    Draw {
        /// False declines.
        yes: bool,
    },
    /// Asks for or allows a takeback, or refuses one.
    Takeback {
        /// False refuses.
        yes: bool,
    },
    /// Claims a draw by repetition or by the fifty-move rule.
    Claim,
    /// Calls the game off before both sides have moved. Before the guest has come, it closes the room.
    Abort,
    /// Gives it up.
    Resign,
    /// Asks for another game, which begins once both have.
    Rematch,
    /// Writes a line.
    Chat {
        /// What it says.
        text: String,
    },
    /// Asks for a sign of life.
    Ping,
}

/// What a room sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Message {
    /// First, on each connection.
    Welcome {
        /// Whose seat was shown. None for a watcher.
        party: Option<Party>,
    },
    /// The whole game, whenever it changes.
    State(Box<State>),
    /// The whole chat, likewise.
    Chat {
        /// Oldest first.
        lines: Vec<ChatLine>,
    },
    /// A request has changed nothing.
    Refused {
        /// The cause.
        why: Refusal,
        /// That of the move, if it was one.
        ply: Option<usize>,
    },
    /// The answer to a ping.
    Pong,
}

/// Why a room will not do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Refusal {
    /// The request makes no sense.
    Unreadable,
    /// A watcher made it.
    NoSeat,
    /// The game is not in a state for it.
    NotNow,
    /// The move is not legal.
    Illegal,
    /// A name or a line is empty, or the line is too long.
    Length,
    /// There has been too much chat, or the same offer was just declined.
    TooFast,
    /// The clock is not one that a room keeps.
    Clock,
}

/// All that there is to show of a game. Its fields spare a page every rule of chess.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct State {
    /// Which game this is, from 1.
    pub game: u32,
    /// The host's side.
    pub host: Side,
    /// Who plays White.
    pub white: Player,
    /// Who plays Black.
    pub black: Player,
    /// How many others are connected.
    pub watchers: usize,
    /// The first position, as FEN.
    pub start: String,
    /// Whether castling is as in Chess960.
    pub chess960: bool,
    /// The moves in UCI, with spaces between.
    pub moves: String,
    /// The same in SAN.
    pub san: String,
    /// The legal moves in UCI, likewise. There are none before or after the game.
    pub legal: String,
    /// The placement field of the present position's FEN.
    pub board: String,
    /// The side to move.
    pub turn: Side,
    /// The square of a king in check.
    pub check: Option<String>,
    /// The last move.
    pub last: Option<LastMove>,
    /// The clock, if there is one.
    pub clock: Option<ClockState>,
    /// The result and its cause, such as `1-0 checkmate`.
    pub ending: Option<String>,
    /// Who offers a draw.
    pub draw_offer: Option<Side>,
    /// Who asks for a takeback.
    pub takeback_offer: Option<Side>,
    /// Who asks for another game.
    pub rematch_offer: Option<Side>,
    /// Whether a draw can be claimed.
    pub may_claim: bool,
}

/// Whoever has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// None until they have sat down.
    pub name: Option<String>,
    /// Whether they are connected now.
    pub connected: bool,
}

/// A move, for a page to mark and to announce. Pieces are FEN letters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastMove {
    /// What moved.
    pub piece: char,
    /// Its first square.
    pub from: String,
    /// Its last. In castling, the king's.
    pub to: String,
    /// What it took.
    pub took: Option<char>,
    /// What it became.
    pub became: Option<char>,
    /// Whether it was castling.
    pub castles: bool,
}

/// A clock, as this state is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ClockState {
    /// The time that each began with.
    pub base_s: u32,
    /// What each move adds.
    pub increment_s: u32,
    /// White's time.
    pub white_ms: u32,
    /// Black's time.
    pub black_ms: u32,
    /// Whose time runs.
    pub running: Option<Side>,
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// It rises by one with each line.
    pub id: u64,
    /// Who wrote it.
    pub party: Party,
    /// Their name.
    pub name: String,
    /// What they wrote.
    pub text: String,
}

impl Party {
    pub(super) const BOTH: [Self; 2] = [Self::Host, Self::Guest];

    pub(super) fn other(self) -> Self {
        Self::BOTH[usize::from(self == Self::Host)]
    }
}

impl From<Color> for Side {
    fn from(colour: Color) -> Self {
        colour.fold_wb(Self::White, Self::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::from_white(side == Side::White)
    }
}
