//! Who is charged, and for how long.

use adoube_brain::Brain;
use adoube_game::Press::{Automatic, Manual};
use adoube_game::{Correction, Game};
use adoube_sim::{Control, Sensing};
use shakmaty::Color::{Black, White};

use crate::table::{SENSORS, engine_as, two_people};

const FIVE_MS: u64 = 300_000;

#[test]
fn a_player_is_charged_until_the_piece_touches_down() {
    for sensing in [Sensing::Occupancy, Sensing::Keys] {
        let plan = two_people().sensing(sensing).rules(|it| it.careful = true);
        let mut table = plan.timed("5+3", Automatic).sit();
        let started_ms = table.start_the_clock();
        table.wait_s(7);
        table.lift("e2");
        let landed_ms = table.land("e3");
        table.wait_s(5);
        table.assert_left(White, FIVE_MS + 3_000 - (landed_ms - started_ms));
        table.assert_left(Black, FIVE_MS - (table.now_ms - landed_ms));
        let stored = table.stored.as_ref().unwrap().timing.as_ref().unwrap();
        let after = stored.left_ms(0).unwrap();
        assert_eq!(u64::from(after.white), table.left_ms(White));
        assert_eq!(u64::from(after.black), FIVE_MS);
    }
}

#[test]
fn the_clock_waits_for_the_first_move() {
    let mut table = two_people().timed("1+0", Automatic).sit();
    table.wait_s(100);
    assert_eq!((table.running(), table.left_ms(White)), (None, 60_000));
    table.lift("e2");
    let landed_ms = table.land("e4");
    table.assert_left(White, 60_000);
    table.assert_left(Black, 60_000 - (table.now_ms - landed_ms));
}

#[test]
fn a_move_that_is_revised_is_charged_to_its_end() {
    for rest_s in [0, 4] {
        let mut table = two_people().timed("5+3", Automatic).sit();
        let started_ms = table.start_the_clock();
        table.carry("e2-e3");
        table.wait_s(rest_s);
        assert_eq!(table.moves(), "e3");
        table.lift("e3");
        let landed_ms = table.land("e4");
        table.wait_s(4);
        assert_eq!(table.moves(), "e4");
        table.assert_left(White, FIVE_MS + 3_000 - (landed_ms - started_ms));
        table.assert_left(Black, FIVE_MS - (table.now_ms - landed_ms));
    }
}

#[test]
fn choosing_another_piece_for_a_promotion_moves_no_time() {
    for press in [Automatic, Manual] {
        let plan = two_people().from("8/P6k/7p/8/8/8/8/K7 w");
        let mut table = plan.timed("5+3", press).sit();
        table.start_the_clock();
        table.carry("a7-a8");
        if press == Manual {
            table.command("press white");
        }
        table.wait_s(9);
        let (white_ms, black_ms) = (table.left_ms(White), table.left_ms(Black));
        table.command("promote knight");
        assert_eq!(table.moves(), "a8=N");
        assert_eq!(table.left_ms(White), white_ms);
        assert_eq!(table.left_ms(Black), black_ms - 50);
    }
}

#[test]
fn a_takeback_gives_the_turn_its_time_again() {
    for is_by_hand in [false, true] {
        let mut table = two_people().timed("5+3", Automatic).sit();
        table.play("e4 e5");
        let (white_ms, black_ms) = (FIVE_MS + 3_000, table.left_ms(Black));
        table.wait_s(20);
        table.play("Nf3");
        table.wait_s(20);
        if !is_by_hand {
            table.command("takeback");
            table.wait_s(30);
            assert_eq!((table.running(), table.left_ms(White)), (None, white_ms));
        }
        table.lift("f3");
        table.put("g1");
        table.wait_ms_or_until(5_000, |table| table.running() == Some(White));
        assert_eq!(table.moves(), "e4 e5");
        assert!(white_ms - table.left_ms(White) < 400);
        assert_eq!(table.left_ms(Black), black_ms);
    }
}

