//! The picture on the LED strips.

use core::ops::Range;

use adoube_wire::{Level, MAX_LEDS, Refusal, Rgb, Run, Strip};

use crate::Chip;
use crate::pins::make_output;

/// How long a strip's pin must be low for the next frame to start at its first LED.
const LATCH_US: u32 = 300;

/// The colour of every LED, kept in the order that a WS2812 takes it: green, red, blue.
#[derive(Debug)]
pub(crate) struct Picture([[u8; 3]; MAX_LEDS as usize]);

impl Picture {
    pub(crate) const BLACK: Self = Self([[0; 3]; MAX_LEDS as usize]);

    /// Sets up the pins of strips with at most [`MAX_LEDS`] in all, and puts them out.
    pub(crate) fn prepare(&mut self, strips: &[Strip], chip: &mut impl Chip) {
        for strip in strips {
            make_output(chip, strip.data, Level::Low);
        }
        // A pin that floated until now may have passed noise for data.
        chip.delay_us(LATCH_US);
        self.0.fill([0; 3]);
        self.show(strips, chip);
    }

    /// Paints all of the runs, or none.
    pub(crate) fn paint(&mut self, runs: &[Run], led_count: usize) -> Result<(), Refusal> {
        if runs.iter().any(|run| leds(run).end > led_count) {
            return Err(Refusal::TooManyLeds);
        }
        for run in runs {
            let Rgb { red, green, blue } = run.colour;
            self.0[leds(run)].fill([green, red, blue]);
        }
        Ok(())
    }

    pub(crate) fn show(&self, strips: &[Strip], chip: &mut impl Chip) {
        let mut rest = self.0.as_slice();
        for strip in strips.iter().filter(|strip| strip.led_count > 0) {
            let leds;
            (leds, rest) = rest.split_at(strip.led_count.into());
            chip.write_strip(strip.data, leds.as_flattened());
        }
    }
}

fn leds(run: &Run) -> Range<usize> {
    let first = usize::from(run.first);
    first..first + usize::from(run.count)
}
