//! A robot whose motors are a G-code controller's, on a cable of their own.

use std::cell::RefCell;
use std::rc::Rc;

use adoube_game::Trouble;
use adoube_protocols::gcode;
use adoube_protocols::gcode::mock::{self, Mishap, Mock};
use adoube_sim::Control;
use shakmaty::Color;

use crate::robot::{EXCHANGE, robot_as};
use crate::table::Table;

const CABLE_PERIOD_MS: u64 = 20;

/// A table with the engine about to capture, and the controller under it.
fn on_grbl() -> (Table, Rc<RefCell<Mock>>) {
    let mut table = robot_as(Color::Black)
        .from(EXCHANGE)
        .on("grbl-robot")
        .switch_on();
    let controller = table.board.description().controller().unwrap().clone();
    let grbl = Rc::new(RefCell::new(mock::controller(&controller)));
    let far_end = Rc::clone(&grbl);
    table.brain.attach_drive(gcode::drive(&controller));
    table.cable = Box::new(move |now_ms, brain, board| {
        let (mut grbl, drive) = (far_end.borrow_mut(), brain.drive_mut()?);
        grbl.advance(now_ms, &drive.take_bytes());
        drive.advance(now_ms, &grbl.take_bytes());
        for moment in grbl.take_trail() {
            board.move_magnet(now_ms, moment.place_mm.into(), moment.grips);
        }
        Some(now_ms + CABLE_PERIOD_MS)
    });
    table.let_it_work();
    (table, grbl)
}

#[test]
fn the_boards_buttons_stop_a_controller_and_home_it() {
    let (mut table, _) = on_grbl();
    table.catch_it_towing("Qxd5", 'q');
    table.push(Control::Stop);
    table.wait_s(1);
    table.assert_it_stands_still();
    table.push(Control::Confirm);
    table.let_it_work();
    table.assert_all_is_well();
}

#[test]
fn an_alarm_is_said_in_plain_words() {
    let (mut table, grbl) = on_grbl();
    table.catch_it_towing("Qxd5", 'P');
    grbl.borrow_mut().suffer(Mishap::LimitSwitch);
    table.let_it_work();
    let note = &table.notes()[0];
    assert!(note.starts_with("The robot has halted, because") && note.contains("limit switch"));
    table.command("home");
    table.let_it_work();
    table.assert_all_is_well();
}

#[test]
fn a_controller_that_never_answers_leaves_the_game_to_hands() {
    let mut table = robot_as(Color::White).on("grbl-robot").ready();
    let offline =
        "The robot does not answer. Check its cable and its power, or make its moves by hand.";
    assert_eq!(table.notes(), [offline]);
    table.wait_s(1);
    table.engine_plays("e4");
    table.assert_all_is_well();
}

#[test]
fn a_controller_that_falls_silent_is_missed_and_is_homed_when_it_is_back() {
    let (mut table, grbl) = on_grbl();
    table.catch_it_towing("Qxd5", 'P');
    grbl.borrow_mut().suffer(Mishap::Silence { ms: 30_000 });
    table.let_it_work();
    assert_eq!(table.game().robot_trouble(), Some(&Trouble::Offline));
    table.wait_until(|table| table.game().robot_trouble().is_none());
    table.let_it_work();
    table.assert_all_is_well();
}
