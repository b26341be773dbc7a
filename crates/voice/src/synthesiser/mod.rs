//! The programs that turn text into speech. Each gets its text on its standard input.

mod command;
mod espeak;
mod macos;
mod piper;
mod resident;
mod windows;

use std::path::Path;
use std::time::Duration;

pub use self::command::OwnCommand;
pub use self::espeak::Espeak;
pub use self::macos::MacOs;
pub use self::piper::{Model, Piper};
pub use self::windows::Windows;
use crate::manner::Manner;
use crate::process::{Halt, IsCut};

/// How long making a file may take. A small computer needs much of it to load a Piper voice.
const RECORDING_LIMIT: Duration = Duration::from_secs(60);

/// A way of speaking. The text has been through [`crate::text::plain`].
pub trait Synthesiser: Send {
    /// Whether it has a voice for this language, as far as it can tell without trying.
    fn speaks(&self, _language: &str) -> bool {
        true
    }

    /// Starts whatever is slow to start, without waiting for it.
    fn prepare(&mut self, _manner: &Manner) {}

    /// Says `text` aloud, to its end.
    fn speak(&mut self, text: &str, manner: &Manner, is_cut: IsCut) -> Result<(), Halt>;

    /// Says `text` into a WAV file.
    fn record(
        &mut self,
        text: &str,
        manner: &Manner,
        wav: &Path,
        is_cut: IsCut,
    ) -> Result<(), Halt>;
}

/// Longer than anybody takes over `text`, at the slowest rate.
pub fn speaking_limit(text: &str) -> Duration {
    Duration::from_secs(5) + Duration::from_millis(250) * text.len() as u32
}
