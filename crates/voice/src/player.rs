//! The program that sends a WAV file to the loudspeaker.

use std::fs::File;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::process::{Halt, IsCut, Process};
use crate::program::Program;
use crate::synthesiser::speaking_limit;

/// ALSA's comes first, because it reaches the sound server too where there is one.
const PLAYERS: [&str; 6] = [
    "aplay -q",
    "paplay",
    "pw-play -",
    "play -q -t wav -",
    "afplay /dev/stdin",
    "ffplay -nodisp -autoexit -loglevel error -",
];

const WINDOWS_PLAYER: &str = "$wav = New-Object IO.MemoryStream; \
    [Console]::OpenStandardInput().CopyTo($wav); $wav.Position = 0; \
    (New-Object Media.SoundPlayer $wav).PlaySync()";

/// A program that plays the WAV file on its standard input.
#[derive(Clone)]
pub struct Player(pub Program);

impl Player {
    pub fn find() -> Option<Self> {
        let found = Program::first_of(&PLAYERS).or_else(|| Program::powershell(WINDOWS_PLAYER));
        found.map(Self)
    }

    /// Plays `clauses`, having `record` make each while the one before it sounds.
    pub fn perform<'a>(
        &self,
        clauses: impl Iterator<Item = &'a str>,
        is_cut: IsCut,
        mut record: impl FnMut(&str, &Path) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let finish =
            |(player, clause): (Process, &str)| player.finish(speaking_limit(clause), is_cut);
        let mut playing = None;
        for clause in clauses {
            let wav = NamedTempFile::with_prefix("adoube-")?.into_temp_path();
            record(clause, &wav)?;
            let sound = File::open(&wav)?;
            playing.take().map(finish).transpose()?;
            let player = Process::start(self.0.command(), sound.into(), None)?;
            playing = Some((player, clause));
        }
        playing.map(finish).transpose().map(drop)
    }
}
