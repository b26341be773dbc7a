//! The one table of commands, which typing, the menu, the voice, the page and the help all read.
//!
//! A command is a row in [`ROWS`], and the phrases `ID.names` and `ID.help` under `row.`. It may
//! have `ID.label` for the menu, `ID.argument` for the help, and `ID.not-now`.

mod choice;
mod forms;
mod group;
mod rows;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use adoube_words::{Words, capitalised};

pub use self::choice::Choice;
pub use self::forms::{increment_text, next_game_text};
pub use self::group::Group;
pub use self::rows::ROWS;
use crate::context::Context;
use crate::intent::Intent;
use crate::typed::text;

/// One command.
pub struct Row {
    /// Its name in every language, and the stem of its phrases.
    pub id: &'static str,
    pub group: Group,
    pub form: &'static dyn Form,
    /// Whether the game is asking for it, which puts it at the top of the menu.
    pub is_pressing: fn(&Context) -> bool,
    pub is_in_the_menu: bool,
    /// It answers an offer, so a name that it shares must not be guessed at.
    pub is_an_answer: bool,
}

/// What may follow a command's name, and what it then means.
pub trait Form: Sync {
    /// What the name alone means, if that is enough.
    fn bare(&self, _: &Context) -> Option<Intent> {
        None
    }

    /// The arguments that are offered.
    fn choices(&self, _: &'static Row, _: &Context) -> Vec<Choice> {
        Vec::new()
    }

    /// What an argument means that is not among the choices.
    fn read(&self, _: &'static Row, _: &Context, _argument: &str) -> Result<Intent, Refusal> {
        Err(Refusal::Misread)
    }

    /// Whether its argument is the player's own text, of which no sign may be lost.
    fn is_verbatim(&self) -> bool {
        false
    }

    fn is_available(&self, context: &Context) -> bool {
        self.hindrance(context).is_none()
    }

    /// Why it is not available, where there is more than one possible cause.
    fn hindrance(&self, _: &Context) -> Option<String> {
        None
    }

    /// What the menu calls it, if that depends on the game.
    fn label(&self, _: &Context) -> Option<String> {
        None
    }

    /// What a setting is now, if that may not be one of its choices.
    fn value(&self, _: &Context) -> Option<String> {
        None
    }
}

/// Why a line does not give a row's command, the most telling reason last.
#[derive(PartialEq, PartialOrd)]
pub enum Refusal {
    Misread,
    NotNow,
    Because(String),
}

impl Row {
    pub fn with_id(id: &str) -> Option<&'static Self> {
        ROWS.iter().find(|row| row.id == id)
    }

    /// All that it can be called, the usual name first.
    pub fn names(&self, words: &Words) -> impl Iterator<Item = &'static str> + use<> {
        text::names(words, &self.key("names")).chain([self.id])
    }

    /// Its usual name.
    pub fn name(&self, words: &Words) -> &'static str {
        self.names(words).next().unwrap_or(self.id)
    }

    /// What the menu calls it.
    pub fn label(&self, context: &Context) -> String {
        (self.form.label(context))
            .or_else(|| self.phrase(context.words, "label").map(String::from))
            .unwrap_or_else(|| capitalised(self.name(context.words).into()))
    }

    /// The same, with a setting's value.
    pub fn label_with_value(&'static self, context: &Context) -> String {
        self.label_among(context, self.choices(context))
    }

    /// The same, for a caller that has the row's `choices` at hand.
    pub fn label_among(&self, context: &Context, choices: Vec<Choice>) -> String {
        let chosen = choices.into_iter().find(|it| it.is_chosen);
        let value = self.form.value(context).or(chosen.map(|it| it.label));
        let label = self.label(context);
        match value {
            Some(value) => {
                (context.words).phrase("set.value", &[("label", &label), ("value", &value)])
            }
            None => label,
        }
    }

    /// What to type, such as "rank NUMBER".
    pub fn usage(&self, words: &Words) -> String {
        match self.phrase(words, "argument") {
            Some(argument) => format!("{} {argument}", self.name(words)),
            None => self.name(words).into(),
        }
    }

    pub fn help(&self, words: &Words) -> String {
        words.text(&self.key("help"))
    }

    /// A line of the help.
    pub fn explained(&self, context: &Context) -> String {
        let (usage, help) = (self.usage(context.words), self.help(context.words));
        (context.words).phrase("help.row", &[("usage", &usage), ("help", &help)])
    }

    /// Why it is not available.
    pub fn not_now(&self, context: &Context) -> String {
        let usual = self.phrase(context.words, "not-now").map(String::from);
        (self.form.hindrance(context).or(usual)).unwrap_or(context.words.text("typed.not-now"))
    }

    pub fn choices(&'static self, context: &Context) -> Vec<Choice> {
        self.form.choices(self, context)
    }

    /// What its name means when `argument` follows.
    pub fn read(&'static self, context: &Context, argument: &str) -> Result<Intent, Refusal> {
        if !self.form.is_available(context) {
            let takes_none = self.phrase(context.words, "argument").is_none();
            return Err(match takes_none && !argument.is_empty() {
                true => Refusal::Misread,
                false => Refusal::NotNow,
            });
        }
        if argument.is_empty() {
            return Ok(
                (self.form.bare(context)).unwrap_or_else(|| Intent::Tell(self.offer(context)))
            );
        }
        let mut choices = self.choices(context).into_iter();
        match choices.find(|choice| choice.is_named(context.words, argument)) {
            Some(choice) if !self.form.is_verbatim() => Ok(choice.intent),
            _ => self.form.read(self, context, argument),
        }
    }

    /// What a setting is, and how to give the argument that was left out.
    fn offer(&'static self, context: &Context) -> String {
        let (setting, help) = (self.label_with_value(context), self.explained(context));
        match setting == self.label(context) {
            true => help,
            false => (context.words).phrase("set.offer", &[("setting", &setting), ("help", &help)]),
        }
    }

    fn phrase(&self, words: &Words, part: &str) -> Option<&'static str> {
        words.language().text(&self.key(part))
    }

    pub fn key(&self, part: &str) -> String {
        format!("row.{}.{part}", self.id)
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Row {}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}
