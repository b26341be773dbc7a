//! Setting up, putting right, and parts that fail.

use adoube_sim::SensorFault;
use shakmaty::{Board, Position, Square};

use crate::table::{Table, blind, two_people};

fn break_sensor(table: &mut Table, square: Square, fault: SensorFault) {
    let mut rig = table.board.rig().clone();
    rig.faults.push((square, fault));
    table.board.set_rig(table.now_ms, rig);
}

#[test]
fn an_empty_board_is_set_up_step_by_step() {
    let mut plan = two_people().from("4k3/8/8/8/8/8/4P3/4K3 w");
    plan.placement = Some(Board::empty());
    let mut table = plan.switch_on();
    table.hears(
        "Welcome to Adoube. New game. Two players at the board. \
         For the menu, press next, which is the hint button. The confirm button is choose. \
         Put a white king on e1.",
    );
    table.fetch('K').put("e1").pause();
    table.hears("Put a white pawn on e2.");
    table.fetch('P').put("e3").pause();
    table.hears("Take the piece off e3.");
    table.carry("e3-e2").fetch('k').put("e8").pause();
    table.hears("Put a black king on e8. Every piece is in place. White to move.");
}

#[test]
fn an_illegal_move_and_a_wrong_reply_are_led_back() {
    let mut table = blind().sit();
    table.carry("e2-e5").pause();
    table.hears("White pawn on e2. That move is not allowed. The pawn on e5 goes back to e2.");
    table.will_reply("c5").carry("e5-e4");
    table.hears(
        "You played pawn from e2 to e4. Black played pawn from c7 to c5. \
         Make that move on the board.",
    );
    table.carry("c7-c6").pause();
    table.hears(
        "Black pawn on c7. It goes to c5. That is not the move. The pawn on c6 goes back to c7.",
    );
    table.carry("c6-c5");
    table.hears("Done. Your move.");
}

#[test]
fn two_captures_are_taken_back_piece_by_piece() {
    let mut table = blind().sit();
    table.will_reply("d5 Qxd5").after("e4 d5 exd5 Qxd5");
    table.types("takeback").pause();
    table.hears(
        "Black's move is taken back: queen on d8 takes the pawn on d5. \
         Your move is taken back: pawn on e4 takes the pawn on d5. \
         The queen on d5 goes to d8.",
    );
    table.carry("d5-d8").hears("Put a white pawn on e4.");
    table
        .fetch('P')
        .put("e4")
        .pause()
        .hears("Put a black pawn on d5.");
    table
        .fetch('p')
        .put("d5")
        .pause()
        .hears("Every piece is in place. Your move.");
}

#[test]
fn a_capture_that_was_not_meant_is_led_back() {
    let mut table = two_people().sit();
    table.after("e4 d5").carry("d5-aside e4-d5").forget();
    table
        .next()
        .pause()
        .hears("That move does not count. Put a white pawn on e4.");
    table.carry("d5-e4").hears("Put a black pawn on d5.");
    table
        .fetch('p')
        .put("d5")
        .pause()
        .hears("Every piece is in place. White to move.");
}

#[test]
fn a_swept_board_is_put_right_from_the_game() {
    let mut table = two_people().sit();
    table
        .after("e4")
        .carry("a1-aside b1-aside c1-aside a2-aside b2-aside c2-aside");
    table
        .forget()
        .wait_ms(7_000)
        .types("status")
        .hears("6 squares are not right. Put a white pawn on a2.");
    table
        .board
        .arrange(table.now_ms, table.brain.game.position().board());
    let said = table.wait_ms(30_000).listen();
    assert!(
        said.ends_with("Every piece is in place. Black to move."),
        "{said}"
    );
}

#[test]
fn a_lost_link_is_said_and_so_is_its_return() {
    let mut table = blind().sit();
    table.is_plugged_in = false;
    table.wait_ms(10_000);
    table.hears(
        "The board has stopped answering. Check its cable: the game goes on when it is back.",
    );
    table.is_plugged_in = true;
    table.wait_ms(5_000);
    table.hears(
        "The board restarted or was unplugged, and is back. Check that no move was missed. \
         Your move.",
    );
}

#[test]
fn a_broken_sensor_is_named_once() {
    let mut table = two_people().sit();
    break_sensor(&mut table, Square::A7, SensorFault::Dead);
    table.wait_ms(10_000);
    table.hears("Black pawn on a7. Put a black pawn on a7.");
    table.wait_ms(60_000);
    table.hears(
        "Put a black pawn on a7. If that is so already, a sensor may be broken. \
         The menu then lets you say that the pieces stand right.",
    );
    table.pick("The pieces stand right");
    table.hears(
        "Take the pieces to stand right, and sensors that disagree to be broken? \
         Press choose for yes, or next for no.",
    );
    table.choose().pause();
    table.hears(
        "Every piece is in place. The sensor on a7 feels nothing. Play goes on without it. \
         White to move.",
    );
    table.carry("e2-e4").wait_ms(120_000);
    table.hears("White pawn on e2. White played pawn from e2 to e4.");
}

#[test]
fn a_move_onto_a_dead_sensor_is_named_from_the_menu() {
    let mut table = two_people().sit();
    break_sensor(&mut table, Square::F3, SensorFault::Dead);
    table.carry("g1-f3").wait_ms(10_000);
    table.hears(
        "White knight on g1. The white knight from g1 is off the board. \
         Move it, or put it back.",
    );
    table.wait_ms(60_000);
    table.hears(
        "The white knight from g1 is off the board. Move it, or put it back. \
         If you have moved it, a sensor may be broken. \
         The menu then lets you say which move you played.",
    );
    table.pick("I played: knight from g1 to f3").wait_ms(15_000);
    table.hears(
        "White played knight from g1 to f3. The sensor on f3 feels nothing. \
         Play goes on without it.",
    );
}

#[test]
fn a_move_that_ignores_a_check_is_told_of_it() {
    let mut table = blind().from("4k3/4r3/8/8/8/8/7P/4K3 w").sit();
    table.carry("h2-h3").pause().hears(
        "White pawn on h2. That move is not allowed, and the king is in check. \
         The pawn on h3 goes back to h2.",
    );
}

#[test]
fn a_game_that_goes_on_after_all_asks_again_for_what_is_missing() {
    let mut table = two_people().sit();
    table.after("e4").types("takeback").pause();
    table.types("resign").pause().forget();
    table.types("takeback").pause();
    table.hears("The result is withdrawn, and the game goes on. The pawn on e4 goes to e2.");
}
