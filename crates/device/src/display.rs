//! An HD44780, written one character at a time so that it never holds up a scan.

mod bus;
mod i2c;

use adoube_wire::{Display, MAX_COLUMNS, MAX_ROWS, Refusal, Text};
use bus::Word;

use crate::Chip;

/// The display needs 40 ms once it has power, which may have come just now.
const POWER_UP_MS: u32 = 60;

/// The slowest step of starting takes 4.1 ms, and the time that we are given may be stale.
const START_STEP_MS: u32 = 15;

/// Reaches 4-bit mode from any state, even from half-way through a byte.
const START: [Word; 9] = [
    Word::Wake(0x30),
    Word::Wake(0x30),
    Word::Wake(0x30),
    Word::Wake(0x20),
    Word::Instruction(0x28), // two lines of memory
    Word::Instruction(0x08), // off
    Word::Instruction(0x01), // clear
    Word::Instruction(0x06), // left to right
    Word::Instruction(0x0c), // on, with no cursor
];

const SET_ADDRESS: u8 = 0x80;
const SECOND_LINE: u8 = 0x40;

/// The text that should be showing, and how far the display is behind.
#[derive(Debug)]
pub(crate) struct Screen {
    wiring: Display,
    rows: [Row; MAX_ROWS as usize],
    stage: Stage,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    codes: [u8; MAX_COLUMNS as usize],
    is_stale: bool,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Starting { step: usize, since_ms: u32 },
    Ready,
    Writing { row: u8, column: u8 },
}

impl Screen {
    pub(crate) fn new(now_ms: u32, wiring: Display, chip: &mut impl Chip) -> Self {
        bus::prepare(wiring.bus, chip);
        let blank = Row {
            codes: [b' '; _],
            is_stale: false,
        };
        Self {
            wiring,
            rows: [blank; _],
            stage: Stage::Starting {
                step: 0,
                since_ms: now_ms,
            },
        }
    }

    pub(crate) fn set(&mut self, text: &Text) -> Result<(), Refusal> {
        if text.row >= self.wiring.rows {
            return Err(Refusal::OutOfRange);
        }
        let row = &mut self.rows[usize::from(text.row)];
        row.codes.fill(b' ');
        row.codes[..text.codes.len()].copy_from_slice(&text.codes);
        row.is_stale = true;
        Ok(())
    }

    pub(crate) fn is_up_to_date(&self) -> bool {
        matches!(self.stage, Stage::Ready) && !self.rows.iter().any(|row| row.is_stale)
    }

    /// Sends at most one byte.
    pub(crate) fn write_a_little(&mut self, now_ms: u32, chip: &mut impl Chip) {
        if let Some(word) = self.next_word(now_ms) {
            bus::write(self.wiring.bus, word, chip);
        }
    }

    fn next_word(&mut self, now_ms: u32) -> Option<Word> {
        match self.stage {
            Stage::Starting { step, since_ms } => {
                let wait_ms = if step == 0 {
                    POWER_UP_MS
                } else {
                    START_STEP_MS
                };
                if now_ms.wrapping_sub(since_ms) < wait_ms {
                    return None;
                }
                self.stage = match step + 1 {
                    step if step < START.len() => Stage::Starting {
                        step,
                        since_ms: now_ms,
                    },
                    _ => Stage::Ready,
                };
                Some(START[step])
            }
            Stage::Ready => {
                let (row, stale) = (0..).zip(&mut self.rows).find(|(_, row)| row.is_stale)?;
                stale.is_stale = false;
                self.stage = Stage::Writing { row, column: 0 };
                // The third and fourth rows are the ends of the first and second lines.
                let address = row % 2 * SECOND_LINE + row / 2 * self.wiring.columns;
                Some(Word::Instruction(SET_ADDRESS | address))
            }
            Stage::Writing { row, column } => {
                self.stage = match column + 1 {
                    column if column < self.wiring.columns => Stage::Writing { row, column },
                    _ => Stage::Ready,
                };
                Some(Word::Character(
                    self.rows[usize::from(row)].codes[usize::from(column)],
                ))
            }
        }
    }
}
