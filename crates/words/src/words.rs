//! Phrases, with their slots filled.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Display;

use crate::language::template::{self, Part};
use crate::{Language, Style};

/// What goes into the slots of a phrase, by their names.
pub type Slots<'a> = [(&'a str, &'a dyn Display)];

/// A language and a style. The default is plain English.
///
/// It gives written text, for a page, a terminal or a braille display. [`Words::spoken`] makes
/// that fit for a synthesiser. A clone costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    language: Language,
    style: Style,
}

impl Words {
    /// Words in `language`, which put moves and squares in `style`.
    pub fn new(language: Language, style: Style) -> Self {
        Self { language, style }
    }

    /// The language.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The style.
    pub fn style(&self) -> Style {
        self.style
    }

    /// The phrase `key`, which has no slots.
    pub fn text(&self, key: &str) -> String {
        self.phrase(key, &[])
    }

    /// The phrase `key` with its slots filled. An unknown key stands for itself.
    ///
    /// Fill a slot with a bare noun, such as [`Words::role`] gives. The phrase asks for a capital
    /// with `{Piece}`, and for an article and a case with `{piece:den}`.
    pub fn phrase(&self, key: &str, slots: &Slots) -> String {
        match self.language.text(key) {
            Some(text) => self.fill(text, slots),
            None => key.into(),
        }
    }

    /// The phrase `KEY.one` or `KEY.other`, with `count` in the slot of that name.
    pub fn counted(&self, key: &str, count: usize, slots: &Slots) -> String {
        let key = format!("{key}.{}", if count == 1 { "one" } else { "other" });
        let slots = [slots, &[("count", &count)]].concat();
        match self.language.form(&key, &count.to_string()) {
            Some(text) => self.fill(text, &slots),
            None => self.phrase(&key, &slots),
        }
    }

    fn fill(&self, text: &str, slots: &Slots) -> String {
        let mut filled = String::new();
        for part in template::parts(text) {
            match part {
                Part::Text(text) => filled += text,
                Part::Slot { name, form } => filled += &self.slot(name, form, slots),
            }
        }
        filled
    }

    fn slot(&self, name: &str, form: Option<&str>, slots: &Slots) -> String {
        let Some((_, value)) = slots.iter().find(|it| it.0.eq_ignore_ascii_case(name)) else {
            return format!("{{{name}}}");
        };
        let word = value.to_string();
        let formed = form.and_then(|form| self.language.form(&word, form));
        let word = formed.map_or(word, String::from);
        match name.starts_with(char::is_uppercase) {
            true => capitalised(word),
            false => word,
        }
    }
}

/// `text` with a capital letter at its start, unless that would make a square of "b4" a bishop.
pub fn capitalised(text: String) -> String {
    let mut letters = text.chars();
    match (letters.next(), text.as_bytes()) {
        (None, _) | (_, [b'a'..=b'h', b'1'..=b'8' | b'-', ..]) => text,
        (Some(first), _) => first.to_uppercase().chain(letters).collect(),
    }
}
