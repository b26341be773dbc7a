//! The lines of a phrase file. The build script reads the built-in languages with this too.

use core::cmp::Ordering;

/// Each line that says something, by its number: a key and its text, or `None` if it has no key.
pub fn lines(file: &str) -> impl Iterator<Item = (usize, Option<(&str, &str)>)> {
    let line_end = if file.contains('\n') { '\n' } else { '\r' };
    let lines = file.trim_start_matches('\u{feff}').split(line_end);
    (1..)
        .zip(lines.map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| {
            let parts = line.split_once('=').filter(|(key, _)| !key.is_empty());
            (number, parts.map(|(key, text)| (key.trim(), text.trim())))
        })
}

/// The order of keys, in which letter case does not count.
pub fn order(a: &str, b: &str) -> Ordering {
    // Every phrase is found through this, and nearly all keys differ first in an ASCII letter.
    let (mut left, mut right) = (a.as_bytes(), b.as_bytes());
    while let ([x, more_left @ ..], [y, more_right @ ..]) = (left, right) {
        if x != y && !(x.is_ascii() && y.is_ascii()) {
            let [a, b] = [a, b].map(|key| key.chars().flat_map(char::to_lowercase));
            return a.cmp(b);
        } else if x != y && !x.eq_ignore_ascii_case(y) {
            return x.to_ascii_lowercase().cmp(&y.to_ascii_lowercase());
        }
        (left, right) = (more_left, more_right);
    }
    left.len().cmp(&right.len())
}