#[test]
fn the_engine_pays_for_its_search_and_nobody_for_carrying_its_move_out() {
    for sensing in SENSORS {
        let plan = engine_as(Black).sensing(sensing);
        let mut table = plan.timed("5+0", Automatic).sit();
        table.lift("e2");
        table.put("e3");
        table.wait_ms_or_until(5_000, |table| table.search.is_some());
        let asked_ms = table.now_ms - (FIVE_MS - table.left_ms(Black));
        table.wait_s(4);
        let thought_ms = table.now_ms - asked_ms;
        assert!(thought_ms < 4_400);
        table.engine_answers("e6");
        table.wait_s(30);
        table.lift("e7");
        assert_eq!(table.running(), None);
        let landed_ms = table.land("e6");
        table.wait_s(3);
        assert_eq!(table.left_ms(Black), FIVE_MS - thought_ms);
        let charged_ms = FIVE_MS - table.left_ms(White);
        assert!(charged_ms.abs_diff(table.now_ms - landed_ms) < 300);
    }
}

#[test]
fn nobody_is_charged_while_the_board_is_silent() {
    let mut table = two_people().timed("1+0", Automatic).sit();
    table.play("e4");
    // The flag falls before the silence is noticed.
    table.wait_ms(table.left_ms(Black) - 300);
    let black_ms = table.left_ms(Black);
    for _ in 0..1_000 {
        table.now_ms += 100;
        table.brain.advance(table.now_ms, &[]);
    }
    assert_eq!((table.status(), table.running()), ("No board".into(), None));
    assert!(table.left_ms(Black) >= black_ms);
    table.wait_ms_or_until(20_000, |table| table.running().is_some());
    assert_eq!(
        (table.running(), table.game().record().ending),
        (Some(Black), None)
    );
}

#[test]
fn a_pause_holds_the_engine_and_a_move_ends_it() {
    let mut table = engine_as(Black).timed("5+0", Automatic).sit();
    table.start_the_clock();
    table.command("pause");
    assert_eq!(table.notes(), ["The clock is paused."]);
    table.wait_s(600);
    table.lift("e2");
    table.put("e3");
    table.command("pause");
    table.wait_s(5);
    assert_eq!(table.search, None);
    assert_eq!(table.prompt(), "Adoube moves when the clock runs again.");
    table.command("resume");
    table.engine_plays("e5");
    table.command("pause");
    table.play("d4");
    assert_eq!(table.running(), Some(Black));
    assert!(table.left_ms(White) > FIVE_MS - 5_000);
}

#[test]
fn a_flag_falls_on_the_millisecond_even_with_a_piece_in_the_air() {
    let mut table = two_people().timed("10s+0", Automatic).sit();
    let started_ms = table.start_the_clock();
    table.lift("e2");
    table.wait_ms_or_until(60_000, |table| table.status() == "Black wins");
    assert_eq!(table.now_ms, started_ms + 10_000);
    table.put("e4");
    table.wait_s(3);
    assert_eq!(table.prompt(), "White ran out of time. Black wins.");
    assert_eq!((table.moves(), table.running()), ("".into(), None));
}

#[test]
fn a_move_that_lands_in_time_counts_though_it_is_called_after_the_flag() {
    for (early_ms, moves) in [(150, "e3"), (20, "e3"), (0, "")] {
        let plan = two_people().rules(|it| it.careful = true);
        let mut table = plan.timed("10s+0", Automatic).sit();
        let flag_ms = table.start_the_clock() + 10_000;
        table.lift("e2");
        table.wait_ms(flag_ms - early_ms - table.now_ms);
        table.let_go("e3");
        table.wait_ms(early_ms);
        assert_eq!((table.now_ms, table.moves()), (flag_ms, "".into()));
        table.wait_s(3);
        assert_eq!(table.moves(), moves);
        assert_eq!(table.game().record().ending.is_some(), moves.is_empty());
    }
}

#[test]
fn a_piece_that_goes_on_after_the_flag_loses() {
    let mut table = two_people().timed("3s+0 vs 1+0", Automatic).sit();
    table.start_the_clock();
    table.carry("e2-e3");
    assert_eq!(table.moves(), "e3");
    table.carry("e3-e4");
    assert_eq!(table.status(), "Black wins");
}

#[test]
fn a_flag_is_a_draw_when_the_other_side_can_never_mate() {
    for (fen, status) in [
        ("4k3/8/8/8/8/8/P7/4K3 w", "Draw"),
        ("4k3/6n1/8/8/8/8/P7/4K3 w", "Black wins"),
        // The only move takes Black's last piece.
        ("4k3/8/8/8/8/8/P5q1/7K w", "Draw"),
    ] {
        let mut table = two_people().from(fen).timed("5s+0", Automatic).sit();
        table.start_the_clock();
        table.wait_s(5);
        assert_eq!(table.status(), status, "{fen}");
    }
}

