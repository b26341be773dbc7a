//! Settings as a file holds them. It may have been edited, so each value is checked.

use core::ops::RangeInclusive;

use adoube_engine::Level;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::Settings;

pub fn rate<'de, D: Deserializer<'de>>(from: D) -> Result<u16, D::Error> {
    within(from, "rate", Settings::RATES)
}

pub fn level<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    let levels = Level::GENTLEST.number()..=Level::STRONGEST.number();
    within(from, "level", levels)
}

fn within<'de, D, T>(from: D, name: &str, range: RangeInclusive<T>) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: TryFrom<i64> + PartialOrd + core::fmt::Display,
{
    let number = T::try_from(i64::deserialize(from)?).ok();
    let (least, most) = (range.start(), range.end());
    (number.filter(|it| range.contains(it)))
        .ok_or_else(|| Error::custom(format_args!("the {name} runs from {least} to {most}")))
}

pub mod style {
    use alloc::string::String;

    use adoube_words::{Style, Words};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(style: &Style, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(style)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Style, D::Error> {
        Style::named(&String::deserialize(from)?).ok_or_else(|| {
            let styles = Words::default().list(Style::ALL);
            Error::custom(format_args!("the styles are {styles}"))
        })
    }
}

pub mod clock {
    use alloc::string::String;

    use adoube_clock::TimeControl;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::settings::control_for_two;

    const NONE: &str = "none";

    pub fn serialize<S: Serializer>(clock: &Option<TimeControl>, to: S) -> Result<S::Ok, S::Error> {
        match clock {
            Some(control) => to.collect_str(control),
            None => to.serialize_str(NONE),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<TimeControl>, D::Error> {
        match String::deserialize(from)? {
            text if text.eq_ignore_ascii_case(NONE) => Ok(None),
            text => control_for_two(&text).map(Some).map_err(Error::custom),
        }
    }
}
