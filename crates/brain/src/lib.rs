//! Joins a game of chess to a sensor board.
#![no_std]

extern crate alloc;

mod link;

pub use link::{Link, LinkEvent, LinkFault};
