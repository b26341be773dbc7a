//! The result of one scan, packed for the cable.

use serde::{Deserialize, Serialize};

/// How many sensors a board has. [`Scanner`](crate::Scanner) says how they are numbered.
pub const SENSOR_COUNT: usize = 64;

/// What all the sensors feel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sensors {
    /// From reed switches, Hall switches or keys.
    Switches(Switches),
    /// From tag readers.
    Tags(Tags),
}

/// Which switches are closed: a bit each, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switches([u8; SENSOR_COUNT / 8]);

impl Switches {
    /// Asks whether each switch is closed, once and in order.
    pub fn from_fn(mut is_closed: impl FnMut(usize) -> bool) -> Self {
        let mut bytes = [0; SENSOR_COUNT / 8];
        let mut sensor = 0;
        for byte in &mut bytes {
            // An AVR shifts by one place at a time, so the bits are fed in from the top.
            for _ in 0..8u8 {
                *byte = *byte >> 1 | if is_closed(sensor) { 0x80 } else { 0 };
                sensor += 1;
            }
        }
        Self(bytes)
    }

    /// Whether each switch is closed, in order.
    pub fn iter(&self) -> impl Iterator<Item = bool> {
        (0..SENSOR_COUNT).map(|sensor| (self.0[sensor / 8] >> (sensor % 8)) & 1 == 1)
    }
}

/// The tag over each antenna: four bits each, lowest first, and 0 for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tags([u8; SENSOR_COUNT / 2]);

impl Tags {
    /// Asks for the tag over each antenna, once and in order.
    pub fn from_fn(mut tag: impl FnMut(usize) -> Option<Tag>) -> Self {
        let mut bytes = [0; SENSOR_COUNT / 2];
        for sensor in 0..SENSOR_COUNT {
            let code = tag(sensor).map_or(0, |tag| tag.0);
            bytes[sensor / 2] |= code << (sensor % 2 * 4);
        }
        Self(bytes)
    }

    /// The tag over each antenna, in order. A code that names no piece counts as no tag.
    pub fn iter(&self) -> impl Iterator<Item = Option<Tag>> {
        (0..SENSOR_COUNT).map(|sensor| {
            let code = (self.0[sensor / 2] >> (sensor % 2 * 4)) & 0xf;
            (1..=Tag::LETTERS.len())
                .contains(&code.into())
                .then_some(Tag(code))
        })
    }
}

/// The kind of piece that a tag names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(u8);

impl Tag {
    /// In the order of their codes, from 1.
    const LETTERS: &[u8] = b"PNBRQKpnbrqk";

    /// The tag of the piece that has this letter in a FEN.
    pub fn from_letter(letter: char) -> Option<Self> {
        (1..)
            .zip(Self::LETTERS)
            .find(|&(_, &known)| char::from(known) == letter)
            .map(|(code, _)| Self(code))
    }

    /// The piece's letter in a FEN.
    pub fn letter(self) -> char {
        Self::LETTERS[usize::from(self.0 - 1)].into()
    }
}
