//! Other people's words, made fit to show and to say.

use alloc::string::String;
use alloc::vec::Vec;

/// The most characters in a name. Lichess allows as many.
pub const MAX_NAME_CHARS: usize = 30;
/// The most characters in a line of chat, likewise.
pub const MAX_CHAT_CHARS: usize = 140;
/// The most of a server's complaint that is passed on.
pub(crate) const MAX_REASON_CHARS: usize = 200;

/// `text` on one line of at most `most` characters, with nothing that could steer a terminal or
/// turn the words around it back to front.
pub fn tidy(text: &str, most: usize) -> String {
    let steers = |it: char| {
        it.is_control()
            || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let words = text.split(|it: char| it.is_whitespace() || steers(it));
    let line = Vec::from_iter(words.filter(|it| !it.is_empty())).join(" ");
    String::from_iter(line.chars().take(most)).trim_end().into()
}

/// Whether `text` could be the id of a game, a room or an account, and so is safe in a path.
pub(crate) fn is_an_id(text: &str) -> bool {
    let is_allowed = |it: u8| it.is_ascii_alphanumeric() || b"_-".contains(&it);
    (1..=64).contains(&text.len()) && text.bytes().all(is_allowed)
}
