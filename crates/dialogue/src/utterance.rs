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

/// What an utterance is about. What happens at one moment is said in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// The answer to a question, a command or a key.
    Answer,
    /// The piece in hand.
    Touch,
    /// A move made at the board, or taken back.
    Move,
    /// Who plays whom, and where the game stands.
    Game,
    /// Whether the board answers.
    Link,
    /// A broken sensor, or a word from the program.
    Notice,
    /// A challenge, or other news from Lichess or a room.
    Online,
    /// What the coach says.
    Advice,
    /// A move that has yet to be carried out.
    Reply,
    /// How the game ended.
    Result,
    /// What the robot is about to do, or why it cannot.
    Robot,
    /// Low time, or a pause.
    Clock,
    /// A draw or a takeback that is offered, or a result that can be claimed.
    Offer,
    /// The next thing to do.
    Prompt,
    /// A remark on the last move.
    Comment,
    /// A swing in the evaluation.
    Swing,
    /// What the opponent writes.
    Chat,
}

impl Utterance {
    /// Says `text`. It interrupts if it answers a hand or a question.
    pub fn new(topic: Topic, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            topic,
            interrupts: matches!(topic, Topic::Answer | Topic::Touch | Topic::Move),
        }
    }
}

impl Topic {
    /// Its name for a speaker or a page.
    pub fn id(self) -> &'static str {
        match self {
            Self::Answer => "answer",
            Self::Touch => "touch",
            Self::Move => "move",
            Self::Game => "game",
            Self::Link => "link",
            Self::Notice => "notice",
            Self::Online => "online",
            Self::Advice => "advice",
            Self::Reply => "reply",
            Self::Result => "result",
            Self::Robot => "robot",
            Self::Clock => "clock",
            Self::Offer => "offer",
            Self::Prompt => "prompt",
            Self::Comment => "comment",
            Self::Swing => "swing",
            Self::Chat => "chat",
        }
    }

    /// Whether it must be heard to its end: an interruption on another topic waits for it.
    pub fn must_be_heard(self) -> bool {
        use Topic::{Advice, Answer, Chat, Comment, Game, Prompt, Swing, Touch};
        !matches!(
            self,
            Answer | Touch | Game | Advice | Prompt | Comment | Swing | Chat
        )
    }
}
