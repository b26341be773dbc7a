//! The ready switch, the buttons, the display, the status light and the buzzer.

use adoube_game::Purpose;
use adoube_sim::Control;
use shakmaty::Color;

use crate::table::{engine_as, two_people};

#[test]
fn the_game_starts_once_the_switch_is_on_and_the_pieces_stand_right() {
    let mut table = two_people().on("deep-blue-and-gold").sit();
    assert_eq!(table.prompt(), "Turn the ready switch on to start.");
    table.carry("e2-e4");
    table.switch(Control::Ready, true);
    table.wait_s(2);
    assert_eq!(table.moves(), "");
    assert_eq!(table.prompt(), "The pawn on e4 goes to e2.");

    table.carry("e4-e2");
    table.play("d4");
    table.switch(Control::Ready, false);
    table.play("d5");
    assert_eq!(table.moves(), "d4 d5");
}

#[test]
fn the_engine_waits_for_the_switch_too() {
    let mut table = engine_as(Color::White).on("deep-blue-and-gold").sit();
    table.wait_s(60);
    assert_eq!(table.searches, 0);
    table.switch(Control::Ready, true);
    table.engine_plays("e4");
    assert_eq!(table.moves(), "e4");
}

#[test]
fn a_board_with_no_buttons_gives_one_hint_to_a_player_who_is_stuck() {
    let mut table = two_people().on("deep-blue-and-gold").sit();
    table.switch(Control::Ready, true);
    table.wait_s(20);
    table.play("e4");
    table.wait_s(20);
    assert_eq!(table.searches, 0);
    table.wait_s(10);
    table.engine_answers("c5");
    assert_eq!(table.lights(), "Hint c5 c7");
    table.wait_s(120);
    assert_eq!(table.searches, 1);
}

#[test]
fn the_display_shows_the_next_thing_to_do_and_the_hint_button_works() {
    let mut table = two_people().on("pico-matrix").sit();
    assert_eq!(table.board.display()[..2], ["White to move", ""]);
    table.push(Control::Hint);
    assert!(matches!(table.search, Some((_, Purpose::Hint))));
    table.engine_answers("Nf3");
    table.wait_ms(500);
    assert_eq!(table.board.display()[..2], ["Hint", "Knight on g1"]);
    table.push(Control::Hint);
    assert_eq!(table.board.display()[..2], ["Hint", "Knight g1-f3"]);
    table.carry("b1-b3");
    assert_eq!(
        table.board.display()[..2],
        ["Put it right", "Knight b3 to b1"]
    );
}

#[test]
fn the_confirm_button_settles_a_guess() {
    let plan = two_people().on("pico-matrix");
    let mut table = plan.from("4k3/7p/2p5/8/3N4/8/8/4K3 w").sit();
    table.lift("d4");
    table.wait_s(10);
    assert_eq!(
        table.board.display()[..2],
        ["Did you play", "Knight d4xc6?"]
    );
    table.push(Control::Confirm);
    assert_eq!(table.moves(), "Nxc6");
}

#[test]
fn the_buzzer_tells_a_move_from_a_mistake() {
    let mut table = two_people().on("pico-matrix").sit();
    assert!(table.board.last_beep().is_none());
    table.play("e4");
    let moved = table.board.last_beep().unwrap();
    table.carry("e7-e3");
    let wrong = table.board.last_beep().unwrap();
    assert!(moved.hz > 2 * wrong.hz && wrong.ms > 2 * moved.ms);
}

#[test]
fn the_status_light_shows_whose_turn_it_is_and_a_mistake() {
    let (red, green, blue) = (
        [true, false, false],
        [false, true, false],
        [false, false, true],
    );
    let mut table = engine_as(Color::Black).on("chess-automated").sit();
    table.wait_ms_or_until(60_000, |table| !table.game().is_robot_at_work());
    assert_eq!(table.status_light(), blue);
    table.carry("e2-e5");
    assert_eq!(table.status_light(), red);
    table.carry("e5-e4");
    assert_eq!(table.status_light(), green);
}

#[test]
fn a_chip_that_restarts_is_mentioned_until_the_next_move() {
    let mut table = two_people().on("pico-matrix").sit();
    table.play("e4");
    table.board.restart_chip(table.now_ms);
    table.wait_s(5);
    assert!(table.notes()[0].starts_with("The board restarted"));
    table.play("e5");
    assert_eq!((table.moves(), table.notes()), ("e4 e5".into(), vec![]));
}
