//! Colours for a strip of LEDs.

use core::iter;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// The longest strip: three LEDs a square.
pub const MAX_LEDS: u8 = 192;

/// The most runs in one [`Paint`]. A short frame has a better chance on a noisy cable.
pub const MAX_RUNS: usize = 16;

/// A change to the chip's picture of the strip.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paint {
    /// The LEDs that change. All others keep their colour.
    pub runs: ArrayVec<Run, MAX_RUNS>,
    /// Whether the picture is now complete, and goes out to the strip.
    pub show: bool,
}

impl Paint {
    /// The paints that turn one picture of a strip into another; none if they are the same.
    pub fn between(old: &[Rgb], new: &[Rgb]) -> impl Iterator<Item = Self> {
        let mut changes = (0..MAX_LEDS)
            .zip(iter::zip(old, new))
            .filter(|(_, (old, new))| old != new)
            .map(|(led, (_, &colour))| (led, colour))
            .peekable();
        let mut runs = iter::from_fn(move || {
            let (first, colour) = changes.next()?;
            let mut count = 1;
            while changes.next_if_eq(&(first + count, colour)).is_some() {
                count += 1;
            }
            Some(Run {
                first,
                count,
                colour,
            })
        })
        .peekable();
        iter::from_fn(move || {
            runs.peek()?;
            Some(Self {
                runs: runs.by_ref().take(MAX_RUNS).collect(),
                show: runs.peek().is_none(),
            })
        })
    }
}

/// Neighbouring LEDs of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// The first of them, counting from 0 at the chip's end.
    pub first: u8,
    /// How many there are.
    pub count: u8,
    /// Their new colour.
    pub colour: Rgb,
}

/// The colour of an LED.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rgb {
    /// The brightness of its red part.
    pub red: u8,
    /// The brightness of its green part.
    pub green: u8,
    /// The brightness of its blue part.
    pub blue: u8,
}

impl Rgb {
    /// Off.
    pub const BLACK: Self = Self::new(0, 0, 0);
    /// Fully on.
    pub const WHITE: Self = Self::new(255, 255, 255);

    /// The colour with these parts.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self { red, green, blue }
    }
}
