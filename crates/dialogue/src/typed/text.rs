//! Finds names in typed text, however they are capitalised, hyphenated or accented.

use adoube_words::{Language, Words};

/// Letters that a keyboard may lack, and how else they are written, the longest way first.
const RESPELLINGS: [(char, &[&str]); 4] = [
    ('ä', &["ae", "a\u{308}", "a"]),
    ('ö', &["oe", "o\u{308}", "o"]),
    ('ü', &["ue", "u\u{308}", "u"]),
    ('ß', &["ss"]),
];

/// The names that the phrase `key` lists, in the player's language and then in English.
pub fn names(words: &Words, key: &str) -> impl Iterator<Item = &'static str> + use<> {
    let own = words.language().text(key);
    let english = Language::default().text(key).filter(|&it| Some(it) != own);
    own.into_iter().chain(english).flat_map(listed)
}

/// The items of a list with commas.
pub fn listed(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|it| !it.is_empty())
}

/// What follows the longest of `names` that `text` begins with.
pub fn after_any(text: &str, names: impl Iterator<Item: AsRef<str>>) -> Option<&str> {
    (names.filter_map(|name| after(text, name.as_ref()))).min_by_key(|rest| rest.len())
}

/// Whether `text` is `name` and no more.
pub fn is(text: &str, name: &str) -> bool {
    after(text, name) == Some("")
}

/// What follows `name`, if `text` begins with it and its last word ends there.
pub fn after<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let mut rest = text;
    for letter in name.chars().flat_map(char::to_lowercase) {
        rest = match is_a_gap(letter) {
            true => rest.trim_start_matches(is_a_gap),
            false => after_letter(rest, letter)?,
        };
    }
    let runs_on = match name.ends_with(char::is_numeric) {
        true => rest.starts_with(char::is_alphanumeric),
        false => rest.starts_with(char::is_alphabetic),
    };
    (!runs_on).then(|| rest.trim_start_matches(|it: char| it.is_whitespace() || ",:=".contains(it)))
}

/// The first word of `text`, and the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.trim_end_matches(','), rest.trim_start())
}

fn after_letter(text: &str, letter: char) -> Option<&str> {
    if let Some(rest) = text.strip_prefix(|it: char| it.to_lowercase().eq([letter])) {
        return Some(rest);
    }
    let (_, ways) = RESPELLINGS.iter().find(|it| it.0 == letter)?;
    ways.iter().find_map(|way| {
        let (start, rest) = text.split_at_checked(way.len())?;
        start.eq_ignore_ascii_case(way).then_some(rest)
    })
}

fn is_a_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '-' | '\'' | '’')
}
