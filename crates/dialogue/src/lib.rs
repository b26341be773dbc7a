//! A chessboard's side of a conversation: what it says, and what it can be told.
#![no_std]

extern crate alloc;

mod narrator;
mod questions;
mod utterance;

pub use narrator::{Lifts, Narration};
pub use questions::Question;
pub use utterance::{Topic, Utterance};
