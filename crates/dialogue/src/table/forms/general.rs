//! Commands about the dialogue itself.

use alloc::vec::Vec;

use crate::intent::Intent;
use crate::scene::Scene;
use crate::table::{Choice, Form, Group, Refusal, Row};
use crate::{Key, Request, help};

/// A command that takes no argument, and always means the same.
pub struct Always(pub fn() -> Intent);

/// Opens the microphone.
pub struct Listen;

/// The menu's keys, for a terminal that reads whole lines.
pub struct MenuKeys;

/// Help with everything, a topic or a command.
pub struct Help;

impl Form for Always {
    fn bare(&self, _: &Scene) -> Option<Intent> {
        Some(self.0())
    }
}

impl Form for Listen {
    fn bare(&self, _: &Scene) -> Option<Intent> {
        Some(Intent::Do(Request::Listen))
    }

    fn is_available(&self, scene: &Scene) -> bool {
        scene.can_listen
    }
}

impl Form for MenuKeys {
    fn bare(&self, _: &Scene) -> Option<Intent> {
        Some(Intent::Menu(Key::Next))
    }

    fn choices(&self, _: &'static Row, scene: &Scene) -> Vec<Choice> {
        let choice = |key: Key| Choice::worded(scene.words, key.id(), Intent::Menu(key));
        Key::ALL.map(choice).into()
    }
}

impl Form for Help {
    fn bare(&self, scene: &Scene) -> Option<Intent> {
        Some(Intent::Tell(help::overview(scene)))
    }

    fn choices(&self, _: &'static Row, scene: &Scene) -> Vec<Choice> {
        let words = scene.words;
        let topics = [("buttons", "help.buttons"), ("typing", "help.typing")];
        let topics = topics.map(|(id, key)| Choice::worded(words, id, Intent::Tell(words.text(key))));
        let groups = Group::ALL.map(|group| {
            let text = help::group(scene, group);
            Choice::new(group.id(), group.label(words), Intent::Tell(text))
        });
        topics.into_iter().chain(groups).collect()
    }

    fn read(&self, _: &'static Row, scene: &Scene, argument: &str) -> Result<Intent, Refusal> {
        help::about(scene, argument)
            .map(Intent::Tell)
            .ok_or(Refusal::Misread)
    }
}
