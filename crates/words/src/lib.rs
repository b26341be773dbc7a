//! Turns a game's meanings into sentences, and typed words into commands.
#![no_std]

extern crate alloc;

mod names;

pub use names::{ending, player};
