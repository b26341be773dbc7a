//! Joins the dialogue to the terminal, the voice, the microphone and the file of settings.

use std::sync::mpsc;

use adoube_dialogue::{Dialogue, Settings, Utterance};
use adoube_game::Game;
use adoube_voice::Clip;
use anyhow::Result;

use super::Message;
use crate::settings::SettingsFile;
use crate::speech::{Ears, Hearing, ListeningOptions, Mouth};
use crate::terminal::Printer;

/// What a conversation is made of.
pub struct Talk {
    /// It holds the settings to begin with.
    pub dialogue: Dialogue,
    /// Where they are kept.
    pub file: SettingsFile,
    /// The terminal.
    pub printer: Printer,
    /// The voice.
    pub mouth: Mouth,
    /// What is to listen.
    pub listening: ListeningOptions,
}

pub struct Conversation {
    pub dialogue: Dialogue,
    file: SettingsFile,
    printer: Printer,
    mouth: Mouth,
    ears: Option<Ears>,
    /// The settings that the voice and the file were last brought up to.
    followed: Option<Settings>,
}

impl Conversation {
    pub fn open(talk: Talk, inbox: mpsc::Sender<Message>) -> Result<Self> {
        // A table that has closed has stopped listening.
        let tell = move |hearing| drop(inbox.send(Message::Hearing(hearing)));
        Ok(Self {
            dialogue: talk.dialogue,
            file: talk.file,
            printer: talk.printer,
            mouth: talk.mouth,
            ears: Ears::start(talk.listening, tell)?,
            followed: None,
        })
    }

    /// Says and prints whatever there is to say now, and gives it for the pages.
    pub fn speak(&mut self, now_ms: u64, game: &Game) -> Vec<Utterance> {
        self.follow_the_settings();
        if let Some(trouble) = self.mouth.poll_trouble() {
            self.complain("table.voice-failed", trouble.into());
        }
        let said = self.dialogue.watch(now_ms, game);
        for utterance in &said {
            self.mouth.say(utterance, self.dialogue.words());
            self.printer.print(&utterance.text);
        }
        said
    }

    pub fn hush(&self) {
        self.mouth.hush();
    }

    pub fn can_listen(&self) -> bool {
        self.ears.as_ref().is_some_and(Ears::can_listen)
    }

    /// Opens this computer's microphone, or closes it.
    pub fn listen(&mut self) {
        let words = self.dialogue.words();
        match &mut self.ears {
            Some(ears) if ears.is_recognising() => {
                self.dialogue.refuse(&words.text("table.still-listening"));
            }
            Some(ears) => ears.record(|| {
                let cue = words.text("table.speak-now");
                self.printer.print(&cue);
                self.mouth.hold(&cue)
            }),
            None => {}
        }
    }

    /// Has `clip` listened to, for whatever could be said in `game` as it stands.
    pub fn recognise(&mut self, game: &Game, clip: Clip) {
        let (words, vocabulary) = (self.dialogue.words(), self.dialogue.vocabulary(game));
        let excuse = words.text(match &mut self.ears {
            Some(ears) if ears.can_listen() => {
                if ears.recognise(clip, words.language().code(), vocabulary) {
                    return;
                }
                "table.still-listening"
            }
            _ => "table.not-listening",
        });
        self.dialogue.refuse(&excuse);
    }

    pub fn take(&mut self, game: &Game, hearing: Hearing) {
        if let Some(ears) = &mut self.ears {
            ears.note(&hearing);
        }
        self.dialogue.set_can_listen(self.can_listen());
        match hearing {
            Hearing::Ready => self
                .dialogue
                .notice(&self.dialogue.words().text("table.listening")),
            Hearing::Deaf(error) => self.complain("table.cannot-listen", error),
            Hearing::Recorded(Err(error)) => self.complain("table.cannot-record", error),
            Hearing::Recorded(Ok(clip)) => self.recognise(game, clip),
            Hearing::Heard(heard) => self.dialogue.hear(game, heard),
        }
    }

    /// Lets the last lines reach the terminal.
    pub fn finish(&self) {
        self.printer.finish();
    }

    fn follow_the_settings(&mut self) {
        if self.followed.as_ref() == Some(self.dialogue.settings()) {
            return;
        }
        let settings = self.dialogue.settings().clone();
        if let Err(error) = self.mouth.follow(&settings, self.dialogue.words()) {
            self.complain("table.no-voice", error);
        }
        let damage = self.file.damage.clone();
        match (self.file.save(&settings), damage) {
            (Err(error), _) => self.complain("table.settings-not-saved", error),
            (Ok(Some(kept)), Some(cause)) => {
                let slots = [("cause", &cause as _), ("file", &kept.display() as _)];
                let notice = self
                    .dialogue
                    .words()
                    .phrase("table.settings-damaged", &slots);
                self.dialogue.notice(&notice);
            }
            (Ok(_), _) => {}
        }
        self.followed = Some(settings);
    }

    fn complain(&mut self, key: &str, error: anyhow::Error) {
        let cause = format!("{error:#}");
        let notice = self.dialogue.words().phrase(key, &[("cause", &cause)]);
        self.dialogue.notice(&notice);
    }
}
