//! Keeps the right synthesiser running as the settings change.

use std::path::PathBuf;
use std::sync::mpsc;

use adoube_dialogue::{Settings, Utterance, Voice as Wish};
use adoube_voice::{Hold, Manner, NoVoice, Phrase, Rate, Speaker, Trouble, Voice, Voices};
use adoube_words::Words;
use anyhow::Result;

use super::SpeakingOptions;
use crate::data::DataFolder;

/// Speaks aloud if the settings ask for it. Nothing here waits for the sound, but [`Mouth::finish`].
pub struct Mouth {
    options: SpeakingOptions,
    /// Where Piper's voices are, unless the options say otherwise.
    folder: PathBuf,
    /// What the settings last asked for, whether or not it could be had.
    wanted: Option<Voice>,
    speaker: Option<(Speaker, mpsc::Receiver<Trouble>)>,
}

impl Mouth {
    /// It is silent until it has been given settings to [follow](Self::follow).
    pub fn new(options: SpeakingOptions, data: &DataFolder) -> Self {
        Self {
            options,
            folder: data.voices(),
            wanted: None,
            speaker: None,
        }
    }

    /// Changes the voice, the language and the rate. If the voice cannot be had, the best that can
    /// takes its place, since the player may have no other way to hear of it.
    pub fn follow(&mut self, settings: &Settings, words: &Words) -> Result<()> {
        let (wanted, manner) = (self.voice_for(settings), manner(settings, words));
        if wanted == self.wanted {
            if let Some((speaker, _)) = &self.speaker {
                speaker.set_manner(manner);
            }
            return Ok(());
        }
        (self.wanted, self.speaker) = (wanted.clone(), None);
        let Some(voice) = wanted else {
            return Ok(());
        };
        let (voices, missing) = match self.find(&voice) {
            Ok(voices) => (voices, None),
            Err(missing) => match self.find(&Voice::Automatic) {
                Ok(voices) => (voices, Some(missing)),
                Err(_) => return Err(missing.into()),
            },
        };
        let (report, troubles) = mpsc::channel();
        let speaker = Speaker::start(voices, manner, move |it| drop(report.send(it)))?;
        self.speaker = Some((speaker, troubles));
        missing.map_or(Ok(()), |missing| Err(missing.into()))
    }

    /// Has `utterance` said in its turn, unless it is stale by then.
    pub fn say(&self, utterance: &Utterance, words: &Words) {
        if let Some((speaker, _)) = &self.speaker {
            speaker.say(Phrase {
                text: words.spoken(&utterance.text),
                topic: utterance.topic.id(),
                interrupts: utterance.interrupts,
                must_be_heard: utterance.topic.must_be_heard(),
            });
        }
    }

    /// Why something could not be said. A lasting fault is told once.
    pub fn poll_trouble(&self) -> Option<Trouble> {
        self.speaker.as_ref()?.1.try_recv().ok()
    }

    /// Says `cue`, and then keeps quiet for as long as the hold is kept.
    pub fn hold(&self, cue: &str) -> Option<Hold> {
        Some(self.speaker.as_ref()?.0.hold(cue))
    }

    /// Stops speaking, and forgets what was waiting.
    pub fn hush(&self) {
        if let Some((speaker, _)) = &self.speaker {
            speaker.hush();
        }
    }

    /// Waits until everything has been said.
    pub fn finish(&self) {
        if let Some((speaker, _)) = &self.speaker {
            speaker.finish();
        }
    }

    /// The synthesiser that the settings ask for. The browser's voice needs none here.
    pub(super) fn voice_for(&self, settings: &Settings) -> Option<Voice> {
        let piper = self.options.piper.clone().map(Voice::Piper);
        let command = self.options.speak_with.clone().map(Voice::Command);
        match settings.voice {
            Wish::Off | Wish::Browser => None,
            Wish::Automatic => (command.or(piper)).or(settings.blind.then_some(Voice::Automatic)),
            Wish::Espeak => Some(Voice::Espeak),
            Wish::System => Some(Voice::System),
            Wish::Piper => piper.or_else(|| Some(Voice::Piper(self.folder.clone()))),
        }
    }

    pub(super) fn find(&self, voice: &Voice) -> Result<Voices, NoVoice> {
        Voices::find(voice, &self.folder, self.options.player.clone())
    }
}

pub(super) fn manner(settings: &Settings, words: &Words) -> Manner {
    Manner {
        language: words.language().code().into(),
        rate: Rate::new(settings.rate),
    }
}
