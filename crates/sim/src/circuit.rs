//! The electronics: a microcontroller, and models of the parts on its pins.

use std::collections::VecDeque;
use std::convert::Infallible;

use adoube_device::{Chip, Mode, TagReader};
use adoube_wire::{Config, Level, Pin, Register, Rgb, SENSOR_COUNT, Scanner, Tag};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorType, InputPin, OutputPin};
use shakmaty::Piece;

/// As many as a Raspberry Pi Pico has.
const PIN_COUNT: u8 = 30;

/// Bytes that the host has not fetched. Beyond this, the oldest are lost.
const MAX_UNREAD_BYTES: usize = 256 * 1024;

/// The parts, as they are soldered. The firmware learns of them only through its pins.
#[derive(Debug)]
pub(crate) struct Circuit {
    wiring: Config,
    /// What each sensor feels, in the scanner's order.
    felt: [Option<Piece>; SENSOR_COUNT],
    modes: [Mode; PIN_COUNT as usize],
    set_high: [bool; PIN_COUNT as usize],
    /// The stages of all eight shift registers. The lowest bit is on the output.
    chain: u64,
    strip: Vec<Rgb>,
    unread: VecDeque<u8>,
}

impl Circuit {
    pub(crate) fn new(wiring: Config) -> Self {
        Self {
            wiring,
            felt: [None; SENSOR_COUNT],
            modes: [Mode::Floating; PIN_COUNT as usize],
            set_high: [false; PIN_COUNT as usize],
            chain: 0,
            strip: vec![Rgb::BLACK; wiring.strip.led_count.into()],
            unread: VecDeque::new(),
        }
    }

    /// Sets what each sensor feels, in the scanner's order.
    pub(crate) fn feel(&mut self, felt: [Option<Piece>; SENSOR_COUNT]) {
        self.felt = felt;
    }

    /// The colour of each LED along the strip.
    pub(crate) fn strip(&self) -> &[Rgb] {
        &self.strip
    }

    /// What the firmware has sent since the last call.
    pub(crate) fn take_bytes(&mut self) -> Vec<u8> {
        self.unread.drain(..).collect()
    }

    /// The level that the microcontroller holds a pin at, if it drives it at all.
    fn driven(&self, pin: Pin) -> Option<Level> {
        let index = usize::from(pin.0);
        (self.modes[index] == Mode::Output).then(|| level(self.set_high[index]))
    }

    fn write(&mut self, pin: Pin, is_high: bool) {
        let was_low = self.driven(pin) == Some(Level::Low);
        self.set_high[usize::from(pin.0)] = is_high;
        let rose = was_low && is_high;

        if let Scanner::ShiftRegisters {
            register,
            latch,
            clock,
            closed,
            ..
        } = self.wiring.scanner
        {
            match (register, self.driven(latch)) {
                (Register::Cd4021, Some(Level::High)) | (Register::Hc165, Some(Level::Low)) => {
                    self.chain = self.felt.iter().rev().fold(0, |chain, piece| {
                        chain << 1 | u64::from(piece.is_some() == (closed == Level::High))
                    });
                }
                (_, Some(_)) if pin == clock && rose => self.chain >>= 1,
                _ => {}
            }
        }
    }

    fn read(&self, pin: Pin) -> Level {
        let from_outside = match self.wiring.scanner {
            Scanner::ShiftRegisters { data, .. } if pin == data => Some(level(self.chain & 1 == 1)),
            Scanner::Matrix {
                rows,
                columns,
                closed,
            } => columns
                .iter()
                .position(|&column| column == pin)
                .filter(|column| {
                    // Each switch has a diode, which passes one level only and prevents ghosts.
                    (0..8).any(|row| {
                        self.felt[8 * row + column].is_some()
                            && self.driven(rows[row]) == Some(closed)
                    })
                })
                .map(|_| closed),
            _ => None,
        };
        let pulled = level(self.modes[usize::from(pin.0)] == Mode::PullUp);
        self.driven(pin).or(from_outside).unwrap_or(pulled)
    }
}

impl Chip for Circuit {
    const PIN_COUNT: u8 = PIN_COUNT;

    fn set_mode(&mut self, pin: Pin, mode: Mode) {
        self.modes[usize::from(pin.0)] = mode;
    }

    fn pin(&mut self, pin: Pin) -> impl InputPin<Error = Infallible> + OutputPin {
        LentPin { circuit: self, pin }
    }

    fn write_strip(&mut self, pin: Pin, bytes: &[u8]) {
        if pin == self.wiring.strip.data && self.driven(pin).is_some() {
            // Each LED keeps the first three bytes that reach it, and passes the rest on.
            for (led, &[green, red, blue]) in self.strip.iter_mut().zip(bytes.as_chunks().0) {
                *led = Rgb { red, green, blue };
            }
        }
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

impl DelayNs for Circuit {
    /// The models answer at once, so there is nothing to wait for.
    fn delay_ns(&mut self, _ns: u32) {}
}

impl TagReader for Circuit {
    fn read(&mut self, antenna: usize) -> Option<Tag> {
        Tag::from_letter(self.felt[antenna]?.char())
    }
}

struct LentPin<'a> {
    circuit: &'a mut Circuit,
    pin: Pin,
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
        self.circuit.write(self.pin, true);
        Ok(())
    }

    fn set_low(&mut self) -> Result<(), Infallible> {
        self.circuit.write(self.pin, false);
        Ok(())
    }
}

fn level(is_high: bool) -> Level {
    if is_high { Level::High } else { Level::Low }
}

#[cfg(test)]
mod tests;
