//! What can be wrong with a line of a phrase file.

use alloc::string::String;
use alloc::vec::Vec;

/// The most characters in a key and its text together.
pub const MAX_LINE_CHARS: usize = 2_000;
/// The most phrases and forms in a language.
pub const MAX_PHRASES: usize = 10_000;

/// A line that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}, line {line}: {cause}")]
pub struct Problem {
    pub(super) file: String,
    pub(super) line: usize,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("this is neither `key = text` nor a comment that begins with #")]
    NoKey,
    #[error("there is no key {0}")]
    UnknownKey(String),
    #[error("no phrase is the word '{0}', so it cannot have a form")]
    UnknownWord(String),
    #[error("this key is given already in {0}, line {1}")]
    Repeated(String, usize),
    #[error("there is no slot {{{0}}}: this phrase has {known}", known = listed(.1))]
    UnknownSlot(String, Vec<String>),
    #[error("the slot {{{0}}} is missing")]
    MissingSlot(String),
    #[error("the slot {{{0}}} may stand only once")]
    RepeatedSlot(String),
    #[error("no word has the form '{0}', which a line such as `WORD:{0} = text` would give it")]
    UnknownForm(String),
    #[error("a brace has no partner")]
    StrayBrace,
    #[error("it holds a tab or another character that cannot be printed")]
    Unprintable,
    #[error("it is longer than {MAX_LINE_CHARS} characters")]
    TooLong,
    #[error("a language has at most {MAX_PHRASES} phrases, so the rest is not read")]
    TooMany,
}

impl Problem {
    pub(super) fn new(file: &str, line: usize, cause: Cause) -> Self {
        let file = file.into();
        Self { file, line, cause }
    }
}

fn listed(slots: &[String]) -> String {
    match slots {
        [] => "none".into(),
        _ => alloc::format!("{{{}}}", slots.join("}, {")),
    }
}
