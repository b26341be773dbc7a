//! Something to say, and how it stands to whatever else is being said.

use alloc::string::String;

/// Something to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Utterance {
    /// Whole sentences, as they are written.
    pub text: String,
    /// A newer utterance makes an older one on the same topic stale.
    pub topic: Topic,
    /// Somebody is waiting for this, so passing talk may be cut short for it.
    pub interrupts: bool,
}

/// What an utterance is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Who plays whom, and where the game stands.
    Game,
    /// A move made by a person at the board.
    Move,
    /// A move of the opponent, which has yet to be carried out.
    Reply,
    /// How the game ended.
    Result,
    /// A fault, a warning or an offer.
    Notice,
    /// The next thing to do.
    Prompt,
    /// The piece in hand.
    Touch,
    /// Commentary.
    Comment,
    /// The answer to a question, a command or a key.
    Answer,
}

impl Utterance {
    /// Says `text`. It interrupts if it answers a hand or a question.
    pub fn new(topic: Topic, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            topic,
            interrupts: matches!(topic, Topic::Move | Topic::Touch | Topic::Answer),
        }
    }
}

impl Topic {
    /// Its name for a speaker or a page.
    pub fn id(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Move => "move",
            Self::Reply => "reply",
            Self::Result => "result",
            Self::Notice => "notice",
            Self::Prompt => "prompt",
            Self::Touch => "touch",
            Self::Comment => "comment",
            Self::Answer => "answer",
        }
    }

    /// Whether it must be heard to its end: an interruption on another topic waits for it.
    pub fn must_be_heard(self) -> bool {
        matches!(self, Self::Move | Self::Reply | Self::Result | Self::Notice)
    }
}
