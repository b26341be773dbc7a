//! Keeps games in SQLite and writes them as PGN.
//!
//! An [`Archive`] is one connection to the database. Others, in this process or another, can read
//! while it writes. What a call has stored by the time it returns survives a loss of power,
//! the running clock apart.

mod annotation;
mod archive;
mod columns;
mod error;
mod library;
mod pgn;
mod puzzle_file;
mod rooms;
mod schema;

pub use annotation::numbered;
pub use archive::{Archive, GameId, Page, Solver, StoredGame, Summary};
pub use error::{Error, Result};
pub use library::{Added, Library, Source, StoredPuzzle};
pub use pgn::{pgn, player, result};
pub use puzzle_file::{BadRow, Problem, PuzzleFile, PuzzleRow};
pub use rooms::Rooms;
