//! The terms of an online game, as they are typed and as they are said.

use alloc::string::String;

use adoube_online::{Pace, Terms};
use adoube_words::Words;
use shakmaty::Color;

use crate::context::Context;
use crate::table::{Choice, Refusal, Row, increment_text};
use crate::typed::text;

type Wish = fn(&mut Terms);

/// The choices that may stand among the terms, and what each does to them.
const WISHES: [(&str, Wish); 6] = [
    ("white", |it| it.colour = Some(Color::White)),
    ("black", |it| it.colour = Some(Color::Black)),
    ("random", |it| it.colour = None),
    ("rated", |it| it.is_rated = true),
    ("casual", |it| it.is_rated = false),
    ("none", |it| it.pace = Pace::Untimed),
];

/// Such as "15+10 rated black", in any order. Without a time, the next game's clock is meant.
pub fn read_terms(context: &Context, argument: &str) -> Result<Terms, Refusal> {
    let words = context.words;
    let usual = context.settings.next_game.clock.as_ref();
    let mut terms = Terms {
        pace: usual.and_then(Pace::of).unwrap_or_default(),
        ..Terms::default()
    };
    let mut rest = argument;
    while !rest.is_empty() {
        let wish = WISHES.into_iter().find_map(|(word, wish)| {
            Some((wish, text::after_any(rest, Choice::names(words, word))?))
        });
        let chess960 = Row::with_id("chess960").into_iter();
        rest = if let Some((wish, after)) = wish {
            wish(&mut terms);
            after
        } else if let Some(after) = text::after_any(rest, chess960.flat_map(|it| it.names(words))) {
            terms.is_chess960 = true;
            after
        } else {
            let after;
            (terms.pace, after) = read_pace(words, rest)?;
            after
        };
    }
    Ok(terms)
}

/// Such as "15 minutes plus 10 seconds a move, rated, you play Black".
pub fn terms_text(words: &Words, terms: Terms) -> String {
    let pace = match terms.pace {
        Pace::Untimed => words.text("terms.untimed"),
        Pace::Timed {
            base_s,
            increment_s,
        } => {
            let [base_ms, bonus_ms] = [base_s, increment_s].map(|s| s.saturating_mul(1_000));
            increment_text(words, base_ms, bonus_ms)
        }
        Pace::Days(days) => words.counted("terms.days", days.into(), &[]),
    };
    let more = [
        terms.is_rated.then(|| words.text("terms.rated")),
        terms.is_chess960.then(|| words.text("terms.chess960")),
        (terms.colour).map(|side| words.of_side("terms.colour", side)),
    ];
    more.into_iter().flatten().fold(pace, |list, item| {
        words.phrase("list.more", &[("list", &list), ("item", &item)])
    })
}

/// The days or the clock that `wishes` begins with, and the rest.
fn read_pace<'a>(words: &Words, wishes: &'a str) -> Result<(Pace, &'a str), Refusal> {
    let unit = wishes.trim_start_matches(|it: char| it.is_ascii_digit());
    if let Ok(days) = wishes[..wishes.len() - unit.len()].parse()
        && let Some(rest) =
            text::after_any(unit.trim_start(), text::names(words, "terms.day-names"))
    {
        return Ok((Pace::Days(days), rest));
    }
    let (word, rest) = text::first_word(wishes);
    match word.parse() {
        Ok(control) => match Pace::of(&control) {
            Some(pace) => Ok((pace, rest)),
            None => Err(Refusal::Because(words.text("objection.not-fischer"))),
        },
        Err(why) if word.starts_with(char::is_numeric) => Err(Refusal::Because(
            words.phrase("typed.bad-clock", &[("why", &why)]),
        )),
        Err(_) => Err(Refusal::Misread),
    }
}
