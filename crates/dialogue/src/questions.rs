//! What a player can ask about a game.

use shakmaty::{Color, File, Rank, Role, Square};

/// Something that a player wants to know. Asking changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The last move of each side.
    LastMove,
    /// The time that each side has left.
    Clocks,
    /// Where pieces stand: of one colour or both, and of one kind or all.
    Pieces(Option<Color>, Option<Role>),
    /// What stands on a rank.
    Rank(Rank),
    /// What stands on a file.
    File(File),
    /// What stands on a square.
    Square(Square),
    /// Every piece, and whose turn it is.
    Position,
    /// What attacks and defends a square. Without one, which of the player's pieces are attacked.
    Attackers(Option<Square>),
    /// Every legal move.
    Moves,
    /// The legal moves of the piece on a square.
    MovesFrom(Square),
    /// The legal moves of a kind of piece.
    MovesOf(Role),
    /// Whose turn it is, and what to do now.
    Status,
    /// Who plays whom.
    Players,
    /// The pieces that have been taken.
    Captured,
    /// The moves so far.
    History,
}
