//! One beep.

use adoube_wire::{Beep, Buzzer};

use super::{TICK_US, TICKS_PER_SECOND};
use crate::Pins;
use crate::pins::set;

/// A square wave whose edges fall on the nearest ticks, so that its pitch is right on average.
#[derive(Debug)]
pub(crate) struct Tone {
    buzzer: Buzzer,
    edges_per_second: u16,
    /// The time since the last edge, in [`TICKS_PER_SECOND`] to the edge.
    phase: u16,
    is_high: bool,
    ticks_left: u32,
}

impl Tone {
    const EDGE: u16 = TICKS_PER_SECOND as u16;

    /// Takes a pitch within the wire's limits.
    pub(crate) fn new(buzzer: Buzzer, beep: Beep) -> Self {
        Self {
            buzzer,
            edges_per_second: 2 * beep.hz,
            phase: 0,
            is_high: true,
            // The last tick only silences it.
            ticks_left: u32::from(beep.ms) * u32::from(1_000 / TICK_US) + 1,
        }
    }

    /// Whether another tick is needed.
    pub(super) fn tick(&mut self, pins: &mut impl Pins) -> bool {
        if self.ticks_left == 0 {
            return false;
        }
        self.ticks_left -= 1;
        let is_sounding = self.ticks_left > 0;
        set(
            pins,
            self.buzzer.pin,
            is_sounding && (self.is_high || self.buzzer.active),
        );
        self.phase += self.edges_per_second;
        if self.phase >= Self::EDGE {
            self.phase -= Self::EDGE;
            self.is_high = !self.is_high;
        }
        is_sounding
    }
}
