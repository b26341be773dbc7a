//! Each fault that the virtual board can have, found by a conversation in virtual time.

use adoube_board::PRESETS;
use adoube_protocols::gcode::mock::Mishap;
use adoube_sim::WiringFault::{self, CutWire, DeadLed, DeadRegister};
use adoube_sim::{Rig, SensorFault};
use adoube_wire::Pin;
use shakmaty::Square;

use super::*;
use crate::bench::script::Script;
use crate::bench::{Practice, showroom};

fn keypad() -> Board {
    Board::parse(PRESETS[1].text).unwrap()
}

/// Gives every finding, and what was said.
#[track_caller]
fn consult(board: Board, machine: Practice, parts: &[Part], lines: &str) -> (Vec<String>, Script) {
    let mut script = Script::new(lines);
    let verdicts = examine(&mut Bench::new(machine, &mut script, board), parts).unwrap();
    script.assert_finished();
    let findings = verdicts.into_iter().flat_map(|(_, verdict)| match verdict {
        Verdict::Faulty(findings) => findings,
        _ => Vec::new(),
    });
    (findings.collect(), script)
}

/// The one fault leads to one finding, which holds these words.
#[track_caller]
fn assert_finds(
    board: Board,
    fault: WiringFault,
    parts: &[Part],
    lines: &str,
    words: &str,
) -> Script {
    let mut machine = Practice::new(board.clone());
    machine.board_mut().set_wiring_faults(0, &[fault]);
    let (findings, script) = consult(board, machine, parts, lines);
    assert!(
        matches!(&findings[..], [only] if only.contains(words)),
        "{}",
        script.transcript
    );
    script
}

#[test]
fn a_sound_board_passes_every_test() {
    let lines = "|all|auto|y|y|y|y|y|y|y|ready|hint|confirm|1||y|stop|x|y|y|y||y||y|y|y|auto|y|y";
    let (_, script) = consult(showroom(), Practice::new(showroom()), &[], lines);
    assert_eq!(
        script.transcript.matches("  passed").count(),
        12,
        "{}",
        script.transcript
    );
    for words in [
        "The Arduino Mega 2560 answers. It scans 2",
        "  63 to go. Feeling a1.",
        "  2  R . . . . . . .\n  1  R R R . . . . .",
        "[The status light is blue.]",
        "[The display shows [\"Row 1\", \"Row 2\"].]",
        "[The buzzer sounds.]",
        "The chip halted the gantry by itself.",
        "[The carriage is 103 mm from the x switch, and 103 mm from the y.]",
        "[The magnet grips.]\n  [The magnet lets go.]",
    ] {
        script.assert_told(words);
    }
}

#[test]
fn faults_in_a_chain_of_registers_are_told_apart() {
    let finds =
        |fault, lines, words| assert_finds(showroom(), fault, &[Part::Sensors], lines, words);
    finds(CutWire(Pin(24)), "|all||y", "data wire on D24");
    finds(CutWire(Pin(22)), "|all||y", "latch wire on D22");
    finds(CutWire(Pin(23)), "|all", "Check the clock wire on D23");
    finds(
        DeadRegister(5),
        "|all||y",
        "register 6 onwards, counting from the chip. It serves a6, b6",
    );
}

#[test]
fn a_cut_row_or_column_is_named_by_its_pin() {
    for (pin, words) in [
        (24, "h3. Look for a break in the wire on D24"),
        (37, "column fails: h1, h2"),
    ] {
        assert_finds(
            keypad(),
            CutWire(Pin(pin)),
            &[Part::Sensors],
            "|all||y",
            words,
        );
    }
}

#[test]
fn single_sensors_are_named_by_their_input() {
    let mut machine = Practice::new(showroom());
    let faults = vec![
        (Square::B1, SensorFault::Stuck),
        (Square::E4, SensorFault::Dead),
    ];
    machine.board_mut().set_rig(
        0,
        Rig {
            faults,
            ..Rig::default()
        },
    );
    let (findings, _) = consult(showroom(), machine, &[Part::Sensors], "|all||y");
    let [stuck, dead] = &findings[..] else {
        panic!("{findings:?}")
    };
    assert!(stuck.starts_with("b1 always") && stuck.ends_with("input P7 of register 1."));
    assert!(dead.starts_with("e4 feels nothing") && dead.ends_with("input P4 of register 4."));
}

