//! How a machine is said to be built.

use adoube_wire::{Pin, SENSOR_COUNT, Scanner};
use shakmaty::Square;

/// The most LEDs under one square.
pub const MAX_LEDS_PER_SQUARE: u8 = 3;

/// The description of a machine, before [`Board::new`](crate::Board::new) has checked it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// What its sensors feel.
    pub sensing: Sensing,
    /// How they are wired to the chip.
    pub scanner: Scanner,
    /// The square of each sensor, in the scanner's order.
    pub sensor_squares: [Square; SENSOR_COUNT],
    /// Its LEDs.
    pub lights: Lights,
}

/// What a board's sensors feel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sensing {
    /// Whether something stands on a square.
    #[default]
    Occupancy,
    /// Which piece stands on a square.
    Identity,
    /// A square being pressed.
    Keys,
}

/// A strip of LEDs that passes under every square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lights {
    /// The pin that drives the strip.
    pub data: Pin,
    /// Whether the LEDs show any colour, and are not just on or off.
    pub has_colour: bool,
    /// How many neighbouring LEDs light each square, from 1 to [`MAX_LEDS_PER_SQUARE`].
    pub leds_per_square: u8,
    /// The first LED of each square, a1 to h8. LEDs that belong to no square stay dark.
    pub first_leds: [u8; 64],
}
