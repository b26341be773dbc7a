//! Turns a game's meanings into sentences.
//!
//! ```
//! let note = adoube_words::note(adoube_game::Note::DrawDeclined);
//! assert_eq!(note, "The draw is declined.");
//! ```
#![no_std]

extern crate alloc;

mod brief;
mod clock;
mod coaching;
mod commands;
mod names;
mod robot;
mod sentences;

pub use brief::brief;
pub use clock::clocks;
pub use coaching::{evaluation, fault, grade};
pub use commands::{command_id, label, warning};
pub use names::{capitalised, ending, player};
pub use sentences::{note, prompt, status};
