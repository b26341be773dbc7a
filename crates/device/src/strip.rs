//! The picture on the LED strip.

use core::ops::Range;

use adoube_wire::{MAX_LEDS, Paint, Refusal, Rgb, Run, Strip};

use crate::{Chip, Mode};

/// The colour of every LED, kept in the order that a WS2812 takes it: green, red, blue.
#[derive(Debug)]
pub(crate) struct Picture([[u8; 3]; MAX_LEDS as usize]);

impl Default for Picture {
    fn default() -> Self {
        Self([[0; 3]; MAX_LEDS as usize])
    }
}

impl Picture {
    /// Sets up the pin of a strip of at most [`MAX_LEDS`], and puts its LEDs out.
    pub(crate) fn prepare(&mut self, strip: Strip, chip: &mut impl Chip) {
        chip.set_mode(strip.data, Mode::Output);
        self.0.fill([0; 3]);
        self.show(strip, chip);
    }

    /// Paints all of the runs, or none.
    pub(crate) fn paint(
        &mut self,
        paint: &Paint,
        strip: Strip,
        chip: &mut impl Chip,
    ) -> Result<(), Refusal> {
        let led_count = usize::from(strip.led_count);
        if paint.runs.iter().any(|run| leds(run).end > led_count) {
            return Err(Refusal::TooManyLeds);
        }
        for run in &paint.runs {
            let Rgb { red, green, blue } = run.colour;
            self.0[leds(run)].fill([green, red, blue]);
        }
        if paint.show {
            self.show(strip, chip);
        }
        Ok(())
    }

    fn show(&self, strip: Strip, chip: &mut impl Chip) {
        chip.write_strip(strip.data, self.0[..strip.led_count.into()].as_flattened());
    }
}

fn leds(run: &Run) -> Range<usize> {
    let first = usize::from(run.first);
    first..first + usize::from(run.count)
}
