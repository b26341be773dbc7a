//! How the virtual board is built.

mod gantry;

use adoube_board::{Board, Layout, Lights, Sensing};
use adoube_wire::{ChipKind, Level, MAX_LEDS, Pin, Register, Scanner, Strip};
use shakmaty::Square;

pub use gantry::GantryRig;
use gantry::switch;

const LEDS_PER_SQUARE: u8 = 3;

/// Enough for every LED at full white, so that nothing is dimmed.
const SUPPLY_MA: u16 = 12_000;

/// The choice of parts for a virtual board, and what is wrong with them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rig {
    /// Reed switches behind shift registers, tag readers, or a membrane keypad.
    pub sensing: Sensing,
    /// Whether a sensor chatters for up to 25 ms after each change.
    pub bounce: bool,
    /// Whether the LEDs are only on or off.
    pub one_colour: bool,
    /// Whether it has buttons for a hint, a yes and a stop.
    pub buttons: bool,
    /// The broken sensors. Where a square is listed twice, the later entry counts.
    pub faults: Vec<(Square, SensorFault)>,
    /// What moves the pieces. A [`wired`](crate::VirtualBoard::wired) board has its description's.
    pub gantry: Option<GantryRig>,
    /// The magnet drops its piece in one drag of so many, or never if this is 0.
    pub drop_one_in: u32,
    /// Whether the magnet trips switches even when it has let go, as a lowered permanent one may.
    pub magnet_leaks: bool,
}

/// A way for a sensor to be broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SensorFault {
    /// It feels nothing.
    Dead,
    /// It always feels something. A tag reader repeats its last tag, or else a white pawn's.
    Stuck,
    /// It loses its piece for 30 to 300 ms, about every six seconds.
    Flaky,
}

impl Rig {
    /// The kinds of part in a description, with no flaws.
    pub(crate) fn of(description: &Board) -> Self {
        Self {
            sensing: description.sensing(),
            one_colour: description.led_count() > 0 && !description.has_colour(),
            ..Self::default()
        }
    }

    /// Whether another rig has the same parts on the same pins.
    pub(crate) fn is_wired_like(&self, other: &Self) -> bool {
        let parts = |rig: &Self| {
            let servo = rig.gantry.map(|it| it.servo);
            (rig.sensing, rig.one_colour, rig.buttons, servo)
        };
        parts(self) == parts(other)
    }

    /// The wiring. No part of it is in the order a1 to h8, so a host that skips the map fails.
    pub(crate) fn description(&self) -> Board {
        let scanner = match self.sensing {
            Sensing::Occupancy => Scanner::ShiftRegisters {
                register: Register::Cd4021,
                latch: Pin(2),
                clock: Pin(3),
                data: Pin(4),
                closed: Level::High,
            },
            Sensing::Identity => Scanner::TagReader,
            Sensing::Keys => Scanner::Matrix {
                rows: [2, 3, 4, 5, 6, 7, 8, 9].map(Pin),
                columns: [10, 11, 12, 13, 14, 15, 16, 17].map(Pin),
                closed: Level::Low,
            },
        };
        let mut layout = Layout {
            // Rank by rank, each from the h-file to the a-file.
            sensor_squares: Square::ALL.map(Square::flip_horizontal),
            lights: Some(Lights {
                strips: vec![Strip {
                    data: Pin(22),
                    led_count: MAX_LEDS,
                }],
                has_colour: !self.one_colour,
                leds_per_square: LEDS_PER_SQUARE,
                first_leds: Square::ALL.map(|square| serpentine(square) * LEDS_PER_SQUARE),
                max_current_ma: SUPPLY_MA,
            }),
            ..Layout::new(ChipKind::Virtual, self.sensing, scanner)
        };
        if self.buttons {
            let panel = &mut layout.panel;
            [panel.stop, panel.hint, panel.confirm] = [37, 41, 42].map(|pin| Some(switch(pin)));
        }
        if let Some(gantry) = &self.gantry {
            gantry.fit(&mut layout);
        }
        Board::new(layout).expect("the virtual board's own wiring is sound")
    }
}

/// A square's place on a strip that runs up the a-file, down the b-file, and so on.
fn serpentine(square: Square) -> u8 {
    let (file, rank) = (u8::from(square.file()), u8::from(square.rank()));
    8 * file + if file % 2 == 0 { rank } else { 7 - rank }
}
