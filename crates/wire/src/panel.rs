//! The optional parts beside the squares: switches, buzzer, status light and display.

use core::ops::RangeInclusive;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{Pin, PinList, Switch};

/// The most characters in a row of a display.
pub const MAX_COLUMNS: u8 = 20;

/// The most rows of a display.
pub const MAX_ROWS: u8 = 4;

/// The pitches that a buzzer can be asked for.
pub const BEEP_HZ: RangeInclusive<u16> = 20..=5_000;

/// How the panel is wired. The default has no parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panel {
    /// A latching switch that lets the game start.
    pub ready: Option<Switch>,
    /// A button that asks for a hint.
    pub hint: Option<Switch>,
    /// A button that says yes.
    pub confirm: Option<Switch>,
    /// A button that halts the gantry, without the host's help.
    pub stop: Option<Switch>,
    /// Something that beeps.
    pub buzzer: Option<Buzzer>,
    /// A plain RGB strip.
    pub status: Option<StatusLight>,
    /// An HD44780.
    pub display: Option<Display>,
}

impl Panel {
    /// The switches that it has.
    pub fn switches(&self) -> impl Iterator<Item = Switch> {
        [self.ready, self.hint, self.confirm, self.stop]
            .into_iter()
            .flatten()
    }

    pub(crate) fn list_pins(&self, pins: &mut PinList) {
        pins.extend(self.switches().map(|switch| switch.pin));
        pins.extend(self.buzzer.map(|buzzer| buzzer.pin));
        if let Some(StatusLight { red, green, blue }) = self.status {
            pins.extend([red, green, blue]);
        }
        match self.display.map(|display| display.bus) {
            Some(DisplayBus::Direct { rs, enable, data }) => {
                pins.extend([rs, enable].into_iter().chain(data));
            }
            Some(DisplayBus::Backpack { sda, scl, .. }) => pins.extend([sda, scl]),
            None => {}
        }
    }
}

/// A buzzer, whose pin is low while it is silent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buzzer {
    /// The pin that drives it.
    pub pin: Pin,
    /// Whether it makes its own tone from a steady high. Otherwise it gets a square wave.
    pub active: bool,
}

/// A plain RGB strip behind a ULN2003 or transistors: each colour is on while its pin is high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatusLight {
    /// The pin for red.
    pub red: Pin,
    /// The pin for green.
    pub green: Pin,
    /// The pin for blue.
    pub blue: Pin,
}

/// An HD44780 character display.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Display {
    /// How it is reached.
    pub bus: DisplayBus,
    /// From 1 to [`MAX_COLUMNS`].
    pub columns: u8,
    /// From 1 to [`MAX_ROWS`].
    pub rows: u8,
}

impl Display {
    pub(crate) fn is_in_range(self) -> bool {
        (1..=MAX_COLUMNS).contains(&self.columns)
            && (1..=MAX_ROWS).contains(&self.rows)
            && !matches!(self.bus, DisplayBus::Backpack { address: 128.., .. })
    }
}

/// The wires to a display. It is only written to, four bits at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DisplayBus {
    /// Straight to its pins, with R/W tied to ground.
    Direct {
        /// Register select.
        rs: Pin,
        /// E, whose falling edge takes the data.
        enable: Pin,
        /// D4 to D7.
        data: [Pin; 4],
    },
    /// Through a PCF8574, whose P0 to P7 are RS, R/W, E, the backlight, and D4 to D7.
    Backpack {
        /// The I2C data line, on any pin.
        sda: Pin,
        /// The I2C clock line, on any pin.
        scl: Pin,
        /// Its seven-bit address: mostly 0x27, or 0x3f for a PCF8574A.
        address: u8,
    },
}

/// A sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beep {
    /// Its pitch, within [`BEEP_HZ`].
    pub hz: u16,
    /// Its length.
    pub ms: u16,
}

/// One row of a display.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    /// Which row, from 0 at the top.
    pub row: u8,
    /// The display's own character codes. The chip pads or cuts them to its width.
    pub codes: ArrayVec<u8, { MAX_COLUMNS as usize }>,
}

impl Text {
    /// As much of a line as fits, with `?` for each character that a display may not have.
    pub fn new(row: u8, line: &str) -> Self {
        let code = |character| match character {
            // The usual character set has a yen sign here.
            '\\' => b'?',
            ' '..='}' => character as u8,
            _ => b'?',
        };
        let codes = line.chars().map(code).take(MAX_COLUMNS.into()).collect();
        Self { row, codes }
    }
}
