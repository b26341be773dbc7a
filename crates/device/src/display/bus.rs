//! Getting four bits at a time to an HD44780.

use adoube_wire::{DisplayBus, Level};
use arrayvec::ArrayVec;

use super::i2c::I2c;
use crate::Chip;
use crate::pins::{make_output, set};

/// The backpack's outputs, besides the data on the top four.
const RS: u8 = 0b0001;
const ENABLE: u8 = 0b0100;
const BACKLIGHT: u8 = 0b1000;

/// More than the 450 ns that E must stay high, and the 60 ns that RS must lead it by.
const EDGE_US: u32 = 1;

/// What the display needs for anything but clearing, at its slowest clock.
const EXECUTE_US: u32 = 60;

/// One transfer.
#[derive(Clone, Copy, Debug)]
pub(super) enum Word {
    /// The top half of an instruction, for a display that may still be in 8-bit mode.
    Wake(u8),
    Instruction(u8),
    Character(u8),
}

pub(super) fn prepare(bus: DisplayBus, chip: &mut impl Chip) {
    match bus {
        DisplayBus::Direct { rs, enable, data } => {
            for pin in [enable, rs].into_iter().chain(data) {
                make_output(chip, pin, Level::Low);
            }
        }
        DisplayBus::Backpack { sda, scl, .. } => I2c { sda, scl }.prepare(chip),
    }
}

pub(super) fn write(bus: DisplayBus, word: Word, chip: &mut impl Chip) {
    let (Word::Wake(byte) | Word::Instruction(byte) | Word::Character(byte)) = word;
    let is_character = matches!(word, Word::Character(_));
    let halves = [byte & 0xf0, byte << 4];
    let halves = &halves[..if matches!(word, Word::Wake(_)) { 1 } else { 2 }];
    match bus {
        DisplayBus::Direct { rs, enable, data } => {
            set(chip, rs, is_character);
            for half in halves {
                for (pin, bit) in data.into_iter().zip([0x10, 0x20, 0x40, 0x80]) {
                    set(chip, pin, half & bit != 0);
                }
                chip.delay_us(EDGE_US);
                for is_high in [true, false] {
                    set(chip, enable, is_high);
                    chip.delay_us(EDGE_US);
                }
            }
            chip.delay_us(EXECUTE_US);
        }
        DisplayBus::Backpack { sda, scl, address } => {
            let rest = if is_character {
                BACKLIGHT | RS
            } else {
                BACKLIGHT
            };
            // RS settles before E rises, and the data stay until after it has fallen.
            let mut outputs = ArrayVec::<u8, 5>::new();
            outputs.push(rest);
            for half in halves {
                outputs.extend([half | rest | ENABLE, half | rest]);
            }
            I2c { sda, scl }.write(address, &outputs, chip);
        }
    }
}
