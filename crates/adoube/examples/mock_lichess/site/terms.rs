//! Time controls and variants, and which of them the Board API allows.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use shakmaty::Color;

use super::Request;

#[derive(Clone, Copy, PartialEq)]
pub enum Time {
    Unlimited,
    Clock { limit_s: u64, increment_s: u64 },
    Days(u64),
}

#[derive(Clone)]
pub struct Terms {
    pub time: Time,
    /// The account's side. Left to chance, it is White.
    pub colour: Option<Color>,
    pub is_rated: bool,
    pub variant: String,
    pub fen: Option<String>,
}

impl Terms {
    pub fn of_a_seek(request: &Request) -> Result<Self, String> {
        let minutes = number(request, "time", 0..=180)?;
        let clock = (minutes.map(|it| 60 * it)).zip(number(request, "increment", 0..=180)?);
        let terms = Self::of(request, clock)?;
        match terms.speed() {
            _ if terms.time == Time::Unlimited => Err("A seek needs a clock or days".into()),
            "bullet" | "blitz" => Err("Invalid time control".into()),
            _ => Ok(terms),
        }
    }

    pub fn of_a_challenge(request: &Request) -> Result<Self, String> {
        let limit_s = number(request, "clock.limit", 0..=10_800)?;
        if limit_s.is_some_and(|s| s % 60 != 0 && ![15, 30, 45, 90].contains(&s)) {
            return Err("Invalid clock.limit".into());
        }
        let clock = limit_s.zip(number(request, "clock.increment", 0..=60)?);
        let terms = Self::of(request, clock)?;
        match terms.suits_a_board() {
            true => Ok(terms),
            false => Err("Invalid time control".into()),
        }
    }

    /// From an order, as in `10+5 black rated`, `3d chess960` or `unlimited fen FEN`.
    pub fn spelt(words: &[&str]) -> Result<Self, String> {
        let (time, more) = words.split_first().ok_or("the time control is missing")?;
        let (more, fen) = match more.iter().position(|&it| it == "fen") {
            Some(at) => (&more[..at], Some(more[at + 1..].join(" "))),
            None => (more, None),
        };
        let number = |text: &str| (text.parse::<u64>()).map_err(|_| format!("{time} is no time"));
        let is_variant = |word: &&&str| !["white", "black", "rated"].contains(word);
        let usual = fen.as_ref().map_or("standard", |_| "fromPosition");
        Ok(Self {
            time: match time.split_once('+') {
                Some((minutes, seconds)) => Time::Clock {
                    limit_s: 60 * number(minutes)?,
                    increment_s: number(seconds)?,
                },
                None if *time == "unlimited" => Time::Unlimited,
                None => Time::Days(number(time.trim_end_matches('d'))?),
            },
            colour: more.iter().find_map(|it| it.parse().ok()),
            is_rated: more.contains(&"rated"),
            variant: more.iter().find(is_variant).unwrap_or(&usual).to_string(),
            fen,
        })
    }

    pub fn speed(&self) -> &'static str {
        match self
            .clock_s()
            .map(|(limit, increment)| limit + 40 * increment)
        {
            None => "correspondence",
            Some(..180) => "bullet",
            Some(..480) => "blitz",
            Some(..1_500) => "rapid",
            Some(_) => "classical",
        }
    }

    /// The limit and the increment.
    pub fn clock_s(&self) -> Option<(u64, u64)> {
        match self.time {
            Time::Clock {
                limit_s,
                increment_s,
            } => Some((limit_s, increment_s)),
            _ => None,
        }
    }

    pub fn suits_a_board(&self) -> bool {
        self.speed() != "bullet"
    }

    pub fn compat(&self) -> Value {
        json!({"bot": false, "board": self.suits_a_board()})
    }

    pub fn variant(&self) -> Value {
        json!({"key": self.variant, "name": self.variant, "short": self.variant})
    }

    pub fn time_control(&self) -> Value {
        match self.time {
            Time::Unlimited => json!({"type": "unlimited"}),
            Time::Days(days) => json!({"type": "correspondence", "daysPerTurn": days}),
            Time::Clock {
                limit_s,
                increment_s,
            } => json!({"type": "clock", "limit": limit_s, "increment": increment_s}),
        }
    }

    fn of(request: &Request, clock: Option<(u64, u64)>) -> Result<Self, String> {
        Ok(Self {
            time: match (clock, number(request, "days", 1..=14)?) {
                (None, None) => Time::Unlimited,
                (None, Some(days @ (1 | 2 | 3 | 5 | 7 | 10 | 14))) => Time::Days(days),
                (_, Some(_)) => return Err("Invalid days".into()),
                (Some((limit_s, increment_s)), None) => Time::Clock {
                    limit_s,
                    increment_s,
                },
            },
            colour: match request.field("color").as_deref() {
                None | Some("random") => None,
                Some(colour) => Some(colour.parse().map_err(|_| "Invalid color")?),
            },
            is_rated: is_set(request, "rated"),
            variant: request.field("variant").unwrap_or("standard".into()),
            fen: request.field("fen"),
        })
    }
}

pub fn is_set(request: &Request, name: &str) -> bool {
    request.field(name).as_deref() == Some("true")
}

pub fn number(
    request: &Request,
    name: &str,
    range: RangeInclusive<u64>,
) -> Result<Option<u64>, String> {
    let read = |text: String| text.parse().ok().filter(|it| range.contains(it));
    let field = request.field(name).map(read);
    (field.map(|it| it.ok_or(format!("Invalid {name}")))).transpose()
}
