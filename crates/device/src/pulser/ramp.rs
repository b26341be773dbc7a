//! When the next step is due.

use super::TICKS_PER_SECOND;

/// One step a second as a rate, which counts in 2⁻³² steps a tick.
const RATE_UNIT: u32 = u32::MAX / TICKS_PER_SECOND;

/// What a rate gains each tick at one step a second per second.
const GAIN_UNIT: u32 = RATE_UNIT.div_ceil(TICKS_PER_SECOND);

/// A speed that rises evenly, holds, and falls over as many steps as it took to rise.
///
/// Each tick adds the rate to a fraction of a step, and a step is due when that overflows.
#[derive(Debug)]
pub(crate) struct Ramp {
    fraction: u32,
    rate: u32,
    lowest_rate: u32,
    highest_rate: u32,
    gain: u32,
    rising_steps: u32,
}

impl Ramp {
    /// Takes a speed and an acceleration within the wire's limits.
    pub(crate) fn new(speed: u16, acceleration: u32) -> Self {
        // About the speed that the first step reaches anyway. Below it the last one would crawl.
        // `isqrt` would cost an AVR half a KiB of RAM for its table.
        let mut lowest: u16 = 1;
        while u32::from(lowest).pow(2) < acceleration {
            lowest *= 2;
        }
        Self {
            highest_rate: u32::from(speed) * RATE_UNIT,
            gain: acceleration * GAIN_UNIT,
            ..Self::steady(lowest.min(speed))
        }
    }

    pub(crate) fn steady(speed: u16) -> Self {
        let rate = u32::from(speed) * RATE_UNIT;
        Self {
            fraction: 0,
            rate,
            lowest_rate: rate,
            highest_rate: rate,
            gain: 0,
            rising_steps: 0,
        }
    }

    /// Whether this tick has a step.
    pub(super) fn tick(&mut self, steps_left: u32) -> bool {
        let mut is_rising = false;
        if steps_left <= self.rising_steps {
            self.rate = self.rate.saturating_sub(self.gain).max(self.lowest_rate);
        } else if self.rate < self.highest_rate {
            self.rate = (self.rate + self.gain).min(self.highest_rate);
            is_rising = true;
        }
        let is_due;
        (self.fraction, is_due) = self.fraction.overflowing_add(self.rate);
        if is_due && is_rising {
            self.rising_steps += 1;
        }
        is_due
    }
}