#[test]
fn squares_that_were_not_tried_are_not_blamed() {
    let (findings, script) = consult(
        keypad(),
        Practice::new(keypad()),
        &[Part::Sensors],
        "|e4||n",
    );
    assert_eq!(findings, [""; 0]);
    script.assert_told("  4  . . . . o . . .");
    script.assert_told("not tested");
}

#[test]
fn scrambled_wiring_is_sent_to_setup() {
    let machine = Practice::new(adoube_sim::scrambled(&showroom(), 1));
    let (findings, _) = consult(
        showroom(),
        machine,
        &[Part::Sensors, Part::Lights],
        "|all|auto|y|y|y|n",
    );
    assert!(findings.len() == 2 && findings.iter().all(|it| it.contains("`adoube setup`")));
}

#[test]
fn a_break_in_a_strip_is_found_by_halving() {
    let finds =
        |fault, lines, words| assert_finds(showroom(), fault, &[Part::Lights], lines, words);
    finds(
        DeadLed(12),
        "n|n|n|y|y|n|n|y",
        "D30 works as far as d2, and not from e2 on",
    );
    finds(
        CutWire(Pin(31)),
        "n|y|n|n|n|n|n|n",
        "D31 is dead from its start, at a5",
    );
}

#[test]
fn each_part_of_the_panel_is_named_by_its_pin() {
    let finds = |pin, part, lines, words| {
        assert_finds(showroom(), CutWire(Pin(pin)), &[part], lines, words)
    };
    finds(
        3,
        Part::Buttons,
        "ready|hint||confirm",
        "hint button does nothing. Check its wire on D3",
    );
    finds(8, Part::Status, "y|n|y", "green should come from D8").assert_told("light is dark");
    finds(20, Part::Display, "2", "SDA on D20");
    finds(6, Part::Buzzer, "|n", "wire on D6");
    finds(48, Part::Magnet, "y|n", "wire on D48");
}

#[test]
fn crossed_buttons_are_noticed() {
    let machine = Practice::new(showroom());
    let (findings, _) = consult(
        showroom(),
        machine,
        &[Part::Buttons],
        "skip|confirm|confirm",
    );
    assert!(findings[0].starts_with("The hint button belongs on D3, but it acts as the confirm"));
}

#[test]
fn motors_stay_still_while_an_end_switch_is_faulty() {
    let parts = [Part::Motors, Part::Ends];
    assert_finds(
        showroom(),
        CutWire(Pin(47)),
        &parts,
        "x|y|",
        "y end switch does nothing",
    )
    .assert_told("motors        not tested");
}

#[test]
fn a_motor_that_does_not_turn_or_goes_too_far_is_explained() {
    assert_finds(
        showroom(),
        CutWire(Pin(42)),
        &[Part::Motors],
        "y",
        "the wires on D42 and D43",
    );
    let (findings, _) = consult(
        showroom(),
        Practice::new(showroom()),
        &[Part::Motors],
        "y|y|80",
    );
    assert!(findings[0].contains("`mm_per_turn = 32.00` in [gantry.x]"));
}

fn plotter() -> Board {
    adoube_board::Preset::named("grbl-robot").unwrap().board()
}

#[test]
fn a_sound_controller_passes_and_drags_a_piece() {
    let parts = [
        Part::Stop,
        Part::Controller,
        Part::Motors,
        Part::Magnet,
        Part::Robot,
    ];
    let lines = "stop|y|y||y||y|y|y|y|b2|y|y";
    let (_, script) = consult(plotter(), Practice::new(plotter()), &parts, lines);
    assert_eq!(
        script.transcript.matches("  passed").count(),
        5,
        "{}",
        script.transcript
    );
    script.assert_told("[The carriage is 100 mm from the x switch, and 100 mm from the y.]");
    script.assert_told("[The piece is 0 mm from the middle of c6.]");
}

#[test]
fn a_controller_that_cannot_home_or_goes_too_far_is_explained() {
    let parts = [Part::Motors, Part::Magnet];
    let mut machine = Practice::new(plotter());
    machine.controller_mut().suffer(Mishap::MissingSwitch);
    let (findings, script) = consult(plotter(), machine, &parts, "y");
    assert!(findings[0].starts_with("The gantry halted") && findings[0].contains("switch"));
    script.assert_told("magnet        not tested");
    let (findings, _) = consult(plotter(), Practice::new(plotter()), &parts, "y|y||y|125");
    assert!(findings[0].ends_with("($101) by 1.250."));
}
