//! The words, numbers and times of a control.

use super::ParseError;
use crate::control::{HOUR_MS, MAX_COUNT, MAX_TIME_MS, MINUTE_MS, SECOND_MS};

const UNITS: [(u32, &[&str]); 3] = [
    (HOUR_MS, &["hours", "hour", "hrs", "hr", "h"]),
    (
        MINUTE_MS,
        &["minutes", "minute", "mins", "min", "m", "'", "′"],
    ),
    (
        SECOND_MS,
        &["seconds", "second", "secs", "sec", "s", "\"", "″"],
    ),
];

/// A place in the text. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    whole: &'a str,
    rest: &'a str,
    /// Off where a comma could part two periods.
    pub has_decimal_comma: bool,
}

pub(super) struct Time {
    pub ms: u32,
    /// Whether it was written without a unit.
    pub is_bare: bool,
}

impl<'a> Text<'a> {
    pub fn new(whole: &'a str) -> Self {
        Self {
            whole,
            rest: whole,
            has_decimal_comma: true,
        }
    }

    /// Takes the first of `words` that comes next, in any letter case, unless more letters follow.
    pub fn eat(&mut self, words: &[&str]) -> bool {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let after = words.iter().find_map(|word| {
            let (head, tail) = self.rest.trim_start().split_at_checked(word.len())?;
            let runs_on = head.ends_with(is_letter) && tail.starts_with(is_letter);
            (head.eq_ignore_ascii_case(word) && !runs_on).then_some(tail)
        });
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    pub fn is_at_digit(&self) -> bool {
        starts_with_digit(self.rest.trim_start())
    }

    pub fn finish(&self) -> Result<(), ParseError> {
        match self.rest.trim_start() {
            "" => Ok(()),
            _ => Err(self.unreadable()),
        }
    }

    /// Takes a count and one of `signs`, or nothing.
    pub fn count_before(&mut self, signs: &[&str]) -> Result<Option<u8>, ParseError> {
        let mut ahead = Self {
            rest: self.rest.trim_start(),
            ..*self
        };
        let digits = ahead.digits();
        if digits.is_empty() || !ahead.eat(signs) {
            return Ok(None);
        }
        *self = ahead;
        match digits.parse() {
            Ok(count @ 1..=MAX_COUNT) => Ok(Some(count)),
            _ => Err(ParseError::Count),
        }
    }

    /// Takes `90`, `1.5h`, `1h30m` or `1:30:00`. A bare number counts in `bare_unit_ms`.
    pub fn time(&mut self, bare_unit_ms: u32) -> Result<Time, ParseError> {
        let thousandths = self.number()?;
        let (ms, is_bare) = if self.mark(':') {
            (self.after_hours(thousandths)?, false)
        } else if let Some(unit_ms) = self.unit() {
            (self.with_smaller_units(thousandths, unit_ms)?, false)
        } else {
            (scale(thousandths, bare_unit_ms), true)
        };
        match u32::try_from(ms) {
            Ok(ms @ ..=MAX_TIME_MS) => Ok(Time { ms, is_bare }),
            _ => Err(ParseError::TooLong),
        }
    }

    fn after_hours(&mut self, hours: u64) -> Result<u64, ParseError> {
        let start = *self;
        let minutes = self.number()?;
        if !self.mark(':') {
            return Err(ParseError::OneColon);
        }
        let seconds = self.number()?;
        if minutes.max(seconds) >= 60_000 {
            return Err(start.unreadable());
        }
        Ok(scale(hours, HOUR_MS) + scale(minutes, MINUTE_MS) + seconds)
    }

    fn with_smaller_units(
        &mut self,
        thousandths: u64,
        mut unit_ms: u32,
    ) -> Result<u64, ParseError> {
        let mut ms = scale(thousandths, unit_ms);
        while unit_ms > SECOND_MS && self.is_at_digit() {
            let is_joined = starts_with_digit(self.rest);
            let mut ahead = *self;
            let part = ahead.number()?;
            unit_ms = match (ahead.unit(), is_joined) {
                // 5m 3s is one time, or an increment.
                (Some(SECOND_MS), false) => return Err(ParseError::TwoNumbers),
                (Some(smaller_ms), _) if smaller_ms < unit_ms => smaller_ms,
                (Some(_), _) => return Err(self.unreadable()),
                (None, true) => unit_ms / 60,
                (None, false) if unit_ms == HOUR_MS => return Err(ParseError::TwoNumbers),
                (None, false) => break,
            };
            ms += scale(part, unit_ms);
            *self = ahead;
        }
        Ok(ms)
    }

    /// Takes a decimal number, and gives it in thousandths.
    fn number(&mut self) -> Result<u64, ParseError> {
        self.rest = self.rest.trim_start();
        let start = *self;
        let whole = self.digits();
        let has_comma = self.has_decimal_comma && self.mark(',');
        let fraction = if has_comma || self.mark('.') {
            self.digits()
        } else {
            ""
        };
        if whole.is_empty() && fraction.is_empty() {
            return Err(start.unreadable());
        }
        let whole = whole.trim_start_matches('0');
        if whole.len() > 6 {
            return Err(ParseError::TooLong);
        }
        // 5,3 could be 5+3, and 90,30+30 two periods.
        let is_alone = start.whole.trim().len() == start.rest.len() - self.rest.len();
        if has_comma && !whole.is_empty() && (is_alone || fraction.len() > 1) {
            return Err(ParseError::TwoNumbers);
        }
        let digits = whole.bytes().chain(fraction.bytes().chain(*b"000").take(3));
        Ok(digits.fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')))
    }

    fn unit(&mut self) -> Option<u32> {
        UNITS
            .into_iter()
            .find_map(|(unit_ms, words)| self.eat(words).then_some(unit_ms))
    }

    /// Takes `mark` if a digit follows it directly.
    fn mark(&mut self, mark: char) -> bool {
        let after = self
            .rest
            .strip_prefix(mark)
            .filter(|tail| starts_with_digit(tail));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn digits(&mut self) -> &'a str {
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let digits;
        (digits, self.rest) = self.rest.split_at(length);
        digits
    }

    fn unreadable(&self) -> ParseError {
        ParseError::Unreadable(
            self.whole.chars().count() - self.rest.trim_start().chars().count() + 1,
        )
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn scale(thousandths: u64, unit_ms: u32) -> u64 {
    thousandths * u64::from(unit_ms / 1_000)
}
