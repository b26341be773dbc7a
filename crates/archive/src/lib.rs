//! Keeps games in SQLite and writes them as PGN.
//!
//! An [`Archive`] is one connection to the database. Others, in this process or another, can read
//! while it writes. What a call has stored by the time it returns survives a loss of power.

mod archive;
mod columns;
mod error;
mod pgn;
mod schema;

pub use archive::{Archive, GameId, Page, StoredGame, Summary};
pub use error::{Error, Result};
pub use pgn::{pgn, result};
