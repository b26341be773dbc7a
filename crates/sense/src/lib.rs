//! Follows a game of chess from a board's sensor readings.
#![no_std]

mod fen;
mod reading;

pub use fen::{FenError, parse_fen};
pub use reading::Reading;
