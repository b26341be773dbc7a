//! Whole conversations with the virtual board, in virtual time.

use adoube_board::{Controller, Dialect, End, Lights, MagnetOutput};
use adoube_sim::{WiringFault, scrambled};
use adoube_wire::{Level, Pin};
use shakmaty::Square;

use super::*;
use crate::bench::script::Script;

fn preset(index: usize) -> Board {
    Board::parse(PRESETS[index].text).unwrap()
}

fn altered(board: &Board, alter: impl FnOnce(&mut Layout)) -> Board {
    let mut layout = board.layout().clone();
    alter(&mut layout);
    Board::new(layout).unwrap()
}

/// Sets up a machine that is really wired as `truth` says.
fn set_up(truth: &Board, faults: &[WiringFault], lines: &str) -> (Result<Board>, Script) {
    let mut script = Script::new(lines);
    let mut machine = Practice::new(truth.clone());
    machine.board_mut().set_wiring_faults(0, faults);
    let stranger = stranger(Connection::default()).unwrap();
    let board = converse(
        &mut Bench::new(machine, &mut script, stranger),
        Brief::default(),
    );
    (board, script)
}

#[track_caller]
fn assert_learns(truth: &Board, lines: &str) -> Script {
    let (board, script) = set_up(truth, &[], lines);
    assert_eq!(&board.unwrap(), truth, "{}", script.transcript);
    script.assert_finished();
    script
}

#[test]
fn a_turned_board_takes_eight_squares_for_sensors_and_eight_for_lights() {
    let truth = altered(&preset(0), |layout| {
        layout.sensor_squares = layout.sensor_squares.map(Square::rotate_90);
        layout.lights.as_mut().unwrap().first_leds.reverse();
    });
    let script = assert_learns(&truth, "1|y|1||a1 e2 h3 f4 c5 g6 b7 d8|y|auto|y");
    script.assert_told("Found the Arduino Mega 2560.");
    script.assert_told("The lights run from h8 along the files.");
}

#[test]
fn a_board_in_no_order_is_learnt_square_by_square() {
    let script = assert_learns(&scrambled(&preset(2), 3), "1|y|1||auto");
    script.assert_told("the lit square. (64 of 64)");
}

#[test]
fn a_keypad_with_two_columns_crossed_takes_sixteen_presses() {
    let truth = altered(&preset(1), |layout| {
        layout
            .sensor_squares
            .chunks_mut(8)
            .for_each(|row| row.swap(2, 3));
    });
    let script = assert_learns(&truth, "2|y||auto|y");
    script.assert_told("(16 of 16)\nThe sensors keep to rows and columns");
}

#[test]
fn two_crossed_wires_are_found_by_taking_nothing_on_trust() {
    let truth = altered(&preset(1), |layout| layout.sensor_squares.swap(1, 2));
    assert_learns(&truth, "2|y||auto|n|auto");
}

#[test]
fn switches_that_work_the_other_way_round_are_noticed() {
    let truth = altered(&preset(0), |layout| {
        if let Scanner::ShiftRegisters { closed, .. } = &mut layout.scanner {
            *closed = Level::Low;
        }
    });
    assert_learns(&truth, "1|y|1||auto|y|auto|y").assert_told("the other way round");
}

#[test]
fn slips_can_be_taken_back() {
    let lines = "9|two||2|maybe|Y||a1 a1|what|b2|BACK|auto|y";
    let script = assert_learns(&preset(1), lines);
    script.assert_told("Type a number from 1 to 3.");
    assert_eq!(script.transcript.matches("That was a1 before.").count(), 1);
}

#[test]
fn a_dead_row_can_be_skipped_and_a_dead_board_still_gets_a_file() {
    let cut_row = [WiringFault::CutWire(Pin(22))];
    let (board, _) = set_up(&preset(1), &cut_row, "2|y||a1|skip|auto|y");
    assert_eq!(board.unwrap(), preset(1));
    let cut_latch = [WiringFault::CutWire(Pin(22))];
    let (board, script) = set_up(&preset(0), &cut_latch, "1|y|1||a1|skip|skip|skip");
    assert_eq!(board.unwrap(), preset(0));
    script.assert_told("The sensors do not work");
}

