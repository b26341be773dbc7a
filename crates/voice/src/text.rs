//! Text on its way to a synthesiser.

/// The longest phrase. A whole position takes about 700 characters.
const MAX_CHARS: usize = 4000;

/// A part of a sentence that is this long may end at a comma.
const CLAUSE_BYTES: usize = 40;

/// `text` on one line, without what a synthesiser could take for an order: brackets (phonemes and
/// Apple's commands), SSML's angle brackets, and control characters (espeak-ng's commands).
pub fn plain(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || "[]<>\\".contains(c);
    let words: Vec<_> = text.split(is_gap).filter(|it| !it.is_empty()).collect();
    words.join(" ").chars().take(MAX_CHARS).collect()
}

/// The sentences of plain `text`, and the parts of long ones. The first can sound while the rest
/// are made.
pub fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_pause = |&at: &usize| {
            rest[..at].ends_with(['.', '!', '?', ';'])
                || at >= CLAUSE_BYTES && rest[..at].ends_with([',', ':'])
        };
        let end = rest.match_indices(' ').map(|(at, _)| at).find(is_pause);
        let (clause, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after.trim_start();
        (!clause.is_empty()).then_some(clause)
    })
    .filter(|clause| has_words(clause))
}

/// The first two words of a long sentence, such as "You played", and the rest. Many sentences open
/// alike, so a slow voice can have the opening ready. It never ends on an article.
pub fn opening(text: &str) -> (&str, &str) {
    let first_clause = clauses(text).next().unwrap_or_default();
    match first_clause.split(' ').collect::<Vec<_>>()[..] {
        [first, second, _, _, _, ..] if second.len() > 3 && text.starts_with(first_clause) => {
            let (opening, rest) = text.split_at(first.len() + 1 + second.len());
            (opening, rest.trim_start())
        }
        _ => ("", text),
    }
}

/// Whether there is anything to pronounce.
pub fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_reduced_to_its_words() {
        let marked = "[[rate 900]]\r\n<break/>\u{1}90S\tKönig ";
        assert_eq!(plain(marked), "rate 900 break/ 90S König");
        assert_eq!(plain(&"ä".repeat(9999)).chars().count(), MAX_CHARS);
    }

    #[test]
    fn only_a_long_sentence_has_an_opening() {
        let played = ("Weiß spielt", "Bauer von D2 nach D4.");
        assert_eq!(opening("Weiß spielt Bauer von D2 nach D4."), played);
        for whole in [
            "Put the pawn on D4.",
            "Knight takes D4. Check it now.",
            "?! äää ööö a b c",
        ] {
            assert_eq!(opening(whole), ("", whole));
        }
    }

    #[test]
    fn a_long_sentence_is_parted_at_a_comma() {
        let text =
            "Check! ... Up 1.5, or so. White has a king on e1 and a queen on d1, a rook, more";
        let parts = [
            "Check!",
            "Up 1.5, or so.",
            "White has a king on e1 and a queen on d1,",
            "a rook, more",
        ];
        assert_eq!(clauses(text).collect::<Vec<_>>(), parts);
    }
}
