//! The checked description of a sensor chessboard.
//!
//! A [`Layout`] says how a machine is built, and may be wrong. A [`Board`] is a layout that has
//! passed its checks, and translates between squares and the numbers of sensors and LEDs.
#![no_std]

extern crate alloc;

mod board;
mod layout;

pub use board::{Board, BoardError};
pub use layout::{Layout, Lights, MAX_LEDS_PER_SQUARE, Sensing};
