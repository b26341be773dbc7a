//! Settings.

use alloc::string::String;
use alloc::vec::Vec;

use crate::Settings;
use crate::context::Context;
use crate::intent::Intent;
use crate::settings::Change;
use crate::table::{Choice, Form, Refusal, Row};

/// The values of a setting that is on or off.
pub const SWITCH: &[(&str, bool)] = &[("on", true), ("off", false)];
/// What "faster" and "slower" change the rate by, in words a minute.
const RATE_STEP: u16 = 25;

/// A setting with a few values, each with its word.
pub struct OneOf<T: 'static>(pub fn(T) -> Change, pub &'static [(&'static str, T)]);

/// The language.
pub struct Languages;

/// How fast the voice speaks.
pub struct Rate;

impl<T: Copy + Sync> Form for OneOf<T> {
    fn choices(&self, row: &'static Row, context: &Context) -> Vec<Choice> {
        let choice = |&(word, value)| {
            Choice::worded(context.words, word, Intent::Set(row, self.0(value))).marked(context)
        };
        self.1.iter().map(choice).collect()
    }
}

impl Form for Languages {
    fn choices(&self, row: &'static Row, context: &Context) -> Vec<Choice> {
        let choices = context.languages.iter().map(|language| {
            let intent = Intent::Set(row, Change::Language(language.code()));
            Choice {
                is_chosen: language.code() == context.words.language().code(),
                ..Choice::new(language.code(), language.name(), intent)
            }
        });
        choices.collect()
    }
}

impl Form for Rate {
    fn choices(&self, row: &'static Row, context: &Context) -> Vec<Choice> {
        let now = context.settings.rate;
        let rates = [
            ("faster", now.saturating_add(RATE_STEP)),
            ("slower", now.saturating_sub(RATE_STEP)),
            ("normal", Settings::USUAL_RATE),
        ];
        let choices = rates.map(|(word, rate)| {
            let rate = rate.clamp(*Settings::RATES.start(), *Settings::RATES.end());
            Choice::worded(context.words, word, Intent::Set(row, Change::Rate(rate)))
        });
        choices.into()
    }

    fn read(
        &self,
        row: &'static Row,
        context: &Context,
        argument: &str,
    ) -> Result<Intent, Refusal> {
        let rate = number_within(context, argument, Settings::RATES)?;
        Ok(Intent::Set(row, Change::Rate(rate)))
    }

    fn value(&self, context: &Context) -> Option<String> {
        Some((context.words).phrase("set.rate", &[("rate", &context.settings.rate)]))
    }
}

impl Choice {
    /// The same, marked as chosen if it would leave the settings as they are.
    pub(super) fn marked(mut self, context: &Context) -> Self {
        self.is_chosen = matches!(&self.intent, Intent::Set(_, it) if context.settings.has(it));
        self
    }
}

/// The number that `argument` is. One beyond `range` is refused with its limits.
pub(super) fn number_within(
    context: &Context,
    argument: &str,
    range: core::ops::RangeInclusive<u16>,
) -> Result<u16, Refusal> {
    if !(argument.trim_start_matches('-').bytes()).all(|it| it.is_ascii_digit()) {
        return Err(Refusal::Misread);
    }
    let number = argument.parse().ok().filter(|it| range.contains(it));
    number.ok_or_else(|| {
        let limits = [("least", range.start() as _), ("most", range.end() as _)];
        Refusal::Because(context.words.phrase("typed.out-of-range", &limits))
    })
}
