//! Pins, and the simplest things that are wired to them.

use core::ops::{Not, Range};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// The pins of a configuration: at most 16 for sensors, 8 for strips, 14 for the panel and 11 for
/// the gantry.
pub type PinList = ArrayVec<Pin, { 16 + 8 + 14 + 11 }>;

/// A pin of the chip, by the number printed beside it. The Mega's A0 to A15 are 54 to 69.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pin(pub u8);

/// Some of the pins from 0 to 79.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PinSet([u8; 10]);

impl PinSet {
    /// No pins.
    pub const EMPTY: Self = Self([0; 10]);

    /// These pins and those in the range, which must end by 80.
    pub const fn with(mut self, pins: Range<u8>) -> Self {
        let mut pin = pins.start;
        while pin < pins.end {
            self.0[pin as usize / 8] |= 1 << (pin % 8);
            pin += 1;
        }
        self
    }

    /// Whether a pin is one of them.
    pub fn contains(&self, pin: Pin) -> bool {
        let byte = self.0.get(usize::from(pin.0 / 8));
        byte.is_some_and(|byte| (byte >> (pin.0 % 8)) & 1 == 1)
    }

    /// The pins, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Pin> {
        (0..=u8::MAX)
            .map(Pin)
            .filter(move |&pin| self.contains(pin))
    }
}

/// A logic level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    /// Ground.
    Low,
    /// The supply voltage.
    High,
}

impl Not for Level {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Low => Self::High,
            Self::High => Self::Low,
        }
    }
}

/// A button or switch on a pin of its own, which the chip pulls away from the closed level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switch {
    /// The pin that reads it.
    pub pin: Pin,
    /// The level of the pin while it is pressed or on.
    pub closed: Level,
}

/// A pin that turns something on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    /// The pin.
    pub pin: Pin,
    /// The level that turns it on.
    pub on: Level,
}
