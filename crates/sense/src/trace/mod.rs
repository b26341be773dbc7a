//! The text format in which everything that a tracker is told is recorded, and its replay.
//!
//! `docs/traces.md` describes the format.

mod parse;
mod replay;
mod write;

pub use self::parse::{Cause, TraceError};
pub use self::replay::{Happening, Replay};
pub use self::write::Recorder;

/// The newest version of the format. A trace that names none is version 1.
pub const VERSION: u32 = 1;

/// The latest time in a trace: over thirty years.
pub const MAX_TIME_MS: u64 = 1_000_000_000_000;