#[test]
fn an_arbiter_can_give_time_even_after_the_flag() {
    let mut table = two_people().timed("10s+0", Automatic).sit();
    table.play("e4");
    table.wait_s(60);
    assert_eq!(table.status(), "White wins");
    let game = &mut table.brain.game;
    (game.correct_clock(table.now_ms, Black, Correction::Add(120_000))).unwrap();
    (game.correct_clock(table.now_ms, White, Correction::Set(45_000))).unwrap();
    table.wait_s(1);
    table.assert_left(Black, 119_000);
    table.play("e5");
    table.command("takeback");
    assert_eq!(table.left_ms(White), 45_000);
}

#[test]
fn by_hand_the_clock_runs_until_it_is_pressed() {
    let mut table = two_people().timed("5+3", Manual).sit();
    let started_ms = table.start_the_clock();
    assert!(!table.offers("press white"));
    table.play("e4");
    assert_eq!(table.prompt(), "White: press your clock.");
    table.play("e5");
    assert!(!table.offers("press black"));
    let pressed_ms = table.now_ms;
    table.command("press white");
    table.assert_left(White, FIVE_MS + 3_000 - (pressed_ms - started_ms));
    assert_eq!(table.running(), Some(Black));
    table.command("press black");

    // The press comes before the call, and hastens it.
    table.lift("d2");
    table.let_go("d3");
    table.wait_ms(80);
    assert_eq!(table.moves(), "e4 e5");
    table.command("press white");
    assert_eq!(table.moves(), "e4 e5 d3");
    assert_eq!(table.running(), Some(Black));
}

#[test]
fn the_engine_waits_for_the_press_and_mate_needs_none() {
    let plan = engine_as(Black).from("6k1/p4ppp/8/8/8/8/7P/1R2K3 w");
    let mut table = plan.on("pico-matrix").timed("1+0", Manual).sit();
    table.play("h3");
    assert_eq!(table.search, None);
    table.push(Control::Confirm);
    table.engine_plays("a6");
    assert_eq!(table.running(), Some(White));
    table.play("Rb8#");
    table.wait_s(100);
    assert_eq!(table.prompt(), "Checkmate. White wins.");
    assert_eq!(
        table.game().record().timing.as_ref().unwrap().times.len(),
        3
    );
}

#[test]
fn the_times_survive_a_restart() {
    let mut table = two_people().timed("5+3", Automatic).sit();
    table.play("e4");
    let stale = table.game().saved_clock().unwrap();
    table.play("e5");
    table.wait_s(40);
    let (record, saved) = (table.stored.clone().unwrap(), table.game().saved_clock());
    let (white_ms, black_ms) = (table.left_ms(White), table.left_ms(Black));
    for (saved, white_ms) in [(saved.unwrap(), white_ms), (stale, FIVE_MS + 3_000)] {
        table.now_ms += 3_600_000;
        let mut game = Game::new(table.now_ms, record.clone(), false);
        assert!(game.restore_clock("1;5+3;nonsense").is_err());
        game.restore_clock(&saved).unwrap();
        table.brain = Brain::new(game, table.board.description());
        table.board.restart_chip(table.now_ms);
        table.wait_ms_or_until(20_000, |table| table.running().is_some());
        table.assert_left(White, white_ms);
        assert_eq!(table.left_ms(Black), black_ms);
    }
}

#[test]
fn low_time_is_said_lit_and_sounded_and_the_display_counts_down() {
    let mut table = two_people().on("pico-matrix").timed("1+0", Automatic).sit();
    table.start_the_clock();
    table.wait_ms(10_400);
    assert_eq!(
        table.board.display()[..2],
        ["White to move", "0:49   <    1:00"]
    );
    assert!(table.board.last_beep().is_none());
    table.wait_s(44);
    assert_eq!(table.notes(), ["White is short of time."]);
    assert_eq!(table.lights(), "LowTime e1");
    assert!(table.board.last_beep().unwrap().hz > 3_000);
    assert_eq!(table.board.display()[1], "0:05.5  <   1:00");
    table.wait_s(6);
    assert_eq!(table.board.display()[..2], ["Black wins", "on time"]);
}
