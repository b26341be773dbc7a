//! Which synthesiser speaks, and which stand in for it.

use std::path::{Path, PathBuf};

use crate::manner::Manner;
use crate::player::Player;
use crate::process::{Halt, IsCut, Trouble};
use crate::program::Program;
use crate::synthesiser::{Espeak, MacOs, Model, OwnCommand, Piper, Synthesiser, Windows};
use crate::text;

const GET_ESPEAK: &str = if cfg!(target_os = "macos") {
    "run `brew install espeak-ng`"
} else if cfg!(windows) {
    "run `winget install eSpeak-NG.eSpeak-NG`"
} else {
    "install the package espeak-ng, as with `sudo apt install espeak-ng`"
};

/// Who is wished to speak.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Voice {
    /// The best that is installed.
    #[default]
    Automatic,
    /// espeak-ng.
    Espeak,
    /// The system's own, on macOS and Windows.
    System,
    /// A Piper voice, or a folder of them from which the language picks one.
    Piper(PathBuf),
    /// A program that says what is on its standard input.
    Command(Program),
}

/// Why nobody can speak, and what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum NoVoice {
    /// No synthesiser is installed.
    #[error("there is no voice on this computer: {GET_ESPEAK}, or let the page speak")]
    None,
    /// espeak-ng is not installed.
    #[error("espeak-ng is not installed: {GET_ESPEAK}")]
    Espeak,
    /// The system has no voice of its own.
    #[error("only macOS and Windows have a voice of their own, so use espeak-ng or Piper")]
    System,
    /// Piper is not installed.
    #[error("the program piper is not on the PATH: run `pipx install piper-tts`")]
    Piper,
    /// A Piper voice's file is missing or damaged.
    #[error("the Piper voice cannot be read from {path}: {1}", path = .0.display())]
    Model(PathBuf, String),
}

/// The synthesiser that was wished for, and behind it those that speak when it cannot.
pub struct Voices(Vec<Box<dyn Synthesiser>>);

impl Voices {
    /// Finds `voice`. An automatic choice starts with the Piper voices in `folder`, if it has any.
    /// `player` takes the place of the usual program for playing a WAV file from standard input.
    pub fn find(voice: &Voice, folder: &Path, player: Option<Program>) -> Result<Self, NoVoice> {
        let player = player.map(Player).or_else(Player::find);
        let espeak = || Espeak::find(player.clone()).map(boxed);
        let system = || (MacOs::find().map(boxed)).or_else(|| Windows::find().map(boxed));
        let piper = |path: &Path| {
            let models = Model::all_at(path)?;
            if models.is_empty() {
                return Err(NoVoice::Model(path.into(), "it has no .onnx file".into()));
            }
            let piper = Piper::find(models, player.clone());
            piper.map(boxed).ok_or(NoVoice::Piper)
        };
        let choices = match voice {
            Voice::Automatic => vec![piper(folder).ok(), system(), espeak()],
            Voice::Espeak => vec![Some(espeak().ok_or(NoVoice::Espeak)?)],
            Voice::System => vec![Some(system().ok_or(NoVoice::System)?), espeak()],
            Voice::Piper(path) => vec![Some(piper(path)?), system(), espeak()],
            Voice::Command(program) => vec![Some(boxed(OwnCommand(program.clone())))],
        };
        let found: Vec<_> = choices.into_iter().flatten().collect();
        if found.is_empty() {
            return Err(NoVoice::None);
        }
        Ok(Self(found))
    }

    /// Says `text` into a WAV file, and waits for that.
    pub fn record(&mut self, text: &str, manner: &Manner, wav: &Path) -> Result<(), Trouble> {
        let first = &mut self.fitting(manner)[0];
        match first.record(&text::plain(text), manner, wav, &|| false) {
            Err(Halt::Trouble(trouble)) => Err(trouble),
            Ok(()) | Err(Halt::Cut) => Ok(()),
        }
    }

    pub(crate) fn prepare(&mut self, manner: &Manner) {
        self.fitting(manner)[0].prepare(manner);
    }

    /// Says `text` with the first that works. Gives the first one's trouble even if another did.
    pub(crate) fn speak(&mut self, text: &str, manner: &Manner, is_cut: IsCut) -> Result<(), Halt> {
        let mut outcomes = (self.fitting(manner).into_iter())
            .map(|synthesiser| synthesiser.speak(text, manner, is_cut));
        let first = outcomes.next().unwrap_or(Ok(()));
        let is_trouble = |outcome: &Result<(), Halt>| matches!(outcome, Err(Halt::Trouble(_)));
        if is_trouble(&first) {
            outcomes.take_while(is_trouble).for_each(drop);
        }
        first
    }

    /// Those that have the language, or else all, since a foreign accent is better than silence.
    fn fitting(&mut self, manner: &Manner) -> Vec<&mut Box<dyn Synthesiser>> {
        let (fitting, others): (Vec<_>, _) =
            (self.0.iter_mut()).partition(|it| it.speaks(&manner.language));
        if fitting.is_empty() { others } else { fitting }
    }
}

fn boxed(synthesiser: impl Synthesiser + 'static) -> Box<dyn Synthesiser> {
    Box::new(synthesiser)
}
