//! The `talk` and `said` messages: what can be told to the board, and what it has said.

use std::collections::VecDeque;

use adoube_dialogue::Utterance;
use adoube_words::Words;
use serde_json::{Value, json};

use super::Scene;

/// So many lines are kept, for a page that opens late or reads slowly.
const KEPT_LINES: usize = 30;

/// The last few things that were said.
#[derive(Default)]
pub struct Transcript {
    lines: VecDeque<Value>,
    said: u64,
}

impl Transcript {
    pub fn add(&mut self, utterance: &Utterance, words: &Words) {
        self.said += 1;
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(json!({
            "id": self.said,
            "text": utterance.text,
            "spoken": words.spoken(&utterance.text),
            "topic": utterance.topic.id(),
            "interrupts": utterance.interrupts,
            "mustBeHeard": utterance.topic.must_be_heard(),
        }));
    }

    pub fn message(&self) -> String {
        json!({"type": "said", "lines": self.lines}).to_string()
    }
}

/// The `talk` message, less its commands, which take long to list.
pub fn state(scene: &Scene) -> Value {
    let dialogue = &scene.conversation.dialogue;
    json!({
        "type": "talk",
        "language": scene.words.language().code(),
        "settings": dialogue.settings(),
        "menu": dialogue.menu(),
        "question": dialogue.question(),
        "online": dialogue.lobby(&scene.brain.game),
        "canListen": scene.conversation.can_listen(),
    })
}

/// The whole message.
pub fn with_commands(mut state: Value, scene: &Scene) -> String {
    state["commands"] = json!(scene.conversation.dialogue.entries(&scene.brain.game));
    state.to_string()
}
