//! The microcontroller's pins, as the parts see them.

use adoube_device::Mode;
use adoube_wire::{Level, Output, Pin};

#[derive(Clone, Copy, Debug)]
struct State {
    mode: Mode,
    set: Level,
    is_cut: bool,
}

/// Every pin that has a number.
#[derive(Debug)]
pub(super) struct Header([State; 256]);

impl Header {
    pub(super) fn new() -> Self {
        Self(
            [State {
                mode: Mode::Floating,
                set: Level::Low,
                is_cut: false,
            }; 256],
        )
    }

    /// The level that a pin holds its part at, if it drives it at all.
    pub(super) fn driven(&self, pin: Pin) -> Option<Level> {
        let state = self.0[usize::from(pin.0)];
        (state.mode == Mode::Output && !state.is_cut).then_some(state.set)
    }

    pub(super) fn is_high(&self, pin: Pin) -> bool {
        self.driven(pin) == Some(Level::High)
    }

    pub(super) fn is_on(&self, output: Output) -> bool {
        self.driven(output.pin) == Some(output.on)
    }

    /// What the chip reads, given the level that a part holds the other end of the wire at.
    pub(super) fn read(&self, pin: Pin, from_outside: Option<Level>) -> Level {
        let state = self.0[usize::from(pin.0)];
        match (state.mode, from_outside) {
            (Mode::Output, _) => state.set,
            (_, Some(level)) if !state.is_cut => level,
            (mode, _) => level(mode == Mode::PullUp),
        }
    }

    pub(super) fn set_mode(&mut self, pin: Pin, mode: Mode) {
        self.0[usize::from(pin.0)].mode = mode;
    }

    pub(super) fn set_level(&mut self, pin: Pin, level: Level) {
        self.0[usize::from(pin.0)].set = level;
    }

    pub(super) fn set_cut(&mut self, pin: Pin, is_cut: bool) {
        self.0[usize::from(pin.0)].is_cut = is_cut;
    }
}

pub(super) fn level(is_high: bool) -> Level {
    if is_high { Level::High } else { Level::Low }
}
