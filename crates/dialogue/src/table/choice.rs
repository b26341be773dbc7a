//! The arguments that a command offers.

use alloc::format;
use alloc::string::String;

use adoube_words::Words;

use super::Row;
use crate::intent::Intent;
use crate::typed::text;

/// An argument that is offered.
pub struct Choice {
    /// What to type for it, in every language. The phrase `choice.WORD` lists its other names.
    pub word: String,
    pub label: String,
    /// The part of a long list that it is in.
    pub section: Option<String>,
    pub intent: Intent,
    /// Things are already so.
    pub is_chosen: bool,
}

impl Choice {
    pub fn new(word: impl Into<String>, label: impl Into<String>, intent: Intent) -> Self {
        Self {
            word: word.into(),
            label: label.into(),
            section: None,
            intent,
            is_chosen: false,
        }
    }

    /// A choice that the phrase `choice.WORD` names.
    pub fn worded(words: &Words, word: &'static str, intent: Intent) -> Self {
        let label = Self::names(words, word).next();
        Self::new(word, label.unwrap_or(word), intent)
    }

    pub fn within(mut self, section: String) -> Self {
        self.section = Some(section);
        self
    }

    /// The line that gives it, in every language.
    pub fn line(&self, row: &Row) -> String {
        format!("{} {}", row.id, self.word).trim_end().into()
    }

    pub fn is_named(&self, words: &Words, argument: &str) -> bool {
        let is_it = |name: &str| text::is(argument, name);
        is_it(&self.word) || is_it(&self.label) || Self::names(words, &self.word).any(is_it)
    }

    pub fn names(words: &Words, word: &str) -> impl Iterator<Item = &'static str> + use<> {
        text::names(words, &format!("choice.{word}"))
    }
}
