//! How things stand online, apart from the game on the board.

use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

use crate::Terms;

/// All that a view offers and shows of online play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lobby {
    /// How things stand with Lichess.
    pub account: Account,
    /// The opponent that is waited for.
    pub waiting: Option<Waiting>,
    /// Challenges to answer, oldest first.
    pub challenges: Vec<Challenge>,
    /// The games under way on Lichess, less the one on the board.
    pub games: Vec<Ongoing>,
    /// Who has been played there, the latest first.
    pub opponents: Vec<String>,
    /// The id of the broadcast round that games are pushed to.
    pub broadcast: Option<String>,
    /// The links to the room that this board sits in.
    pub invitation: Option<Invitation>,
    /// The opponent in each room that was left with its game under way, the latest first.
    pub left_rooms: Vec<String>,
    /// What the player is called in rooms, if they have said.
    pub name: Option<String>,
    /// Whether the game on the board has an opponent to chat with.
    pub can_chat: bool,
    /// What has been said in it, oldest first.
    pub chat: Vec<Remark>,
}

/// How things stand with Lichess.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Account {
    /// There is no token.
    #[default]
    SignedOut,
    /// There is one, but Lichess is not listened to.
    Away,
    /// It is to be, and does not answer yet.
    Connecting,
    /// It is, under this name.
    Attending(String),
}

/// An opponent who has yet to come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// Anybody.
    Seek(Terms),
    /// The player with this name.
    Challenge(String, Terms),
    /// Whoever has the link to the room.
    Friend,
}

/// Somebody's challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    /// Its id, which the game will have too.
    pub id: String,
    /// Who sends it.
    pub from: String,
    /// Their rating.
    pub rating: Option<u16>,
    /// What they propose.
    pub terms: Terms,
    /// Whether a board can play that.
    pub is_playable: bool,
}

/// A game under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ongoing {
    /// Its id.
    pub id: String,
    /// Who it is against.
    pub opponent: String,
    /// Whether it has a clock that runs.
    pub is_real_time: bool,
    /// Whether it waits for the player.
    pub is_my_turn: bool,
    /// The time that the player had left when the server last said.
    pub left_s: Option<u32>,
    /// Whether a board can play it.
    pub is_playable: bool,
}

/// The links to a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Invitation {
    /// For the friend, if this board opened the room.
    pub play: Option<String>,
    /// For anybody else.
    pub watch: String,
    /// Whether they work only on this computer.
    pub is_local: bool,
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Remark {
    /// Who wrote it.
    pub name: String,
    /// What they wrote.
    pub text: String,
    /// Whether that was the player at this board.
    pub is_own: bool,
}
