//! What a chip can do.

use serde::{Deserialize, Serialize};

use crate::{Driver, MAX_LEDS, MAX_SPEED, Motor, PinSet};

/// A chip's description of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Abilities {
    /// Which chip it is.
    pub chip: ChipKind,
    /// The pins that may be given a job.
    pub pins: PinSet,
    /// The most LEDs that it can drive, on all strips together.
    pub max_leds: u8,
    /// Whether showing LEDs blocks its interrupts. If so it is deaf until it has answered, and
    /// refuses to show them while the gantry has work.
    pub leds_block: bool,
    /// Whether it can use [`Scanner::TagReader`](crate::Scanner::TagReader).
    pub reads_tags: bool,
}

impl Abilities {
    /// The Arduino Mega 2560, whose pins 0 and 1 carry the serial link.
    pub const MEGA: Self = Self {
        chip: ChipKind::Mega,
        pins: PinSet::EMPTY.with(2..70),
        max_leds: MAX_LEDS,
        leds_block: true,
        reads_tags: false,
    };

    /// The Raspberry Pi Pico, with the pins that reach its edge.
    pub const PICO: Self = Self {
        chip: ChipKind::Pico,
        pins: PinSet::EMPTY.with(0..23).with(26..29),
        max_leds: MAX_LEDS,
        leds_block: false,
        reads_tags: false,
    };

    /// The virtual board's chip, which can stand in for either.
    pub const VIRTUAL: Self = Self {
        chip: ChipKind::Virtual,
        pins: PinSet::EMPTY.with(0..70),
        max_leds: MAX_LEDS,
        leds_block: false,
        reads_tags: true,
    };
}

/// The chips that there is firmware for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChipKind {
    /// A simulated one.
    Virtual,
    /// The Arduino Mega 2560.
    Mega,
    /// The Raspberry Pi Pico.
    Pico,
}

impl ChipKind {
    /// The most steps a second that it can give these motors and still scan 200 times a second.
    pub fn max_speed(self, motors: &[Motor; 2]) -> u16 {
        let is_four_wire = |motor: &Motor| matches!(motor.driver, Driver::FourWire { .. });
        if self == Self::Mega && motors.iter().any(is_four_wire) {
            3_000
        } else {
            MAX_SPEED
        }
    }

    /// What its owner calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Virtual => "virtual chip",
            Self::Mega => "Arduino Mega 2560",
            Self::Pico => "Raspberry Pi Pico",
        }
    }
}
