//! Moves that are typed or spoken, and then carried out.

use adoube_game::{Command, Effect, NotNow, Press, Prompt, Solving};
use adoube_sim::Sensing;
use shakmaty::Color::{Black, White};

use crate::table::{Plan, SENSORS, engine_as, legal, two_people};

#[test]
fn the_engine_waits_until_a_named_move_stands_on_the_board() {
    for sensing in [Sensing::Occupancy, Sensing::Identity, Sensing::Keys] {
        let mut table = engine_as(Black).sensing(sensing).sit();
        table.name("Nf3");
        table.wait_s(30);
        assert!(table.game().is_move_named() && table.game().playable().is_empty());
        assert_eq!(
            (table.searches, table.lights()),
            (0, "From g1, To f3".into())
        );
        table.play("Nf3");
        table.engine_plays("d5");
        assert_eq!(table.moves(), "Nf3 d5");
    }
}

#[test]
fn only_the_move_that_was_named_is_accepted() {
    let mut table = two_people().sit();
    table.name("e4");
    table.carry("e2-e3");
    assert!(matches!(table.game().prompt(), Prompt::Fix(_)));
    table.carry("e3-e4");
    assert!(!table.game().record().awaiting_hand);
    assert_eq!(table.moves(), "e4");
}

#[test]
fn a_move_cannot_be_named_out_of_turn_or_against_touch_move() {
    let mut table = engine_as(Black).rules(|it| it.touch_move = true).sit();
    table.carry("g1-g1");
    let e4 = Command::Play(legal(table.game().position(), "e4"));
    assert_eq!(table.brain.game.command(table.now_ms, e4), Err(NotNow));
    table.play("Nf3");
    assert_eq!(table.game().playable(), []);
}

#[test]
fn a_named_move_outlasts_a_restart_and_can_be_taken_back() {
    let mut table = engine_as(Black).sit();
    table.name("e4");
    let mut table = Plan::resuming(table.stored.clone().unwrap()).sit();
    assert_eq!(
        (table.searches, table.lights()),
        (0, "From e2, To e4".into())
    );
    table.command("takeback");
    table.play("d4");
    assert_eq!((table.moves(), table.searches), ("d4".into(), 1));
}

#[test]
fn nobody_is_charged_while_it_is_carried_out() {
    let mut table = two_people().timed("5+0", Press::Automatic).sit();
    let started_ms = table.start_the_clock();
    table.wait_s(7);
    let named_ms = table.now_ms;
    table.name("e4");
    table.wait_s(20);
    table.lift("e2");
    let landed_ms = table.land("e4");
    table.assert_left(White, 300_000 - (named_ms - started_ms));
    table.assert_left(Black, 300_000 - (table.now_ms - landed_ms));
}

#[test]
fn a_named_promotion_keeps_its_piece_and_mates_once_it_is_made() {
    for sensing in SENSORS {
        let plan = two_people().from("6nb/5Ppk/6pp/8/8/8/8/K7 w");
        let mut table = plan.sensing(sensing).sit();
        table.name("f8=N#");
        assert!(matches!(table.game().prompt(), Prompt::CarryOut(White, _)));
        table.play("f8=N#");
        assert!(matches!(table.game().prompt(), Prompt::Over(_)));
        assert_eq!(table.moves(), "f8=N");
    }
}

#[test]
fn a_puzzle_judges_a_named_move_once_it_is_made() {
    let mut table = two_people().sit();
    table.set_puzzle("2r3k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b", "a6 Re8+ Rxe8 Rxe8#");
    table.follow_the_lights();
    table.name("h3");
    assert_eq!(table.game().notes(), []);
    table.play("h3");
    assert!(table.news.contains(&Effect::Attempted { is_solved: false }));
    table.follow_the_lights();
    table.name("Re8+");
    table.play("Re8+ Rxe8");
    table.name("Rxe8#");
    table.play("Rxe8#");
    assert_eq!(table.game().prompt(), Prompt::Puzzle(Solving::Solved));
}

#[test]
fn an_analysis_takes_named_moves_for_both_sides() {
    let mut table = engine_as(Black).sit();
    table.command("analyse");
    for san in ["e4", "c5"] {
        table.name(san);
        table.play(san);
    }
    table.name("Nf3");
    table.command("step back");
    assert_eq!((table.moves(), table.lights()), ("e4 c5".into(), "".into()));
    assert_eq!(table.game().kept_record().moves, []);
}
