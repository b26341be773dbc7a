//! Short words for what is done to pins.
//!
//! Those in the scan's loop are always inlined, so that a chip can look its pins up only once.

use adoube_wire::{Level, Output, Pin, Switch};
use embedded_hal::digital::{InputPin, OutputPin};

use crate::{Chip, Mode, Pins};

/// Longer than the spikes that a motor's wires put on their neighbours.
const SPIKE_US: u32 = 10;

#[inline(always)]
pub(crate) fn set(pins: &mut impl Pins, pin: Pin, is_high: bool) {
    let Ok(()) = pins.pin(pin).set_state(is_high.into());
}

#[inline(always)]
pub(crate) fn drive(pins: &mut impl Pins, pin: Pin, level: Level) {
    set(pins, pin, level == Level::High);
}

pub(crate) fn turn(pins: &mut impl Pins, output: Output, is_on: bool) {
    set(pins, output.pin, is_on == (output.on == Level::High));
}

#[inline(always)]
pub(crate) fn reads(pins: &mut impl Pins, pin: Pin, level: Level) -> bool {
    let Ok(is_high) = pins.pin(pin).is_high();
    is_high == (level == Level::High)
}

pub(crate) fn is_closed(pins: &mut impl Pins, switch: Switch) -> bool {
    reads(pins, switch.pin, switch.closed)
}

/// For a switch that halts the gantry: it must read closed twice.
pub(crate) fn is_firmly_closed(pins: &mut impl Pins, switch: Switch) -> bool {
    is_closed(pins, switch) && {
        pins.delay_us(SPIKE_US);
        is_closed(pins, switch)
    }
}

/// Sets the level first, so that the pin never shows the other one.
pub(crate) fn make_output(chip: &mut impl Chip, pin: Pin, level: Level) {
    drive(chip, pin, level);
    chip.set_mode(pin, Mode::Output);
}

pub(crate) fn make_input(chip: &mut impl Chip, switch: Switch) {
    chip.set_mode(switch.pin, pull_away_from(switch.closed));
}

pub(crate) fn pull_away_from(level: Level) -> Mode {
    match level {
        Level::Low => Mode::PullUp,
        Level::High => Mode::PullDown,
    }
}
