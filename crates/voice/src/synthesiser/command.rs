//! The user's own command.

use std::path::Path;

use super::{Synthesiser, speaking_limit};
use crate::manner::Manner;
use crate::process::{Halt, IsCut, Process, Trouble};
use crate::program::Program;

/// A program that is run for each phrase, and ends when it has said it.
pub struct OwnCommand(pub Program);

impl Synthesiser for OwnCommand {
    fn speak(&mut self, text: &str, manner: &Manner, is_cut: IsCut) -> Result<(), Halt> {
        let mut command = self.0.command();
        command.env("ADOUBE_LANGUAGE", &manner.language);
        command.env("ADOUBE_RATE", manner.rate.words_per_minute().to_string());
        Process::given(command, text)?.finish(speaking_limit(text), is_cut)?;
        Ok(())
    }

    fn record(&mut self, _: &str, _: &Manner, _: &Path, _: IsCut) -> Result<(), Halt> {
        Err(Trouble::File("a command of your own only speaks aloud".into()).into())
    }
}
