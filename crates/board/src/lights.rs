//! The LEDs under the squares, and the current that they draw.

use alloc::vec::Vec;
use core::ops::Range;

use adoube_wire::{Rgb, Strip};
use shakmaty::Square;

/// The most LEDs under one square.
pub const MAX_LEDS_PER_SQUARE: u8 = 3;

/// A current that leaves a USB port enough for the chip.
pub const USB_CURRENT_MA: u16 = 400;

/// What a WS2812B draws when it is dark.
const IDLE_MA: u32 = 1;

/// What each of its three colours adds at full brightness.
const COLOUR_MA: u32 = 20;

/// Strips of WS2812 LEDs that between them pass under every square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lights {
    /// From one to eight strips. The numbers of the LEDs run on from one to the next.
    pub strips: Vec<Strip>,
    /// Whether the LEDs show any colour, and are not just on or off.
    pub has_colour: bool,
    /// How many neighbouring LEDs light each square, from 1 to [`MAX_LEDS_PER_SQUARE`].
    pub leds_per_square: u8,
    /// The first LED of each square, a1 to h8. LEDs that belong to no square stay dark.
    pub first_leds: [u8; 64],
    /// The most that all of them together may draw.
    pub max_current_ma: u16,
}

impl Lights {
    /// How many LEDs there are on all the strips.
    pub fn led_count(&self) -> usize {
        let lengths = self.strips.iter().map(|strip| usize::from(strip.led_count));
        lengths.sum()
    }

    pub(crate) fn leds(&self, square: Square) -> Range<usize> {
        let first = usize::from(self.first_leds[square.to_usize()]);
        first..first + usize::from(self.leds_per_square)
    }

    /// Dims every LED alike, so that the colours keep their meaning.
    pub(crate) fn limit_current(&self, leds: &mut [Rgb]) {
        let idle_ma = leds.len() as u32 * IDLE_MA;
        let allowed = u32::from(self.max_current_ma).saturating_sub(idle_ma) * 255 / COLOUR_MA;
        let parts = leds.iter().flat_map(|led| [led.red, led.green, led.blue]);
        let wanted: u32 = parts.map(u32::from).sum();
        if wanted > allowed {
            let dim = |part: u8| (u32::from(part) * allowed / wanted) as u8;
            for led in leds {
                *led = Rgb::new(dim(led.red), dim(led.green), dim(led.blue));
            }
        }
    }
}
