//! The voices of macOS, through `say`.

use std::cell::OnceCell;
use std::env;
use std::path::Path;
use std::process::Command;

use super::{RECORDING_LIMIT, Synthesiser, speaking_limit};
use crate::manner::{Manner, is_same_language};
use crate::process::{Halt, IsCut, Process};
use crate::program::Program;

/// The list starts with novelties, such as a croaking frog.
const SOBER_VOICES: [&str; 3] = ["Samantha", "Daniel", "Anna"];

pub struct MacOs {
    program: Program,
    /// What `say -v ?` prints, which takes it a while.
    listing: OnceCell<String>,
}

impl MacOs {
    pub fn find() -> Option<Self> {
        Some(Self {
            program: Program::find("say", &[]).filter(|_| cfg!(target_os = "macos"))?,
            listing: OnceCell::new(),
        })
    }

    fn listing(&self) -> &str {
        self.listing.get_or_init(|| {
            let output = self.program.command().args(["-v", "?"]).output();
            String::from_utf8_lossy(&output.map(|it| it.stdout).unwrap_or_default()).into()
        })
    }

    fn command(&self, manner: &Manner) -> Command {
        let mut command = self.program.command();
        command.args(["-f", "-", "-r", &manner.rate.words_per_minute().to_string()]);
        // In the system's language, the voice is the one that its user chose.
        if !env::var("LANG").is_ok_and(|it| is_same_language(&it, &manner.language))
            && let Some(voice) = voice_for(self.listing(), &manner.language)
        {
            command.args(["-v", voice]);
        }
        command
    }
}

impl Synthesiser for MacOs {
    fn speaks(&self, language: &str) -> bool {
        voice_for(self.listing(), language).is_some()
    }

    fn speak(&mut self, text: &str, manner: &Manner, is_cut: IsCut) -> Result<(), Halt> {
        Process::given(self.command(manner), text)?.finish(speaking_limit(text), is_cut)?;
        Ok(())
    }

    fn record(
        &mut self,
        text: &str,
        manner: &Manner,
        wav: &Path,
        is_cut: IsCut,
    ) -> Result<(), Halt> {
        let mut command = self.command(manner);
        command.args(["--file-format=WAVE", "--data-format=LEI16@22050", "-o"]);
        command.arg(wav);
        Process::given(command, text)?.finish(RECORDING_LIMIT, is_cut)?;
        Ok(())
    }
}

/// Each line of `listing` is a name, a language, and a greeting after `#`.
fn voice_for<'a>(listing: &'a str, language: &str) -> Option<&'a str> {
    listing
        .lines()
        .filter_map(|line| line.split('#').next()?.trim().rsplit_once(' '))
        .filter(|(_, code)| is_same_language(code, language))
        .map(|(name, _)| name.trim())
        .min_by_key(|name| !SOBER_VOICES.iter().any(|sober| name.starts_with(sober)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sober_voice_of_the_language_is_chosen() {
        let listing = "Bad News     en_US    # Hello!\n\
            Eddy (French (France)) fr_FR    # Bonjour!\n\
            Samantha     en_US    # Hello!\n";
        assert_eq!(voice_for(listing, "en"), Some("Samantha"));
        assert_eq!(voice_for(listing, "fr-CA"), Some("Eddy (French (France))"));
        assert_eq!(voice_for(listing, "de"), None);
    }
}
