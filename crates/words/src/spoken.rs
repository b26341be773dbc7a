//! Written text, respelled so that a synthesiser says it right.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use shakmaty::{Color, Square};

use crate::Words;
use crate::language::SPOKEN;

/// Marks that may stand inside a time, a score or the name of a file.
const JOINERS: [char; 7] = [':', '.', ',', '+', '-', '#', '\''];

impl Words {
    /// `text` as a synthesiser should be given it: the last step, and for no reader's eyes.
    ///
    /// It respells squares, files, times such as `4:05`, scores such as `-1.50` and `#3`, and
    /// the words that the language lists as mispronounced. A link is only said to be one.
    pub fn spoken(&self, text: &str) -> String {
        let said = text.split_inclusive(char::is_whitespace).map(|word| {
            match word.starts_with("http://") || word.starts_with("https://") {
                true => format!(
                    "{}.{}",
                    self.text("spoken.link"),
                    &word[word.trim_end().len()..]
                ),
                false => self.spoken_word(word),
            }
        });
        said.collect()
    }

    fn spoken_word(&self, text: &str) -> String {
        let is_in_a_token = |it: char| it.is_alphanumeric() || JOINERS.contains(&it);
        let mut said = String::new();
        for stretch in text.split_inclusive(|it| !is_in_a_token(it)) {
            let token = stretch.trim_end_matches(|it: char| !it.is_alphanumeric() && it != '#');
            said += self.respelled(token).as_deref().unwrap_or(token);
            said += &stretch[token.len()..];
        }
        said
    }

    fn respelled(&self, token: &str) -> Option<String> {
        (self.language().form(token, SPOKEN).map(String::from))
            .or_else(|| self.spoken_squares(token))
            .or_else(|| self.spoken_file(token))
            .or_else(|| self.spoken_time(token))
            .or_else(|| self.spoken_mate(token))
            .or_else(|| self.spoken_score(token))
            .or_else(|| self.spoken_sum(token))
    }

    /// `e4`, `e2e4` or `e2-e4`.
    fn spoken_squares(&self, token: &str) -> Option<String> {
        let (first, rest) = token.split_at_checked(2)?;
        let square = Square::from_ascii(first.to_ascii_lowercase().as_bytes()).ok()?;
        let letter = self.text(&format!("spoken.letter.{}", square.file()));
        let number = self.spoken(&first[1..]);
        let said = self.phrase("spoken.square", &[("letter", &letter), ("number", &number)]);
        match rest.trim_start_matches('-') {
            "" => Some(said),
            second if second.len() == 2 => Some(format!("{said} {}", self.spoken_squares(second)?)),
            _ => None,
        }
    }

    /// `a-file`.
    fn spoken_file(&self, token: &str) -> Option<String> {
        let [file @ b'a'..=b'h', b'-', ..] = token.as_bytes() else {
            return None;
        };
        Some(self.text(&format!("spoken.letter.{}", char::from(*file))) + &token[1..])
    }

    /// `4:05`, `1:30:00` or `0:09.4`, whose tenths are over before they can be said.
    fn spoken_time(&self, token: &str) -> Option<String> {
        let (whole, tenths) = token.split_once('.').unwrap_or((token, "0"));
        number(tenths)?;
        let fields: Vec<_> = whole.split(':').collect();
        if !(2..=3).contains(&fields.len()) || fields[1..].iter().any(|it| it.len() != 2) {
            return None;
        }
        let seconds = fields.into_iter().try_fold(0_u32, |sum, field| {
            sum.checked_mul(60)?.checked_add(number(field)?)
        })?;
        Some(self.duration(seconds.checked_mul(1_000)?))
    }

    /// `#3`, or `#-3` when it is Black who mates.
    fn spoken_mate(&self, token: &str) -> Option<String> {
        let moves = token.strip_prefix('#')?;
        if moves.is_empty() {
            return Some(self.text("spoken.mated"));
        }
        let side = self.side(Color::from_white(!moves.starts_with('-')));
        let moves = number(moves.trim_start_matches('-'))?;
        Some(self.counted("spoken.mate", moves as usize, &[("side", &side)]))
    }

    /// `+0.35` or `-2.00`.
    fn spoken_score(&self, token: &str) -> Option<String> {
        let (whole, fraction) = token.strip_prefix(['+', '-'])?.split_once(['.', ','])?;
        let (whole, _) = (number(whole)?, number(fraction)?);
        let digits: Vec<_> = (fraction.trim_end_matches('0').chars())
            .map(String::from)
            .collect();
        let size = match digits.join(" ") {
            none if none.is_empty() && whole == 0 => return Some(self.text("spoken.level")),
            none if none.is_empty() => format!("{whole}"),
            digits => self.phrase("spoken.decimal", &[("whole", &whole), ("digits", &digits)]),
        };
        let key = match token.starts_with('-') {
            true => "spoken.minus",
            false => "spoken.plus",
        };
        Some(self.phrase(key, &[("number", &size)]))
    }

    /// The time control `5+3`.
    fn spoken_sum(&self, token: &str) -> Option<String> {
        let (base, bonus) = token.split_once('+')?;
        let bonus = self.phrase("spoken.plus", &[("number", &number(bonus)?)]);
        Some(format!("{} {bonus}", number(base)?))
    }
}

/// Digits alone, with no sign.
fn number(digits: &str) -> Option<u32> {
    let is_unsigned = digits.bytes().all(|it| it.is_ascii_digit());
    digits.parse().ok().filter(|_| is_unsigned)
}
