//! espeak-ng, which starts so quickly that it is run afresh each time.

use std::path::Path;

use super::{RECORDING_LIMIT, Synthesiser, speaking_limit};
use crate::manner::Manner;
use crate::player::Player;
use crate::process::{Halt, IsCut, Process, Trouble};
use crate::program::Program;
use crate::text;

const NAME: &str = "espeak-ng";

pub struct Espeak {
    program: Program,
    /// It can do without, but then it may clip the last word, and says less about a failure.
    player: Option<Player>,
}

impl Espeak {
    pub fn find(player: Option<Player>) -> Option<Self> {
        let program = Program::find(NAME, &["--stdin", "-b", "1"])?;
        Some(Self { program, player })
    }

    fn run(
        &self,
        text: &str,
        manner: &Manner,
        wav: Option<&Path>,
        is_cut: IsCut,
    ) -> Result<(), Halt> {
        let mut command = self.program.command();
        command.args(["-v", &manner.language.replace('_', "-").to_lowercase()]);
        command.args(["-s", &manner.rate.words_per_minute().to_string()]);
        let limit = match wav {
            Some(wav) => {
                command.arg("-w").arg(wav);
                RECORDING_LIMIT
            }
            None => speaking_limit(text),
        };
        let last_line = Process::given(command, text)?.finish(limit, is_cut)?;
        // It ends well even when it could not open the sound card.
        match last_line.filter(|line| line.starts_with("error:")) {
            Some(line) => Err(Trouble::Failed(NAME.into(), format!("sound card {line}")).into()),
            None => Ok(()),
        }
    }
}

impl Synthesiser for Espeak {
    fn speak(&mut self, text: &str, manner: &Manner, is_cut: IsCut) -> Result<(), Halt> {
        match &self.player {
            Some(player) => player.perform(text::clauses(text), is_cut, |clause, wav| {
                self.run(clause, manner, Some(wav), is_cut)
            }),
            None => self.run(text, manner, None, is_cut),
        }
    }

    fn record(
        &mut self,
        text: &str,
        manner: &Manner,
        wav: &Path,
        is_cut: IsCut,
    ) -> Result<(), Halt> {
        self.run(text, manner, Some(wav), is_cut)
    }
}
