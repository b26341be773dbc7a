//! The state machine of a game on a physical chessboard.
#![no_std]

extern crate alloc;

mod ending;
mod record;

pub use ending::{Draw, Ending};
pub use record::{HouseRules, Record, Seat};
