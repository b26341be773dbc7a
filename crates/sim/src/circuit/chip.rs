//! The circuit as the firmware logic sees it.

use std::convert::Infallible;

use adoube_device::{Chip, Mode, Pins, Pulser, TICK_US, TagReader};
use adoube_wire::{Abilities, Level, Pin, Rgb, Scanner, Tag};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorType, InputPin, OutputPin};

use super::Circuit;

/// Bytes that the host has not fetched. Beyond this, the oldest are lost.
const MAX_UNREAD_BYTES: usize = 256 * 1024;

/// How long a WS2812 takes over eight bits.
const STRIP_BYTE_US: u64 = 10;

impl Chip for Circuit {
    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn set_mode(&mut self, pin: Pin, mode: Mode) {
        self.alter(pin, |header| header.set_mode(pin, mode));
    }

    fn write_strip(&mut self, pin: Pin, bytes: &[u8]) {
        if self.abilities.leds_block {
            self.blocked_us = self.blocked_us.max(self.now_us) + STRIP_BYTE_US * bytes.len() as u64;
        }
        let mut first = 0;
        for strip in &self.wiring.strips {
            let numbers = first..first + usize::from(strip.led_count);
            first = numbers.end;
            if strip.data == pin && self.header.driven(pin).is_some() {
                // Each LED keeps the first three bytes that reach it, and passes the rest on.
                let reached = numbers.take_while(|number| !self.dead_leds.contains(number));
                for (number, &[green, red, blue]) in reached.zip(bytes.as_chunks().0) {
                    self.leds[number] = Rgb { red, green, blue };
                }
            }
        }
    }

    fn with_pulser<R>(&mut self, visit: impl FnOnce(&mut Pulser) -> R) -> R {
        visit(&mut self.pulser)
    }

    fn start_timer(&mut self) {
        self.timer_us
            .get_or_insert(self.now_us + u64::from(TICK_US));
    }

    fn tag_reader(&mut self) -> Option<&mut dyn TagReader> {
        (self.wiring.scanner == Scanner::TagReader).then_some(self)
    }

    fn send(&mut self, frame: &[u8]) {
        self.unread.extend(frame);
        let excess = self.unread.len().saturating_sub(MAX_UNREAD_BYTES);
        self.unread.drain(..excess);
    }
}

impl Pins for Circuit {
    fn pin(&mut self, pin: Pin) -> impl InputPin<Error = Infallible> + OutputPin {
        LentPin { circuit: self, pin }
    }
}

impl DelayNs for Circuit {
    /// The models answer at once, so there is nothing to wait for.
    fn delay_ns(&mut self, _ns: u32) {}
}

impl TagReader for Circuit {
    fn read(&mut self, antenna: usize) -> Option<Tag> {
        Tag::from_letter(self.grid.felt[antenna]?.char())
    }
}

struct LentPin<'a> {
    circuit: &'a mut Circuit,
    pin: Pin,
}

impl LentPin<'_> {
    fn set(&mut self, level: Level) -> Result<(), Infallible> {
        let pin = self.pin;
        self.circuit
            .alter(pin, |header| header.set_level(pin, level));
        Ok(())
    }
}

impl ErrorType for LentPin<'_> {
    type Error = Infallible;
}

impl InputPin for LentPin<'_> {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(Circuit::read(self.circuit, self.pin) == Level::High)
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        self.is_high().map(|is_high| !is_high)
    }
}

impl OutputPin for LentPin<'_> {
    fn set_high(&mut self) -> Result<(), Infallible> {
        self.set(Level::High)
    }

    fn set_low(&mut self) -> Result<(), Infallible> {
        self.set(Level::Low)
    }
}
