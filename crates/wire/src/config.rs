//! What a chip can do, and what the host tells it is wired to its pins.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::Refusal;

/// A matrix's sixteen lines and the strip.
const MAX_PINS_USED: usize = 17;

/// A chip's description of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Abilities {
    /// Its pins are numbered from 0 to one less than this.
    pub pin_count: u8,
    /// The longest strip that it can drive.
    pub max_leds: u8,
    /// Whether it can use [`Scanner::TagReader`].
    pub reads_tags: bool,
}

/// The pin map. It names no square: which sensor or LED lies where is the host's business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    /// How to read the sensors.
    pub scanner: Scanner,
    /// Where the LEDs are.
    pub strip: Strip,
}

impl Config {
    /// Checks that a chip with these abilities can do as it is asked.
    pub fn check(&self, abilities: &Abilities) -> Result<(), Refusal> {
        let pins = self.pins();
        for (index, &pin) in pins.iter().enumerate() {
            if pin.0 >= abilities.pin_count {
                return Err(Refusal::NoSuchPin(pin));
            }
            if pins[..index].contains(&pin) {
                return Err(Refusal::PinUsedTwice(pin));
            }
        }
        if self.strip.led_count > abilities.max_leds {
            return Err(Refusal::TooManyLeds);
        }
        if self.scanner == Scanner::TagReader && !abilities.reads_tags {
            return Err(Refusal::NoTagReader);
        }
        Ok(())
    }

    /// Every pin that has a job.
    pub fn pins(&self) -> ArrayVec<Pin, MAX_PINS_USED> {
        let mut pins = ArrayVec::new();
        match self.scanner {
            Scanner::ShiftRegisters {
                latch, clock, data, ..
            } => pins.extend([latch, clock, data]),
            Scanner::Matrix { rows, columns, .. } => pins.extend(rows.into_iter().chain(columns)),
            Scanner::TagReader => {}
        }
        pins.push(self.strip.data);
        pins
    }
}

/// How the 64 sensors are wired, and so how they are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scanner {
    /// Eight registers in a chain. Sensors are numbered in the order that their bits come out.
    ShiftRegisters {
        /// Which part they are.
        register: Register,
        /// The pin that makes them load their inputs.
        latch: Pin,
        /// The pin that makes them shift.
        clock: Pin,
        /// The pin that the nearest one's output drives.
        data: Pin,
        /// The level of an input whose switch is closed.
        closed: Level,
    },
    /// A switch at each crossing of eight rows and eight columns, numbered `8 * row + column`.
    Matrix {
        /// The pins that are driven, one at a time.
        rows: [Pin; 8],
        /// The pins that are read.
        columns: [Pin; 8],
        /// The level that a row is driven to, and that a closed switch passes to its column.
        closed: Level,
    },
    /// An antenna under each square, numbered by the firmware's driver.
    TagReader,
}

/// A parallel-in, serial-out shift register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Register {
    /// The CD4021B, which loads while its latch is high.
    Cd4021,
    /// The 74HC165, which loads while its latch is low.
    Hc165,
}

/// A strip of WS2812 LEDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strip {
    /// The pin that drives it.
    pub data: Pin,
    /// Its length.
    pub led_count: u8,
}

/// A pin of the chip, by the number printed beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pin(pub u8);

/// A logic level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    /// Ground.
    Low,
    /// The supply voltage.
    High,
}
