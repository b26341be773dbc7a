//! The Universal Chess Interface, from both ends: a [`Command`] goes to an engine, and a [`Reply`]
//! comes back. Each is one line, which `parse` reads and `Display` writes.
//!
//! Reading is as forgiving as the protocol asks, and more: keywords may be in any letter case, and
//! words that mean nothing are passed over.
//!
//! ```
//! use adoube_protocols::uci::{Command, Go};
//!
//! let go = Command::Go(Go { depth: Some(9), ..Go::default() });
//! assert_eq!(Command::parse("please GO  depth 9\r"), Some(go.clone()));
//! assert_eq!(go.to_string(), "go depth 9");
//! ```

mod command;
mod option;
mod reply;
mod words;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Move, Position};

pub use self::command::{Command, Go};
pub use self::option::{Kind, Offer, OptionError, Value};
pub use self::reply::{Info, Reply};

/// The legal move that `word` stands for. Castling may be aimed at the rook or, in standard chess,
/// at the king's new square.
pub fn read_move(word: &str, position: &Chess) -> Option<Move> {
    spelling(word)?.to_move(position).ok()
}

/// The moves that `words` stand for from `start` on, up to the first that is not legal.
pub fn read_moves(words: &[String], start: &Chess) -> Vec<Move> {
    let mut position = start.clone();
    let play = |word: &String| read_move(word, &position).inspect(|&m| position.play_unchecked(m));
    words.iter().map_while(play).collect()
}

/// The words for `moves`. In Chess960, castling is aimed at the rook.
pub fn write_moves(moves: &[Move], mode: CastlingMode) -> Vec<String> {
    moves.iter().map(|m| m.to_uci(mode).to_string()).collect()
}

fn spelling(word: &str) -> Option<UciMove> {
    word.to_ascii_lowercase().parse().ok()
}
