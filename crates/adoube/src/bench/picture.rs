//! Squares as text.

use std::fmt::Display;

use shakmaty::{File, Rank, Square};

/// The board from White's side, with a character for each square.
pub fn grid(mark: impl Fn(Square) -> char) -> String {
    let mut text = String::new();
    for rank in Rank::ALL.into_iter().rev() {
        let marks = File::ALL.map(|file| format!(" {}", mark(Square::from_coords(file, rank))));
        text += &format!("  {rank} {}\n", marks.concat());
    }
    text + "     a b c d e f g h"
}

/// "a1", "a1 and b2" or "a1, b2 and c3".
pub fn listing(items: impl IntoIterator<Item = impl Display>) -> String {
    let names: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
