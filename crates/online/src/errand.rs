//! What a player asks for between games, and why it may not be done.

use alloc::string::String;

use crate::Terms;

/// Something to be done online that is not part of a game's play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Get a token from Lichess.
    SignIn,
    /// Revoke it, and forget it.
    SignOut,
    /// Listen to Lichess for games and challenges, or stop.
    Attend(bool),
    /// Look for any opponent.
    Seek(Terms),
    /// Challenge the player with this name.
    Challenge(String, Terms),
    /// Play Lichess's engine, at this level.
    ChallengeAi(u8, Terms),
    /// Accept the challenge with this id, or with false decline it.
    Answer(String, bool),
    /// Put the game with this id on the board.
    Switch(String),
    /// Push the games on this board to the broadcast round with this id or link, or stop.
    Broadcast(Option<String>),
    /// Open a room.
    Invite(Terms),
    /// Take the seat that this link gives.
    Join(String),
    /// Go back to the one of the [rooms that were left](crate::Lobby::left_rooms) with this index.
    Rejoin(usize),
    /// Go by this name in rooms.
    Name(String),
    /// Stop waiting for an opponent.
    Withdraw,
    /// Play the last opponent again, with the colours changed.
    Rematch,
    /// Say this to the opponent.
    Chat(String),
}

/// Why an errand is not even sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// Nobody is signed in to Lichess.
    SignedOut,
    /// A game with a running clock is on the board.
    Busy,
    /// Lichess lets a board seek only rapid and slower games.
    TooFastToSeek,
    /// It lets a board play no bullet.
    TooFast,
    /// A seek, or a rated game, must have a clock or days.
    NeedsAClock,
    /// The time is not one that the server has.
    OddTime,
    /// The increment is more than this many seconds.
    LongIncrement(u32),
    /// Lichess has no such number of days.
    OddDays,
    /// Its engine has no such level.
    OddLevel,
    /// Games against its engine, and games in rooms, are never rated.
    NeverRated,
    /// A room keeps no such clock, and no days.
    RoomClock,
    /// That cannot be the name of an account.
    OddName,
    /// That is not the id or the link of a broadcast round.
    OddRound,
    /// That is not the link to a room.
    OddLink,
    /// That link is for watching.
    NoSeat,
    /// There is no such game, challenge or opponent any more.
    Gone,
    /// A line of chat has too many characters.
    LongChat,
}
