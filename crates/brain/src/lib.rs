//! Joins a game of chess to a sensor board.
//!
//! A [`Brain`] takes the board's bytes and gives bytes back. Between them, readings go to the
//! game and the game's lights go to the LEDs.
#![no_std]

extern crate alloc;

mod brain;
mod link;
mod palette;
mod panel;
mod robot;

pub use brain::Brain;
pub use link::{
    Button, GantryStatus, Link, LinkEvent, LinkFault, MAX_WAITING_MOTIONS, MotionError,
};
