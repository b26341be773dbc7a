//! Teaches the two buttons, each use when it is first needed.

use alloc::vec::Vec;

use adoube_game::Prompt;

use super::script::Script;
use crate::Topic;
use crate::scene::Scene;

#[derive(Default)]
pub(super) struct Tutor {
    taught: Vec<&'static str>,
}

impl Tutor {
    /// Adds a lesson to what is being said about the game, or about its prompt.
    pub fn watch(&mut self, scene: Scene, script: &mut Script) {
        if script.is_empty() {
            return;
        }
        let lesson = match scene.game.prompt() {
            Prompt::Confirm(_) => Some((Topic::Touch, "ask.buttons")),
            Prompt::ChoosePromotion => Some((Topic::Touch, "narrator.buttons.promotion")),
            Prompt::Blunder(_) => Some((Topic::Advice, "narrator.buttons.blunder")),
            Prompt::PressClock(_) => Some((Topic::Prompt, "narrator.buttons.press")),
            _ => None,
        };
        for (topic, key) in [(Topic::Game, "narrator.buttons.menu")]
            .into_iter()
            .chain(lesson)
        {
            if script.has(topic) && !self.taught.contains(&key) {
                script.say(topic, scene.words.text(key));
                self.taught.push(key);
            }
        }
    }
}
