//! Calibrations, controllers, and changing the `[robot]` of a file.

use adoube_board::{Board, Controller, Dialect, End, Length, MagnetOutput, Robot};

use crate::{altered, preset};

fn crooked([x, y]: [f32; 2]) -> [f32; 2] {
    [512.0 - 0.99 * x + 0.02 * y, 14.0 + 0.015 * x + 1.01 * y]
}

fn crooked_robot() -> Robot {
    let robot = Robot::aligned(50.0, 30.5, [0.0; 2]).placed(crooked);
    Robot {
        parking: [Length::from_mm(80.0), Length::ZERO],
        ..robot
    }
}

#[test]
fn a_mirrored_turned_and_skewed_board_is_mapped_both_ways() {
    let fit = crooked_robot().calibration();
    for place in [[0.0, 0.0], [-90.0, 333.0], [470.0, 12.5]] {
        let (there, back) = (fit.to_gantry(place), fit.to_board(crooked(place)));
        for axis in [0, 1] {
            assert!((there[axis] - crooked(place)[axis]).abs() < 0.01);
            assert!((back[axis] - place[axis]).abs() < 0.01);
        }
    }
    assert!(fit.area() < 0.0 && fit.misfit_mm() < 0.01);
}

#[test]
fn one_bad_corner_shows_in_the_misfit() {
    let mut robot = Robot::aligned(50.0, 30.0, [0.0; 2]);
    robot.corners[0] = [28.0, 29.0].map(Length::from_mm);
    assert_eq!(robot.calibration().misfit_mm(), 1.25);
}

#[test]
fn an_axis_that_homes_high_runs_negative() {
    let homes_to = [End::High, End::Low];
    let controller = Controller {
        homes_to,
        ..Controller::new(Dialect::Grbl, [400, 400])
    };
    assert_eq!(controller.coordinates([10.0, 20.0]), [-10.0, 20.0]);
}

#[test]
fn every_output_reads_back_on_a_dialect_that_has_it() {
    let servo = MagnetOutput::Servo {
        index: 1,
        grip_degrees: 100,
        release_degrees: 5,
    };
    for (dialect, magnet) in [
        (Dialect::Grbl, MagnetOutput::Spindle { power: 255 }),
        (Dialect::Grbl, servo),
        (Dialect::Marlin, MagnetOutput::Fan { index: 2 }),
        (Dialect::Marlin, MagnetOutput::Pin { number: 57 }),
    ] {
        let board = altered("grbl-robot", |layout| {
            let controller = layout.controller.as_mut().unwrap();
            (controller.dialect, controller.magnet) = (dialect, magnet);
            controller.port = Some(r"\\.\COM12".into());
            layout.robot = Some(crooked_robot());
        });
        let board = board.unwrap();
        assert_eq!(Board::parse(&board.to_toml()), Ok(board));
    }
}

#[test]
fn a_new_calibration_changes_nothing_else_in_a_file() {
    let robot = crooked_robot();
    let own = preset("pico-robot").text;
    let without = &own[..own.find("# These corners").unwrap()];
    let noted = preset("grbl-robot")
        .text
        .replace("h8 = [485, 395]", "H8 = [485,\n395] # Café");
    let noted = noted.replace('\n', "\r\n") + "[hints]\r\nafter_seconds = 9";
    for file in [own, without, &noted] {
        let changed = Board::file_with_robot(file, &robot).unwrap();
        let mut layout = Board::parse(file).unwrap().layout().clone();
        layout.robot = Some(robot);
        assert_eq!(Board::parse(&changed).unwrap().layout(), &layout);
        let mut comments = file
            .split_inclusive('\n')
            .filter_map(|line| line.split_once('#'));
        assert!(
            comments.all(|(_, comment)| changed.contains(comment)),
            "{changed}"
        );
    }
}
