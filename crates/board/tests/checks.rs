//! Which layouts are refused, and how a sound one maps squares to LEDs.

use adoube_board::{Board, BoardError, Layout, Lights, Sensing};
use adoube_wire::{Level, Pin, Refusal, Register, Rgb, Scanner};
use shakmaty::Square;

/// Two LEDs a square with a dark one after them, from h8 back to a1.
fn altered(alter: impl FnOnce(&mut Layout)) -> Result<Board, BoardError> {
    let mut layout = Layout {
        sensing: Sensing::Occupancy,
        scanner: Scanner::ShiftRegisters {
            register: Register::Hc165,
            latch: Pin(2),
            clock: Pin(3),
            data: Pin(4),
            closed: Level::Low,
        },
        sensor_squares: Square::ALL,
        lights: Lights {
            data: Pin(5),
            has_colour: true,
            leds_per_square: 2,
            first_leds: Square::ALL.map(|square| 3 * (63 - u8::from(square))),
        },
    };
    alter(&mut layout);
    Board::new(layout)
}

#[test]
fn each_mistake_is_named() {
    let error = |alter: fn(&mut Layout)| altered(alter).unwrap_err();
    assert_eq!(
        error(|it| it.sensing = Sensing::Identity),
        BoardError::WrongScanner
    );
    assert_eq!(
        error(|it| it.scanner = Scanner::TagReader),
        BoardError::WrongScanner
    );
    assert_eq!(
        error(|it| it.sensor_squares[1] = Square::A1),
        BoardError::NoSensor(Square::B1)
    );
    assert_eq!(
        error(|it| it.lights.leds_per_square = 0),
        BoardError::LedsPerSquare(0)
    );
    assert_eq!(
        error(|it| it.lights.leds_per_square = 4),
        BoardError::LedsPerSquare(4)
    );
    assert_eq!(
        error(|it| it.lights.first_leds[0] = 255),
        BoardError::BeyondStrip(Square::A1)
    );
    assert_eq!(
        error(|it| it.lights.first_leds[0] = 1),
        BoardError::SharedLed(Square::A1, Square::H8)
    );
    assert_eq!(
        error(|it| it.lights.data = Pin(3)),
        BoardError::Pins(Refusal::PinUsedTwice(Pin(3)))
    );
}

#[test]
fn a_square_lights_its_own_leds_and_no_others() {
    let dim = Rgb::new(0, 0, 9);
    let mut colours = [Rgb::BLACK; 64];
    colours[Square::G8.to_usize()] = dim;

    for (has_colour, lit) in [(true, dim), (false, Rgb::WHITE)] {
        let board = altered(|it| it.lights.has_colour = has_colour).unwrap();
        let mut expected = vec![Rgb::BLACK; 191];
        expected[3..5].fill(lit);
        assert_eq!(board.strip_colours(&colours), expected);
    }
}
