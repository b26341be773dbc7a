//! What is wrong with a board file, and what might put it right.

use alloc::{format, string::String, vec::Vec};

/// More than any key or word has.
const MAX_LETTERS: usize = 32;

/// The first mistake in a board file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}; {suggestion}")]
pub struct FileError {
    /// Where it is, counting from 1. A missing key is blamed on its section's heading.
    pub line: usize,
    /// What is wrong, as a clause.
    pub cause: String,
    /// What to do about it, as a clause.
    pub suggestion: String,
}

impl FileError {
    pub(super) fn new(
        line: usize,
        cause: impl Into<String>,
        suggestion: impl Into<String>,
    ) -> Self {
        Self {
            line,
            cause: cause.into(),
            suggestion: suggestion.into(),
        }
    }
}

/// `"a", "b" or "c"`.
pub(super) fn either<'a>(words: impl Iterator<Item = &'a str>, quote: char) -> String {
    let words: Vec<_> = words.map(|word| format!("{quote}{word}{quote}")).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// As much of what was typed as suits a one-line message.
pub(super) fn shortened(typed: &str) -> String {
    let letters = typed.chars().take(MAX_LETTERS);
    letters.flat_map(char::escape_debug).collect()
}

/// The known word that `typed` is most likely a slip for.
pub(super) fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let (typed, slips) = (plain(typed), 1 + typed.len() / 5);
    known
        .map(|word| (distance(&typed, &plain(word)), word))
        .filter(|&(distance, word)| {
            let word = plain(word);
            distance <= slips
                || typed.len().min(word.len()) > 2
                    && (word.contains(&typed) || typed.contains(&word))
        })
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}

/// A key or a word without the differences that do not matter: case, hyphens and spaces.
pub(super) fn plain(word: &str) -> String {
    let letters = word.chars().filter(|letter| !"-_ ".contains(*letter));
    letters.map(|letter| letter.to_ascii_lowercase()).collect()
}

/// How many letters must be added, dropped, changed or swapped with a neighbour.
///
/// The crates that do this need `std`.
fn distance(typed: &str, word: &str) -> usize {
    let [typed, word] = [typed, word].map(|it| &it.as_bytes()[..it.len().min(MAX_LETTERS)]);
    let mut costs = [[0; MAX_LETTERS + 1]; MAX_LETTERS + 1];
    for i in 0..=typed.len() {
        for j in 0..=word.len() {
            if i == 0 || j == 0 {
                costs[i][j] = i + j;
                continue;
            }
            let changed = costs[i - 1][j - 1] + usize::from(typed[i - 1] != word[j - 1]);
            costs[i][j] = changed.min(costs[i - 1][j] + 1).min(costs[i][j - 1] + 1);
            if i > 1 && j > 1 && typed[i - 1] == word[j - 2] && typed[i - 2] == word[j - 1] {
                costs[i][j] = costs[i][j].min(costs[i - 2][j - 2] + 1);
            }
        }
    }
    costs[typed.len()][word.len()]
}
