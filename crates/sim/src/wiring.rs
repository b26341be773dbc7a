//! Wiring that is not as it should be, for `setup` to learn and `doctor` to find.

use adoube_board::Board;
use adoube_wire::Pin;
use fastrand::Rng;

/// Something wrong between the chip and its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WiringFault {
    /// The wire from this pin reaches nothing: a register's data, latch or clock, a row or column
    /// of a matrix, a strip, a button, an end switch, a motor or anything else.
    CutWire(Pin),
    /// This shift register, from 0 at the chip's end, holds its output low. So its own inputs and
    /// those of all behind it read low.
    DeadRegister(u8),
    /// The strip is broken just before the LED of this number. It and the rest of its strip keep
    /// the colours that they had.
    DeadLed(usize),
}

/// The same parts on the same pins, with the sensors and the squares' LEDs in any order.
pub fn scrambled(board: &Board, seed: u64) -> Board {
    let mut rng = Rng::with_seed(seed);
    let mut layout = board.layout().clone();
    rng.shuffle(&mut layout.sensor_squares);
    if let Some(lights) = &mut layout.lights {
        rng.shuffle(&mut lights.first_leds);
    }
    Board::new(layout).expect("squares that change places keep a sensor and LEDs each")
}
