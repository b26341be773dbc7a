//! The command that a mistyped line is closest to.

use alloc::string::String;
use alloc::vec::Vec;

use adoube_words::Words;

use crate::table::ROWS;

/// A name that is shorter than this is near to everything.
const LEAST_LETTERS: usize = 3;

/// The name that `line` begins most nearly with, unless all are far from it.
pub fn name(words: &Words, line: &str) -> Option<&'static str> {
    let names = ROWS.iter().flat_map(|row| row.names(words));
    let near = names.filter_map(|name| {
        let wanted = letters(name);
        let count = name.split([' ', '-']).count();
        let typed = letters(&line.split_whitespace().take(count).collect::<String>());
        let slips = match wanted.starts_with(&typed) {
            true => 1,
            false => slips(&typed, &wanted),
        };
        let is_near = wanted.len().min(typed.len()) >= LEAST_LETTERS && 3 * slips <= wanted.len();
        is_near.then_some((slips, name))
    });
    near.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}

fn letters(text: &str) -> Vec<char> {
    let letters = text.chars().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// How many letters must be added, dropped, changed or swapped with their neighbour.
fn slips(a: &[char], b: &[char]) -> usize {
    let mut before: Vec<usize> = Vec::new();
    let mut last: Vec<_> = (0..=b.len()).collect();
    for i in 0..a.len() {
        let mut row = Vec::from([i + 1]);
        for j in 0..b.len() {
            let changed = last[j] + usize::from(a[i] != b[j]);
            let mut least = changed.min(last[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && (a[i], a[i - 1]) == (b[j - 1], b[j]) {
                least = least.min(before[j - 1] + 1);
            }
            row.push(least);
        }
        before = core::mem::replace(&mut last, row);
    }
    last[b.len()]
}
