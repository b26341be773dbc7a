//! The Mega, as `device` wants to see it.

use core::convert::Infallible;

use adoube_device::{Chip, Mode, Pins, Pulser};
use adoube_wire::{Abilities, Pin};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};

use crate::pins::Line;
use crate::ws2812::Strips;
use crate::{clock, pulses, serial};

/// The main loop's has [`Strips`]. The timer interrupt's has none, and only lends out pins.
pub struct Mega<S> {
    pub strips: S,
}

impl Chip for Mega<Strips> {
    fn abilities(&self) -> Abilities {
        Abilities::MEGA
    }

    fn set_mode(&mut self, pin: Pin, mode: Mode) {
        Line::of(pin).set_mode(mode);
    }

    fn write_strip(&mut self, pin: Pin, bytes: &[u8]) {
        self.strips.send(pin, bytes);
    }

    fn with_pulser<R>(&mut self, visit: impl FnOnce(&mut Pulser) -> R) -> R {
        pulses::with_pulser(visit)
    }

    fn start_timer(&mut self) {
        pulses::start();
    }

    fn send(&mut self, frame: &[u8]) {
        serial::send(frame);
    }
}

impl<S> Pins for Mega<S> {
    #[inline(always)]
    fn pin(&mut self, pin: Pin) -> impl InputPin<Error = Infallible> + OutputPin {
        Line::of(pin)
    }
}

impl<S> DelayNs for Mega<S> {
    fn delay_ns(&mut self, ns: u32) {
        clock::delay_us(ns.div_ceil(1000));
    }

    #[inline(always)]
    fn delay_us(&mut self, us: u32) {
        clock::delay_us(us);
    }
}
