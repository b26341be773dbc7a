//! The clock, the coach, analysis and puzzles, with a robot to move the pieces.

use adoube_game::{Coaching, Press};
use shakmaty::Color::{Black, White};

use crate::robot::robot_as;

#[test]
fn nobody_is_charged_while_the_robot_works() {
    let mut table = robot_as(Black).timed("5+0", Press::Automatic).ready();
    table.play("e4");
    let black_ms = table.left_ms(Black);
    table.engine_answers("Nf6");
    table.wait_until(|table| table.running().is_some());
    table.assert_all_is_well();
    assert_eq!(
        (table.left_ms(White), table.left_ms(Black)),
        (300_000, black_ms)
    );

    table.wait_s(10);
    table.command("home");
    table.let_it_work();
    table.assert_left(White, 290_000);
    table.command("takeback");
    table.let_it_work();
    table.assert_all_is_well();
    table.assert_left(White, 300_000);
    assert_eq!(table.running(), Some(White));
}

#[test]
fn it_waits_after_a_blunder_and_takes_it_back() {
    let blunders = Coaching {
        blunders: true,
        ..Coaching::NONE
    };
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 0 2";
    let mut table = robot_as(Black).from(fen).coached(blunders).ready();
    table.play("Ng5");
    table.coach_judges(Some("Qxg5"));
    table.wait_s(30);
    assert_eq!(table.board.tally().drags, 0);
    table.command("takeback");
    table.let_it_work();
    table.assert_all_is_well();
    assert_eq!(table.moves(), "");
}

#[test]
fn it_steps_through_an_analysis_and_brings_the_pieces_home() {
    let mut table = robot_as(Black).ready();
    table.play("e4");
    table.robot_plays("e5");
    for command in ["analyse", "step back", "step back", "step forward"] {
        table.command(command);
        table.let_it_work();
        table.assert_all_is_well();
    }
    table.play("c5 Nf3");
    assert_eq!(table.moves(), "e4 c5 Nf3");
    table.command("return");
    table.let_it_work();
    table.assert_all_is_well();
    table.play("d4");
    table.robot_plays("exd4");
}

#[test]
fn it_sets_a_puzzle_replies_takes_a_wrong_move_back_and_shows_the_solution() {
    let mut table = robot_as(Black).ready();
    table.set_puzzle("2r3k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b", "a6 Re8+ Rxe8 Rxe8#");
    table.help_it_finish();
    table.assert_all_is_well();
    table.play("Re7");
    table.wait_until(|table| table.moves().is_empty());
    table.let_it_work();
    table.assert_all_is_well();

    table.play("Re8+");
    table.help_it_finish();
    assert_eq!(table.moves(), "Re8 Rxe8");
    table.command("solution");
    table.help_it_finish();
    assert_eq!(table.prompt(), "That is the solution.");
    table.command("return");
    table.help_it_finish();
    table.assert_all_is_well();
    assert_eq!(table.board.placement(), shakmaty::Board::new());
}
