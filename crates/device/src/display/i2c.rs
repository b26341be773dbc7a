//! Writing to an I2C part over any two pins, at up to 100 kHz.

use adoube_wire::{Level, Pin};

use crate::pins::{make_output, reads};
use crate::{Chip, Mode};

const HALF_BIT_US: u32 = 5;

/// Two lines that are only ever pulled low or let go.
#[derive(Clone, Copy, Debug)]
pub(super) struct I2c {
    pub(super) sda: Pin,
    pub(super) scl: Pin,
}

impl I2c {
    /// Lets both lines go.
    pub(super) fn prepare(self, chip: &mut impl Chip) {
        for pin in [self.scl, self.sda] {
            hold(chip, pin, true);
        }
        // A part that was acknowledging when the chip restarted still waits for its clock.
        if reads(chip, self.sda, Level::Low) {
            hold(chip, self.scl, false);
            hold(chip, self.scl, true);
        }
    }

    /// Nothing checks the acknowledgements: the board plays on without its display.
    pub(super) fn write(self, address: u8, bytes: &[u8], chip: &mut impl Chip) {
        hold(chip, self.sda, false);
        let mut is_high = false;
        for &byte in [address << 1].iter().chain(bytes) {
            // Eight bits from the top, and then a high one for the part to pull low.
            let mut bits = byte;
            for _ in 0..9 {
                set_line(chip, self.scl, false);
                if is_high != (bits >= 0x80) {
                    is_high = !is_high;
                    set_line(chip, self.sda, is_high);
                }
                chip.delay_us(HALF_BIT_US);
                hold(chip, self.scl, true);
                bits = bits << 1 | 1;
            }
        }
        set_line(chip, self.scl, false);
        hold(chip, self.sda, false);
        hold(chip, self.scl, true);
        hold(chip, self.sda, true);
    }
}

fn hold(chip: &mut impl Chip, pin: Pin, is_high: bool) {
    set_line(chip, pin, is_high);
    chip.delay_us(HALF_BIT_US);
}

fn set_line(chip: &mut impl Chip, pin: Pin, is_high: bool) {
    if is_high {
        chip.set_mode(pin, Mode::PullUp);
    } else {
        make_output(chip, pin, Level::Low);
    }
}
