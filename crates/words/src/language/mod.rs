//! A language: a table of phrases, with English behind it.

mod load;
mod problem;
mod syntax;
pub(crate) mod template;

use alloc::format;
use core::fmt;

pub(crate) use self::load::SPOKEN;
pub use self::problem::Problem;

/// Keys and their texts, in [`syntax::order`].
type Table = [(&'static str, &'static str)];

include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// The phrases of one language. English is the default, and stands in for a missing phrase.
///
/// It is only a handle, so a clone costs nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Language {
    code: &'static str,
    table: &'static Table,
}

impl Language {
    /// The languages that are compiled in.
    pub fn all_built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().map(|&(code, table)| Self { code, table })
    }

    /// The compiled-in language with a code such as `de`.
    pub fn built_in(code: &str) -> Option<Self> {
        Self::all_built_in().find(|it| it.code.eq_ignore_ascii_case(code))
    }

    /// The names and texts of the English phrase files, for a translator to start from.
    pub fn english_files() -> &'static [(&'static str, &'static str)] {
        FILES
    }

    /// Such as `de`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// What the language calls itself, such as "Deutsch".
    pub fn name(&self) -> &'static str {
        self.own("language.name").unwrap_or(self.code)
    }

    /// The keys that begin with `prefix`, each with its text as written, slots and all.
    pub fn phrases_under(
        &self,
        prefix: &str,
    ) -> impl Iterator<Item = (&'static str, &'static str)> {
        EN.iter()
            .filter(move |(key, _)| key.starts_with(prefix) && !key.contains(':'))
            .map(|&(key, english)| (key, self.own(key).unwrap_or(english)))
    }

    /// The text of `key` as written, slots and all.
    pub fn text(&self, key: &str) -> Option<&'static str> {
        self.own(key).or_else(|| look_up(EN, key))
    }

    /// Such as "den Bauern", which is the form `den` of "Bauer".
    pub(crate) fn form(&self, word: &str, form: &str) -> Option<&'static str> {
        self.own(&format!("{word}:{form}"))
    }

    fn own(&self, key: &str) -> Option<&'static str> {
        look_up(self.table, key)
    }
}

impl Default for Language {
    fn default() -> Self {
        Self {
            code: "en",
            table: EN,
        }
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Language").field(&self.code).finish()
    }
}

fn look_up(table: &Table, key: &str) -> Option<&'static str> {
    let index = table.binary_search_by(|(other, _)| syntax::order(other, key));
    Some(table[index.ok()?].1)
}
