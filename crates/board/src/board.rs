//! A description that has passed its checks.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use adoube_wire::{Abilities, Config, MAX_LEDS, Refusal, Rgb, SENSOR_COUNT, Scanner, Strip};
use shakmaty::{Bitboard, Square};

use crate::{Layout, Lights, MAX_LEDS_PER_SQUARE, Sensing};

/// What no chip exceeds. The real one's limits are known only once it has described itself.
const BEST_CHIP: Abilities = Abilities {
    pin_count: u8::MAX,
    max_leds: MAX_LEDS,
    reads_tags: true,
};

/// A machine in which every square has its own sensor and its own LEDs, and every pin one job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    layout: Layout,
    led_count: u8,
}

/// Why a [`Layout`] describes no machine that could work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// Identity is asked of switches, or occupancy or keys of tag readers.
    #[error("tag readers tell pieces apart, and switches cannot")]
    WrongScanner,
    /// This square has no sensor, so another has two.
    #[error("{0} has no sensor")]
    NoSensor(Square),
    /// A square has no LED, or too many.
    #[error("a square has from 1 to {MAX_LEDS_PER_SQUARE} LEDs, not {0}")]
    LedsPerSquare(u8),
    /// This square's LEDs are too far along the strip.
    #[error("the LEDs of {0} lie beyond the {MAX_LEDS} that a strip can have")]
    BeyondStrip(Square),
    /// One LED belongs to both of these squares.
    #[error("{0} and {1} share an LED")]
    SharedLed(Square, Square),
    /// No chip would accept the pin map.
    #[error(transparent)]
    Pins(#[from] Refusal),
}

impl Board {
    /// Checks a layout.
    pub fn new(layout: Layout) -> Result<Self, BoardError> {
        if (layout.sensing == Sensing::Identity) != (layout.scanner == Scanner::TagReader) {
            return Err(BoardError::WrongScanner);
        }
        let sensed: Bitboard = layout.sensor_squares.into_iter().collect();
        if let Some(square) = (!sensed).first() {
            return Err(BoardError::NoSensor(square));
        }
        let led_count = measure_strip(&layout.lights)?;
        let board = Self { layout, led_count };
        board.config().check(&BEST_CHIP)?;
        Ok(board)
    }

    /// What the sensors feel.
    pub fn sensing(&self) -> Sensing {
        self.layout.sensing
    }

    /// Whether the LEDs show any colour, and are not just on or off.
    pub fn has_colour(&self) -> bool {
        self.layout.lights.has_colour
    }

    /// The pin map, for the chip.
    pub fn config(&self) -> Config {
        Config {
            scanner: self.layout.scanner,
            strip: Strip {
                data: self.layout.lights.data,
                led_count: self.led_count,
            },
        }
    }

    /// The square of each sensor, in the scanner's order.
    pub fn sensor_squares(&self) -> [Square; SENSOR_COUNT] {
        self.layout.sensor_squares
    }

    /// Where a square's LEDs are on the strip.
    pub fn leds(&self, square: Square) -> Range<usize> {
        leds(&self.layout.lights, square)
    }

    /// The colour of each LED along the strip, given that of each square from a1 to h8.
    ///
    /// One-colour LEDs are fully on for anything but black.
    pub fn strip_colours(&self, colours: &[Rgb; 64]) -> Vec<Rgb> {
        let mut strip = vec![Rgb::BLACK; self.led_count.into()];
        for (square, &colour) in Square::ALL.into_iter().zip(colours) {
            let as_it_is = self.has_colour() || colour == Rgb::BLACK;
            strip[self.leds(square)].fill(if as_it_is { colour } else { Rgb::WHITE });
        }
        strip
    }
}

/// The length of the strip, if every square has LEDs of its own on it.
fn measure_strip(lights: &Lights) -> Result<u8, BoardError> {
    if !(1..=MAX_LEDS_PER_SQUARE).contains(&lights.leds_per_square) {
        return Err(BoardError::LedsPerSquare(lights.leds_per_square));
    }
    let mut owners = [None; MAX_LEDS as usize];
    let mut led_count = 0;
    for (square, first_led) in Square::ALL.into_iter().zip(lights.first_leds) {
        let own = owners
            .get_mut(leds(lights, square))
            .ok_or(BoardError::BeyondStrip(square))?;
        if let Some(&other) = own.iter().flatten().next() {
            return Err(BoardError::SharedLed(other, square));
        }
        own.fill(Some(square));
        led_count = led_count.max(first_led + lights.leds_per_square);
    }
    Ok(led_count)
}

fn leds(lights: &Lights, square: Square) -> Range<usize> {
    let first = usize::from(lights.first_leds[square.to_usize()]);
    first..first + usize::from(lights.leds_per_square)
}
