//! Stepping through a game, trying other moves, and being led home.

use adoube_game::{Advice, Effect, Evaluation, Interlude, Press, Purpose, Variation};
use shakmaty::Color::{Black, White};

use crate::table::{SENSORS, engine_as, legal, moves_of, two_people};

#[test]
fn a_line_is_tried_for_both_sides_and_the_game_is_as_it_was() {
    for sensing in SENSORS {
        let plan = engine_as(Black).sensing(sensing);
        let mut table = plan.timed("1+0", Press::Automatic).sit();
        table.play("e4");
        table.engine_plays("e5");
        let (game, white_ms) = (table.game().record().clone(), table.left_ms(White));

        table.command("analyse");
        table.command("step back");
        assert_eq!(table.prompt(), "The pawn on e5 goes to e7.");
        table.follow_the_lights();
        assert_eq!(table.status(), "Analysis: Black to move");
        table.play("d5 exd5");
        table.wait_s(100);
        assert_eq!((table.moves(), table.search), ("e4 d5 exd5".into(), None));
        assert!(!table.offers("resign white") && !table.offers("step forward"));
        assert_eq!(table.stored.as_ref(), Some(&game));

        table.command("return");
        assert_eq!((table.running(), table.left_ms(White)), (None, white_ms));
        assert_ne!(table.lights(), "");
        table.follow_the_lights();
        assert_eq!(
            (table.game().record(), table.running()),
            (&game, Some(White))
        );
        let news = [Some(Interlude::Analysis), None].map(Effect::Interlude);
        assert_eq!(table.news, news);
        table.play("Nf3");
        table.engine_plays("Nc6");
    }
}

#[test]
fn steps_follow_the_line_that_was_tried_and_else_the_game() {
    let mut table = two_people().sit();
    table.play("e4 e5 Nf3");
    table.command("analyse");
    table.brain.game.go_to(table.now_ms, 1).unwrap();
    table.follow_the_lights();
    table.play("c5 c3");
    for (command, moves) in [
        ("step back", "e4 c5"),
        ("step forward", "e4 c5 c3"),
        ("main line", "e4"),
        ("step forward", "e4 e5"),
    ] {
        table.command(command);
        assert_eq!(table.moves(), moves);
    }
    assert!(table.brain.game.go_to(table.now_ms, 4).is_err());
}

#[test]
fn the_best_move_is_shown_for_each_position_on_request() {
    let mut table = two_people().sit();
    table.command("analyse");
    table.command("evaluate");
    let line = Variation {
        evaluation: Evaluation::Centipawns(31),
        moves: vec![legal(table.game().position(), "Nf3")],
    };
    table.coach_answers(Purpose::Evaluate, Advice::Line(line));
    assert_eq!(table.notes(), ["Best: knight from g1 to f3 (+0.31)."]);
    assert_eq!(table.lights(), "Hint f3 g1");
    table.play("e4");
    assert_eq!(
        (table.notes(), table.purpose()),
        (vec![], Some(Purpose::Evaluate))
    );
    table.command("evaluate");
    assert_eq!(table.search, None);
}

#[test]
fn a_stored_mate_is_set_up_and_can_be_taken_back_at_leisure() {
    let mut other = two_people().sit();
    other.play("f3 e5 g4 Qh4#");
    let mut table = two_people().sit();
    table.play("d4");
    (table
        .brain
        .game
        .analyse(table.now_ms, other.game().record(), 4))
    .unwrap();
    assert_eq!(table.status(), "Setting up");
    table.follow_the_lights();
    assert_eq!(table.prompt(), "Checkmate. Black wins.");
    table.wait_s(60);
    table.carry("h4-d8");
    assert_eq!(table.moves(), "f3 e5 g4");
    assert_eq!(moves_of(table.game().kept_record()), "d4");
}

#[test]
fn setting_the_pieces_up_again_goes_to_the_start_and_costs_no_game() {
    let mut table = two_people().sit();
    table.play("e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6");
    table.command("analyse");
    table.wait_s(1);
    table.arrange(&shakmaty::Board::new());
    table.wait_s(5);
    assert_eq!((table.moves(), table.past_games.len()), ("".into(), 0));
    table.command("step forward");
    assert_eq!(table.moves(), "e4");
}
