//! The machines that are put to the test.

use adoube_board::{Board, Layout, Preset};
use adoube_sense::Reading;
use adoube_sim::{Rig, Sensing};
use adoube_wire::{Driver, Kinematics, Level, Magnet, Output, Pin, Switch};
use shakmaty::{Bitboard, Square};

pub const SENSINGS: [Sensing; 3] = [Sensing::Occupancy, Sensing::Identity, Sensing::Keys];

pub fn rig(sensing: Sensing, bounce: bool) -> Rig {
    Rig {
        sensing,
        bounce,
        ..Rig::default()
    }
}

pub fn preset(name: &str) -> Board {
    Board::parse(Preset::named(name).unwrap().text).unwrap()
}

pub fn altered(board: Board, alter: impl FnOnce(&mut Layout)) -> Board {
    let mut layout = board.layout().clone();
    alter(&mut layout);
    Board::new(layout).unwrap()
}

/// A Mega with 192 LEDs, whose frames make it deaf, and a CoreXY with an electromagnet.
pub fn core_xy() -> Board {
    altered(preset("deep-blue-and-gold"), |layout| {
        let mut gantry = *preset("chess-automated").gantry().unwrap();
        for (motor, step) in gantry.motors.iter_mut().zip([38, 40]) {
            motor.driver = Driver::StepDirection {
                step: Pin(step),
                direction: Pin(step + 1),
                enable: Some(Output {
                    pin: Pin(42),
                    on: Level::Low,
                }),
            };
        }
        gantry.motors[1].reversed = true;
        gantry.gearing.iter_mut().for_each(|it| it.microsteps = 4);
        gantry.kinematics = Kinematics::CoreXy;
        gantry.magnet = Magnet::Electromagnet(Output {
            pin: Pin(43),
            on: Level::High,
        });
        (gantry.speed_mm_s, gantry.drag_speed_mm_s) = (200, 100);
        layout.gantry = Some(gantry);
        layout.panel.ready = None;
        layout.panel.stop = Some(Switch {
            pin: Pin(2),
            closed: Level::Low,
        });
    })
}

/// That, a Cartesian gantry on L293Ds with a servo, and the same in full steps.
pub fn gantries() -> [Board; 3] {
    let in_full_steps = altered(preset("chess-automated"), |layout| {
        for motor in &mut layout.gantry.as_mut().unwrap().motors {
            if let Driver::FourWire { half_steps, .. } = &mut motor.driver {
                *half_steps = false;
            }
            motor.reversed = true;
        }
    });
    [core_xy(), preset("chess-automated"), in_full_steps]
}

/// The starting position's occupancy, with these squares the other way.
pub fn start_but<const N: usize>(squares: [Square; N]) -> Reading {
    Reading::Occupancy(shakmaty::Board::new().occupied() ^ Bitboard::from_iter(squares))
}
