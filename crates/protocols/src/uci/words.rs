//! Takes a line apart, and puts one together.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::num::IntErrorKind;

/// What is left of a line.
pub struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub fn of(line: &'a str) -> Self {
        Self(line.trim_start_matches('\u{feff}'))
    }

    /// The next word, in small letters.
    pub fn keyword(&mut self) -> Option<String> {
        self.next_if(|_| true).map(str::to_ascii_lowercase)
    }

    /// The next word, if it is a whole number. One that `i64` cannot hold is brought within it.
    pub fn number(&mut self) -> Option<i64> {
        let read = |word: &str| match word.parse::<i64>().map_err(|error| *error.kind()) {
            Ok(number) => Some(number),
            Err(IntErrorKind::PosOverflow) => Some(i64::MAX),
            Err(IntErrorKind::NegOverflow) => Some(i64::MIN),
            Err(_) => None,
        };
        read(self.next_if(|word| read(word).is_some())?)
    }

    /// As [`number`](Self::number), but never below zero, where an overrun clock can be.
    pub fn count(&mut self) -> Option<u64> {
        self.number().map(|number| number.try_into().unwrap_or(0))
    }

    /// The words that come next and are spelt like moves.
    pub fn moves(&mut self) -> Vec<String> {
        self.all_while(|word| super::spelling(word).is_some())
    }

    /// The words before any of `keywords`.
    pub fn until(&mut self, keywords: &[&str]) -> Vec<String> {
        self.all_while(|word| !keywords.iter().any(|it| it.eq_ignore_ascii_case(word)))
    }

    /// All the rest, with the spaces inside it as they are.
    pub fn rest(&self) -> String {
        self.0.trim().into()
    }

    fn all_while(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        core::iter::from_fn(|| self.next_if(&is_wanted).map(String::from)).collect()
    }

    fn next_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let text = self.0.trim_start();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (!word.is_empty() && is_wanted(word)).then(|| {
            self.0 = rest;
            word
        })
    }
}

/// Adds a keyword and its value, if there is a value.
pub fn field(f: &mut Formatter, keyword: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {keyword} {value}"))
}

/// Adds a keyword and its words, if there are any.
pub fn list(f: &mut Formatter, keyword: &str, words: &[String]) -> fmt::Result {
    field(f, keyword, (!words.is_empty()).then(|| words.join(" ")))
}
