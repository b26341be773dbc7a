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
mod language;
mod moves;
mod names;
mod nouns;
mod robot;
mod sentences;
mod spoken;
mod style;
mod words;

pub use brief::brief;
pub use clock::clocks;
pub use coaching::{evaluation, fault, grade};
pub use commands::{command_id, label, warning};
pub use language::Language;
pub use names::{ending, player};
pub use nouns::role_id;
pub use sentences::{note, prompt, status};
pub use style::Style;
pub use words::{Slots, Words, capitalised};
