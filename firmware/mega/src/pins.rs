//! The pins, by the numbers printed on the board.

use core::convert::Infallible;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use adoube_device::Mode;
use adoube_wire::Pin;
use embedded_hal::digital::{ErrorType, InputPin, OutputPin};

use crate::register::Register;

pub const PIN_COUNT: usize = 70;

// Each port's input register. Its direction and output registers follow.
const A: Register = Register::at(0x20);
const B: Register = Register::at(0x23);
const C: Register = Register::at(0x26);
const D: Register = Register::at(0x29);
const E: Register = Register::at(0x2c);
const F: Register = Register::at(0x2f);
const G: Register = Register::at(0x32);
const H: Register = Register::at(0x100);
const J: Register = Register::at(0x103);
const K: Register = Register::at(0x106);
const L: Register = Register::at(0x109);

/// Each pin's port and bit, ten to a line. A0 is 54.
#[rustfmt::skip]
static LINES: [Line; PIN_COUNT] = Line::all([
    (E, 0), (E, 1), (E, 4), (E, 5), (G, 5), (E, 3), (H, 3), (H, 4), (H, 5), (H, 6),
    (B, 4), (B, 5), (B, 6), (B, 7), (J, 1), (J, 0), (H, 1), (H, 0), (D, 3), (D, 2),
    (D, 1), (D, 0), (A, 0), (A, 1), (A, 2), (A, 3), (A, 4), (A, 5), (A, 6), (A, 7),
    (C, 7), (C, 6), (C, 5), (C, 4), (C, 3), (C, 2), (C, 1), (C, 0), (D, 7), (G, 2),
    (G, 1), (G, 0), (L, 7), (L, 6), (L, 5), (L, 4), (L, 3), (L, 2), (L, 1), (L, 0),
    (B, 3), (B, 2), (B, 1), (B, 0), (F, 0), (F, 1), (F, 2), (F, 3), (F, 4), (F, 5),
    (F, 6), (F, 7), (K, 0), (K, 1), (K, 2), (K, 3), (K, 4), (K, 5), (K, 6), (K, 7),
]);

/// One bit of a port.
pub struct Line {
    input: Register,
    pub mask: u8,
    /// The level last set. An input cannot keep it in the output register, which is its pull-up.
    is_set_high: AtomicBool,
}

impl Line {
    #[inline(always)]
    pub fn of(pin: Pin) -> &'static Self {
        &LINES[usize::from(pin.0)]
    }

    pub fn output(&self) -> Register {
        self.direction().next()
    }

    /// Changes the two registers in the order that never drives the pin to a level not asked for.
    pub fn set_mode(&self, mode: Mode) {
        if mode == Mode::Output {
            let is_high = self.is_set_high.load(Relaxed);
            self.output().set_bits(self.mask, is_high);
            self.direction().set_bits(self.mask, true);
        } else {
            self.direction().set_bits(self.mask, false);
            // This chip has no pull-downs.
            self.output().set_bits(self.mask, mode == Mode::PullUp);
        }
    }

    fn direction(&self) -> Register {
        self.input.next()
    }

    #[inline(always)]
    fn set(&self, is_high: bool) {
        self.is_set_high.store(is_high, Relaxed);
        if self.direction().read() & self.mask != 0 {
            self.output().set_bits(self.mask, is_high);
        }
    }

    const fn all(places: [(Register, u8); PIN_COUNT]) -> [Self; PIN_COUNT] {
        let mut lines = [const { Self::new((A, 0)) }; PIN_COUNT];
        let mut pin = 0;
        while pin < PIN_COUNT {
            lines[pin] = Self::new(places[pin]);
            pin += 1;
        }
        lines
    }

    const fn new((input, bit): (Register, u8)) -> Self {
        Self {
            input,
            mask: 1 << bit,
            is_set_high: AtomicBool::new(false),
        }
    }
}

impl ErrorType for &Line {
    type Error = Infallible;
}

impl InputPin for &Line {
    #[inline(always)]
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.input.read() & self.mask != 0)
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        self.is_high().map(|is_high| !is_high)
    }
}

impl OutputPin for &Line {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.set(true);
        Ok(())
    }
}
