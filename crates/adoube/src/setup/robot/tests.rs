//! Calibrations of a crooked virtual board, in virtual time.

use adoube_board::{Controller, Dialect, Preset};
use adoube_protocols::gcode::mock::Mishap;
use shakmaty::Square;

use super::*;
use crate::bench::script::Script;
use crate::bench::{Practice, under};
use crate::setup::practice::askew;

/// The usual sizes, homing, the corners, the usual parking, and the proof.
const AS_USUAL: &str = "||y|auto|||auto|y|y";

fn preset(name: &str) -> Board {
    Preset::named(name).unwrap().board()
}

fn run(board: &Board, machine: Practice, lines: &str) -> (Result<Option<Robot>>, Script) {
    let mut script = Script::new(lines);
    let expected = expected(board.layout()).unwrap();
    let robot = calibrate(
        &mut Bench::new(machine, &mut script, board.clone()),
        expected,
    );
    (robot, script)
}

/// Calibrates, and finds every square to within so many millimetres.
#[track_caller]
fn assert_finds(board: &Board, seed: u64, lines: &str, within_mm: f32) -> (Robot, Script) {
    let truth = askew(board.clone(), seed);
    assert_ne!(&truth, board);
    let (robot, script) = run(board, Practice::new(truth.clone()), lines);
    let robot = robot.unwrap().expect(&script.transcript);
    script.assert_finished();
    for square in Square::ALL {
        let error_mm = under(&robot, square).distance(under(truth.robot().unwrap(), square));
        assert!(
            error_mm < within_mm,
            "{square} is {error_mm} mm out\n{}",
            script.transcript
        );
    }
    (robot, script)
}

#[test]
fn the_sensors_find_a_turned_skewed_or_mirrored_board() {
    let areas = (0..4).map(|seed| {
        let (robot, script) = assert_finds(&preset("pico-robot"), seed, AS_USUAL, 0.5);
        script.assert_told("[The piece is 0 mm from the middle of c6.]");
        script.assert_told("mm, which is good.");
        robot.calibration().area()
    });
    let mirrored = areas.filter(|&area| area < 0.0).count();
    assert!((1..4).contains(&mirrored));
}

#[test]
fn either_kind_of_controller_is_calibrated_from_nothing() {
    for dialect in [Dialect::Grbl, Dialect::Marlin] {
        let layout = Layout {
            controller: Some(Controller::new(dialect, [500, 450])),
            ..preset("pico-matrix").layout().clone()
        };
        let lines = "|20 22 22 22 39 40|20,22|30|y|auto|999|0|20|auto|y|y";
        let (robot, script) = assert_finds(&Board::new(layout).unwrap(), 7, lines, 0.5);
        script.assert_told("bases from 10 to 39 mm can be moved.");
        script.assert_told("Type one number, or six.");
        assert_eq!(robot.parking.map(Length::mm), [0.0, 20.0]);
    }
}

#[test]
fn a_keypad_is_calibrated_by_eye() {
    let (_, script) = assert_finds(&preset("chess-automated"), 1, AS_USUAL, 2.5);
    assert!(!script.transcript.contains("The sensor"));
}

#[test]
fn the_fit_is_told_as_it_is() {
    let robot = Robot::aligned(50.0, 30.0, [0.0; 2]).placed(|[x, y]| {
        let skewed = Vec2::new(1.02 * x + 1f32.to_radians().tan() * y, y);
        Vec2::from_angle(93f32.to_radians()).rotate(skewed).into()
    });
    let words = describe(&robot.calibration());
    assert!(words.contains("turned 3.0° from the gantry's axes, and skewed 1.0°. It is 102.0%"));
}

#[test]
fn corners_that_are_named_wrongly_are_not_taken() {
    let board = preset("chess-automated");
    let lines = "||y|e4|grip|x-999|67,67|a1|A1|h1|h8|a8|n";
    let (robot, script) = run(&board, Practice::new(board.clone()), lines);
    assert_eq!(robot.unwrap(), None);
    script.assert_finished();
    script.assert_told("It is at 0.0,67.0, the end of its travel.");
    script.assert_told("a1 is measured already.");
    script.assert_told("That cannot be right: the four corners do not make a square");
}

#[test]
fn a_piece_that_is_dropped_proves_nothing() {
    let board = preset("pico-robot");
    let mut machine = Practice::new(board.clone());
    machine.board_mut().drop_next(0);
    let (robot, script) = run(&board, machine, "||y|auto|||auto|y|n|n");
    assert_eq!(robot.unwrap(), None);
    script.assert_told("The sensors do not feel it on c6.");
}

#[test]
fn a_failed_homing_ends_it_with_the_cause() {
    let board = preset("grbl-robot");
    let mut machine = Practice::new(board.clone());
    machine.controller_mut().suffer(Mishap::MissingSwitch);
    let error = run(&board, machine, "||y").0.unwrap_err().to_string();
    assert!(
        error.starts_with("the gantry has halted, because") && error.contains("switch"),
        "{error}"
    );
}

#[test]
fn a_corner_that_is_named_wrongly_is_doubted_and_can_be_taken_back() {
    let board = preset("pico-robot");
    let lines = "||y|h1|h1|back|auto|||auto|y|y";
    let (robot, script) = run(&board, Practice::new(board.clone()), lines);
    script.assert_told("The sensors feel a1, not h1.");
    script.assert_told("The sensor cannot find the middle of h1");
    let [found, truth] =
        [&robot.unwrap().unwrap(), board.robot().unwrap()].map(|it| under(it, Square::H1));
    assert!(found.distance(truth) < 0.5);
}
