//! A robot under a board that feels only presses.

use adoube_game::Trouble;
use adoube_sim::Sensing;
use shakmaty::Color;

use crate::robot::{EXCHANGE, robot_as};
use crate::table::{Plan, Table};

fn keypad() -> Plan {
    robot_as(Color::Black).sensing(Sensing::Keys)
}

fn cut_off_in_a_capture() -> Table {
    let mut table = keypad().from(EXCHANGE).ready();
    table.catch_it_towing("Qxd5", 'q');
    table.cut_the_power();
    table.wait_s(1);
    table.assert_it_stands_still();
    assert_eq!(table.game().robot_trouble(), Some(&Trouble::Interrupted));
    table
}

#[test]
fn the_presses_of_its_own_drags_are_ignored() {
    let mut table = keypad().ready();
    for (ours, its) in [("e4", "d5"), ("exd5", "Qxd5"), ("Nc3", "Qxa2")] {
        table.play(ours);
        table.robot_plays(its);
    }
    assert!(table.trace.1.contains("press c4"));
    table.command("takeback");
    table.let_it_work();
    table.assert_all_is_well();
    table.play("d4");
    assert_eq!(table.moves(), "e4 d5 exd5 Qxd5 d4");
}

#[test]
fn an_errand_is_done_on_the_players_word() {
    let mut table = keypad()
        .gantry(|it| it.parking = false)
        .from(EXCHANGE)
        .ready();
    table.engine_answers("Qxd5");
    table.let_it_work();
    table.oblige(table.request().unwrap());
    assert!(
        table
            .prompt()
            .ends_with("Take the white pawn off d5. Then say so.")
    );
    table.command("done");
    table.wait_s(1);
    table.let_it_work();
    table.assert_all_is_well();
}

#[test]
fn after_a_power_cut_it_asks_before_it_goes_on() {
    let mut table = cut_off_in_a_capture();
    table.command("home");
    table.let_it_work();
    table.assert_all_is_well();
}

#[test]
fn after_a_power_cut_hands_can_finish_instead() {
    let mut table = cut_off_in_a_capture();
    let queen = table.strays().next().unwrap().id;
    table.take_in_hand(queen);
    table.put("d5");
    table.command("done");
    table.assert_all_is_well();
    table.play("Nc3");
    table.command("home");
    table.robot_plays("Qa5");
}

#[test]
fn a_power_cut_between_moves_needs_no_question() {
    let mut table = keypad().ready();
    table.play("e4");
    table.cut_the_power();
    table.robot_plays("e5");
}
