//! Commands about the dialogue itself.

use alloc::vec::Vec;

use crate::context::Context;
use crate::intent::Intent;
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
    fn bare(&self, _: &Context) -> Option<Intent> {
        Some(self.0())
    }
}

impl Form for Listen {
    fn bare(&self, _: &Context) -> Option<Intent> {
        Some(Intent::Do(Request::Listen))
    }

    fn is_available(&self, context: &Context) -> bool {
        context.can_listen
    }
}

impl Form for MenuKeys {
    fn bare(&self, _: &Context) -> Option<Intent> {
        Some(Intent::OpenMenu)
    }

    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let choice = |key: Key| Choice::worded(context.words, key.id(), Intent::Menu(key));
        Key::ALL.map(choice).into()
    }
}

impl Form for Help {
    fn bare(&self, context: &Context) -> Option<Intent> {
        Some(Intent::Tell(help::overview(context)))
    }

    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let words = context.words;
        let topics = [("buttons", "help.buttons"), ("typing", "help.typing")];
        let topics =
            topics.map(|(id, key)| Choice::worded(words, id, Intent::Tell(words.text(key))));
        let groups = Group::ALL.map(|group| {
            let text = help::group(context, group);
            Choice::new(group.id(), group.label(words), Intent::Tell(text))
        });
        topics.into_iter().chain(groups).collect()
    }

    fn read(&self, _: &'static Row, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        help::about(context, argument)
            .map(Intent::Tell)
            .ok_or(Refusal::Misread)
    }
}
