//! One value in a board file, read as a number, a word, a pin or a list.

use alloc::{format, string::String, vec, vec::Vec};
use core::{fmt::Display, ops::RangeInclusive};

use adoube_wire::{ChipKind, Pin};
use toml::de::DeValue;

use super::FileError;
use super::error::{either, nearest, plain, shortened};
use super::keys::Words;
use crate::{Length, pin_named, usable_pins};

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    key: &'a str,
    line: usize,
    value: &'a DeValue<'a>,
}

impl<'a> Value<'a> {
    pub(super) fn new(key: &'a str, line: usize, value: &'a DeValue<'a>) -> Self {
        Self { key, line, value }
    }

    pub(super) fn is_section(self) -> bool {
        self.value.is_table()
    }

    pub(super) fn text(self) -> Result<&'a str, FileError> {
        let text = self.value.as_str();
        text.ok_or_else(|| self.cannot_be("put it in quotes"))
    }

    pub(super) fn flag(self) -> Result<bool, FileError> {
        match self.value {
            DeValue::Boolean(flag) => Ok(*flag),
            DeValue::String(word) if plain(word) == "true" => Ok(true),
            DeValue::String(word) if plain(word) == "false" => Ok(false),
            _ => Err(self.cannot_be("use true or false")),
        }
    }

    pub(super) fn word<T: Copy>(self, words: Words<T>) -> Result<T, FileError> {
        let typed = self.value.as_str().unwrap_or_default();
        if let Some(&(_, meaning)) = words.iter().find(|(word, _)| plain(word) == plain(typed)) {
            return Ok(meaning);
        }
        let known = words.iter().map(|&(word, _)| word);
        // Every square is one slip from some corner, which says nothing.
        Err(
            match nearest(typed, known.clone()).filter(|it| it.len() > 2) {
                Some(word) => self.cannot_be(format!("did you mean \"{word}\"?")),
                None => self.cannot_be(format!("use {}", either(known, '"'))),
            },
        )
    }

    pub(super) fn number<T>(self, range: RangeInclusive<T>) -> Result<T, FileError>
    where
        T: TryFrom<u64> + PartialOrd + Display,
    {
        let whole = self.real().filter(|&real| real == real as u64 as f64);
        let number = whole.and_then(|whole| T::try_from(whole as u64).ok());
        number.filter(|it| range.contains(it)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            self.cannot_be(format!("give a whole number from {least} to {most}"))
        })
    }

    /// Millimetres, to the nearest micrometre.
    pub(super) fn micrometres(self, range: RangeInclusive<u32>) -> Result<u32, FileError> {
        let um = self.real().map(|mm| (mm * 1_000.0 + 0.5) as u32);
        um.filter(|um| range.contains(um)).ok_or_else(|| {
            let [least, most] = [range.start(), range.end()].map(|&um| f64::from(um) / 1_000.0);
            self.cannot_be(format!("give a number from {least} to {most}"))
        })
    }

    /// Millimetres, within a range of them.
    pub(super) fn length(self, range_mm: RangeInclusive<f32>) -> Result<Length, FileError> {
        let (least, most) = (range_mm.start(), range_mm.end());
        let mm = self.real().map(|mm| mm as f32);
        let length = mm.filter(|mm| range_mm.contains(mm)).map(Length::from_mm);
        length.ok_or_else(|| self.cannot_be(format!("give a number from {least} to {most}")))
    }

    /// One for x and one for y.
    pub(super) fn pair<T>(
        self,
        read: impl Fn(Self) -> Result<T, FileError>,
    ) -> Result<[T; 2], FileError> {
        self.list(read)?.try_into().map_err(|items: Vec<T>| {
            let cause = format!("`{}` needs 2 values, not {}", self.key, items.len());
            self.error(
                cause,
                "give one for x and one for y, between square brackets",
            )
        })
    }

    pub(super) fn pin(self, chip: ChipKind) -> Result<Pin, FileError> {
        let pin = match self.value {
            DeValue::String(name) => pin_named(chip, name),
            _ => self.number(0..=u8::MAX).ok().map(Pin),
        };
        pin.ok_or_else(|| self.cannot_be(format!("the {} has {}", chip.name(), usable_pins(chip))))
    }

    pub(super) fn pins<const N: usize>(self, chip: ChipKind) -> Result<[Pin; N], FileError> {
        let pins = self.list(|item| item.pin(chip))?;
        pins.try_into().map_err(|pins: Vec<Pin>| {
            let cause = format!("`{}` needs {N} pins, not {}", self.key, pins.len());
            self.error(cause, "list them all, between square brackets")
        })
    }

    /// Reads each item of a list. Anything else is a list of one.
    pub(super) fn list<T>(
        self,
        read: impl Fn(Self) -> Result<T, FileError>,
    ) -> Result<Vec<T>, FileError> {
        let items = match self.value {
            DeValue::Array(items) => items.iter().map(|item| item.get_ref()).collect(),
            value => vec![value],
        };
        let items = items.into_iter().map(|value| Self { value, ..self });
        items.map(read).collect()
    }

    pub(super) fn error(
        self,
        cause: impl Into<String>,
        suggestion: impl Into<String>,
    ) -> FileError {
        FileError::new(self.line, cause, suggestion)
    }

    /// A number, with or without quotes.
    fn real(self) -> Option<f64> {
        match self.value {
            DeValue::Integer(whole) => {
                let whole = i64::from_str_radix(whole.as_str(), whole.radix()).ok()?;
                Some(whole as f64)
            }
            DeValue::Float(real) => real.as_str().parse().ok(),
            DeValue::String(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    fn cannot_be(self, suggestion: impl Into<String>) -> FileError {
        let typed = match self.value {
            DeValue::String(text) => format!("\"{}\"", shortened(text)),
            DeValue::Integer(whole) => shortened(&format!("{whole}")),
            DeValue::Float(real) => shortened(real.as_str()),
            DeValue::Boolean(flag) => format!("{flag}"),
            DeValue::Datetime(_) => "a date".into(),
            DeValue::Array(_) => "a list".into(),
            DeValue::Table(_) => "a section".into(),
        };
        self.error(format!("`{}` cannot be {typed}", self.key), suggestion)
    }
}