#[test]
fn spare_leds_at_the_turns_are_found_from_the_first_row() {
    let truth = altered(&preset(2), |layout| {
        let Lights {
            strips, first_leds, ..
        } = layout.lights.as_mut().unwrap();
        strips[0].led_count = 72;
        *first_leds = first_leds.map(|led| 1 + led + led / 8);
    });
    let mut script = Script::new("|auto|y|n|y|y|y|y|y|y|y|y|n|y|y|auto|y");
    let given = altered(&truth, |it| {
        it.lights.as_mut().unwrap().first_leds.reverse();
    });
    let stranger = stranger(Connection::default()).unwrap();
    let mut bench = Bench::new(Practice::new(truth.clone()), &mut script, stranger);
    let brief = Brief {
        given: Some(given),
        ..Brief::default()
    };
    assert_eq!(converse(&mut bench, brief).unwrap(), truth);
}

#[test]
fn answers_can_describe_the_keypad_machine() {
    let lines = "3|4|D22-D29|D1|D29-D36|D30 D31|30-37|\
                 ||||d2|||y|5,6,7|n|\
                 2|2|D38-D41|D42-D45||62.832|||||D46 D47|3|D9||600|\
                 y||auto|y";
    let script = assert_learns(&altered(&preset(1), |it| it.robot = None), lines);
    script.assert_told("There is no D1 to use.");
    script.assert_told("D29 has a job already.");
    script.assert_told("That needs 8, and you named 2.");
}

#[test]
fn a_part_that_cannot_work_is_asked_about_again() {
    let lines = "4|3|GP0-GP7|GP8-GP15|1|GP16||60||GP16|||\
                 ||GP17|GP18||GP19|n|n|y|1|GP20 GP21|1|\
                 2|2|GP22 GP26-GP28|1|y||auto|y|auto|y";
    let (board, script) = set_up(&preset(2), &[], lines);
    assert_eq!(board.unwrap(), preset(2));
    script.assert_told("That cannot work: the squares need 64 LEDs");
    script.assert_told("That needs more pins than the chip has left.");
}

#[test]
fn a_preset_can_be_given_a_controller_on_a_port_of_its_own() {
    let truth = altered(&preset(2), |layout| {
        layout.controller = Some(Controller {
            port: Some("COM9".into()),
            baud: 250_000,
            homes_to: [End::Low, End::High],
            magnet: MagnetOutput::Pin { number: 4 },
            ..Controller::new(Dialect::Marlin, [500, 420])
        });
    });
    let mut script = Script::new("1|y|5|500|420|3|250000|2|4||auto|y|auto|y");
    let link = Connection {
        port: Some("COM8".into()),
        ..Connection::default()
    };
    let mut bench = Bench::new(
        Practice::new(truth.clone()),
        &mut script,
        stranger(link.clone()).unwrap(),
    );
    let brief = Brief {
        controller_port: Some("COM9".into()),
        ..Brief::default()
    };
    assert_eq!(
        converse(&mut bench, brief).unwrap(),
        altered(&truth, |it| it.link = link)
    );
}

#[test]
fn two_alike_adapters_are_told_apart_by_unplugging_one() {
    let adapter = |name: &&str| Port::made_up(name, 0x1a86, "USB Serial", None);
    let listings: [&[&str]; 6] = [
        &["A", "B"],
        &["A"],
        &["A"],
        &["A", "B"],
        &["A"],
        &["A", "C"],
    ];
    let mut listings = listings.into_iter();
    let list = || listings.next().unwrap().iter().map(adapter).collect();
    let mut script = Script::new("3|||3||");
    let port = ports::ask(
        &mut Bench::new(Practice::new(preset(2)), &mut script, preset(2)),
        "it",
        list,
    );
    assert_eq!(port.unwrap(), "C");
    script.assert_told("0 ports appeared.");
}
