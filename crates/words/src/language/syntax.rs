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
    if a.is_ascii() && b.is_ascii() {
        let [a, b] = [a, b].map(|key| key.bytes().map(|byte| byte.to_ascii_lowercase()));
        return a.cmp(b);
    }
    let [a, b] = [a, b].map(|key| key.chars().flat_map(char::to_lowercase));
    a.cmp(b)
}
