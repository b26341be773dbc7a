//! Rooms, chat, and what all commands for online play share.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use adoube_online::{Errand, Lobby, News, Objection, Terms};
use adoube_words::capitalised;

use crate::Request;
use crate::context::Context;
use crate::intent::Intent;
use crate::online::{news_text, objection_text, read_terms, remark_text, terms_text};
use crate::scene::sentences;
use crate::table::{Choice, Form, Refusal, Row};

/// The clocks in the menu.
const PACES: [&str; 5] = ["none", "10+5", "15+10", "30+20", "60+30"];
/// So many of the last lines of chat are read out.
const MOST_READ: usize = 5;

/// An errand that takes no argument, while the lobby passes a test.
pub struct Errs(pub Errand, pub fn(&Lobby) -> bool);

/// Opens a room.
pub struct Invite;

/// Says the links to it.
pub struct Links;

/// Takes a seat in one, or goes back to one that was left.
pub struct Join;

/// What the player is called there.
pub struct Name;

/// Writes to the opponent.
pub struct Chat;

/// Reads what has been written.
pub struct Messages;

impl Form for Errs {
    fn bare(&self, _: &Context) -> Option<Intent> {
        Some(errand(self.0.clone()))
    }

    fn is_available(&self, context: &Context) -> bool {
        context.lobby.is_some_and(self.1)
    }
}

impl Form for Invite {
    fn bare(&self, context: &Context) -> Option<Intent> {
        Some(errand(Errand::Invite(read_terms(context, "").ok()?)))
    }

    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let choice = |pace| on_terms(context, "", pace, Errand::Invite);
        PACES.into_iter().filter_map(choice).collect()
    }

    fn read(&self, _: &'static Row, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        Ok(errand(Errand::Invite(read_terms(context, argument)?)))
    }

    fn hindrance(&self, context: &Context) -> Option<String> {
        busy(context)
    }
}

impl Form for Links {
    fn bare(&self, context: &Context) -> Option<Intent> {
        let news = News::Invited(context.lobby?.invitation.clone()?);
        Some(Intent::Tell(news_text(context.words, &news)))
    }

    fn is_available(&self, context: &Context) -> bool {
        context.lobby.is_some_and(|it| it.invitation.is_some())
    }
}

impl Form for Join {
    fn bare(&self, context: &Context) -> Option<Intent> {
        (context.lobby?.left_rooms.first()).map(|_| errand(Errand::Rejoin(0)))
    }

    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let opponents = context.lobby.iter().flat_map(|it| &it.left_rooms);
        let choices = opponents.enumerate().map(|(index, name)| {
            let label = context.words.phrase("menu.rejoin", &[("name", name)]);
            Choice::new(
                format!("{}", index + 1),
                label,
                errand(Errand::Rejoin(index)),
            )
        });
        choices.collect()
    }

    fn read(&self, _: &'static Row, _: &Context, argument: &str) -> Result<Intent, Refusal> {
        Ok(errand(match argument.parse::<usize>() {
            Ok(number @ 1..) => Errand::Rejoin(number - 1),
            _ => Errand::Join(argument.into()),
        }))
    }

    fn is_verbatim(&self) -> bool {
        true
    }

    fn hindrance(&self, context: &Context) -> Option<String> {
        busy(context)
    }
}

impl Form for Name {
    fn read(&self, _: &'static Row, _: &Context, argument: &str) -> Result<Intent, Refusal> {
        Ok(errand(Errand::Name(argument.into())))
    }

    fn is_verbatim(&self) -> bool {
        true
    }

    fn is_available(&self, context: &Context) -> bool {
        context.lobby.is_some()
    }

    fn value(&self, context: &Context) -> Option<String> {
        context.lobby?.name.clone()
    }
}

impl Form for Chat {
    fn choices(&self, _: &'static Row, context: &Context) -> Vec<Choice> {
        let lines = context.words.text("online.courtesies");
        let choice = |line: &str| {
            // The menu ends each item with a full stop of its own.
            let label = line.trim_end_matches(['.', '!']);
            Choice::new(line, label, errand(Errand::Chat(line.into())))
        };
        lines.split('|').map(str::trim).map(choice).collect()
    }

    fn read(&self, _: &'static Row, _: &Context, argument: &str) -> Result<Intent, Refusal> {
        Ok(errand(Errand::Chat(argument.into())))
    }

    fn is_verbatim(&self) -> bool {
        true
    }

    fn is_available(&self, context: &Context) -> bool {
        context.lobby.is_some_and(|it| it.can_chat)
    }
}

impl Form for Messages {
    fn bare(&self, context: &Context) -> Option<Intent> {
        let chat = &context.lobby?.chat;
        let last = chat[chat.len().saturating_sub(MOST_READ)..].iter();
        let last = last.map(|it| remark_text(context.words, it));
        Some(Intent::Tell(sentences(last)))
    }

    fn is_available(&self, context: &Context) -> bool {
        context.lobby.is_some_and(|it| !it.chat.is_empty())
    }
}

pub(super) fn errand(errand: Errand) -> Intent {
    Intent::Do(Request::Online(errand))
}

/// The choice of an errand on the `typed` terms, which follow `first` in its line.
pub(super) fn on_terms(
    context: &Context,
    first: &str,
    typed: &str,
    asked: impl FnOnce(Terms) -> Errand,
) -> Option<Choice> {
    let terms = read_terms(context, typed).ok()?;
    let label = capitalised(terms_text(context.words, terms));
    let word = format!("{first} {typed}");
    Some(Choice::new(word.trim(), label, errand(asked(terms))))
}

/// Why no other online game can begin.
pub(super) fn busy(context: &Context) -> Option<String> {
    match context.lobby {
        None => Some(context.words.text("typed.not-now")),
        Some(_) if context.game.is_pressing() => {
            Some(objection_text(context.words, Objection::Busy))
        }
        Some(_) => None,
    }
}
