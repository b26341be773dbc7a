//! Playing the engine, whose moves a hand carries out.

use adoube_game::{Purpose, Seat};
use adoube_sim::Sensing;
use shakmaty::Color;

use crate::table::{SENSORS, engine_as, legal, two_people};

#[test]
fn its_move_is_lit_and_carried_out() {
    for sensing in SENSORS {
        let mut table = engine_as(Color::Black).sensing(sensing).sit();
        assert_eq!((table.status(), table.search), ("Your move".into(), None));
        table.play("e4");
        assert_eq!(table.prompt(), "Adoube is thinking.");

        table.engine_answers("Nf6");
        assert_eq!(table.prompt(), "Make Black's move: knight from g8 to f6.");
        assert_eq!(table.lights(), "From g8, To f6");

        table.lift("g8");
        table.wait_s(5);
        assert_eq!(table.lights(), "From g8, To f6");
        table.put("f6");
        assert_eq!(table.prompt(), "Lift a piece to see where it can go.");
        assert_eq!((table.moves(), table.searches), ("e4 Nf6".into(), 1));
    }
}

#[test]
fn its_special_moves_are_spelled_out() {
    for (san, sentence, lights) in [
        (
            "Rxa7",
            "rook on a1 takes the pawn on a7",
            "Capture a7, From a1",
        ),
        (
            "O-O",
            "castling, king from e1 to g1 and rook from h1 to f1",
            "From e1 h1, To f1 g1",
        ),
        (
            "exd6",
            "pawn from e5 to d6, taking the pawn on d5 en passant",
            "Capture d5, From e5, To d6",
        ),
        (
            "b8=N",
            "pawn from b7 to b8, promoting to a knight",
            "From b7, To b8",
        ),
    ] {
        for sensing in SENSORS {
            let fen = "4k3/pP6/8/3pP3/8/8/8/R3K2R w KQ d6";
            let mut table = engine_as(Color::White).from(fen).sensing(sensing).sit();
            table.engine_answers(san);
            assert_eq!(table.prompt(), format!("Make White's move: {sentence}."));
            assert_eq!(table.lights(), lights);

            table.play(san);
            assert_eq!(
                (table.moves(), table.status()),
                (san.into(), "Your move".into())
            );
        }
    }
}

#[test]
fn its_move_may_be_carried_out_slowly_and_in_any_order() {
    let fen = "4k3/pP6/8/8/8/8/8/R3K2R w KQ -";
    for (san, first, prompt, second) in [
        (
            "Rxa7",
            "a7-aside",
            "Make White's move: rook on a1 takes the pawn on a7.",
            "a1-a7",
        ),
        (
            "O-O",
            "h1-f1",
            "Finish the move. The king on e1 goes to g1.",
            "e1-g1",
        ),
    ] {
        for sensing in SENSORS {
            let mut table = engine_as(Color::White).from(fen).sensing(sensing).sit();
            table.engine_answers(san);
            table.carry(first);
            table.wait_s(5);
            assert_eq!(table.prompt(), prompt);
            table.carry(second);
            assert_eq!(table.status(), "Your move");
        }
    }

    let mut table = engine_as(Color::White)
        .from(fen)
        .sensing(Sensing::Identity)
        .sit();
    table.engine_answers("b8=N");
    table.carry("b7-b8");
    assert_eq!(
        table.prompt(),
        "Finish the move. Take the white pawn off b8."
    );
}

#[test]
fn a_wrong_move_made_for_it_is_put_right_by_name() {
    for sensing in SENSORS {
        let mut table = engine_as(Color::Black).sensing(sensing).sit();
        table.play("e4");
        table.engine_answers("Nf6");
        table.carry("b8-c6");
        table.wait_s(30);
        assert_eq!(table.prompt(), "The knight on c6 goes back to b8.");
        assert_eq!(table.lights(), "Extra c6, Missing b8");

        table.carry("c6-b8");
        assert_eq!(table.prompt(), "Make Black's move: knight from g8 to f6.");
        table.carry("g8-h6");
        assert_eq!(table.prompt(), "The knight on h6 goes back to g8.");
        table.carry("h6-f6");
        assert_eq!(
            (table.moves(), table.status()),
            ("e4 Nf6".into(), "Your move".into())
        );
    }
}

#[test]
fn the_reply_may_begin_before_its_move_has_landed() {
    for sensing in SENSORS {
        let mut table = engine_as(Color::White).sensing(sensing).sit();
        table.engine_answers("e4");
        table.lift("c7");
        table.lift("e2");
        table.put("e4");
        table.put("c5");
        assert_eq!(table.moves(), "e4 c5");
        assert_eq!(table.prompt(), "Adoube is thinking.");
    }
}

#[test]
fn moving_for_it_while_it_thinks_changes_nothing() {
    for sensing in SENSORS {
        let mut table = engine_as(Color::Black).sensing(sensing).sit();
        table.play("e4");
        table.carry("e7-e5");
        table.wait_s(30);
        assert_eq!((table.moves(), table.searches), ("e4".into(), 1));
        assert_eq!(table.prompt(), "The pawn on e5 goes back to e7.");

        table.engine_answers("c5");
        table.carry("e5-e7 c7-c5");
        assert_eq!(
            (table.moves(), table.status()),
            ("e4 c5".into(), "Your move".into())
        );
    }
}

#[test]
fn a_revised_move_cancels_the_search_and_its_late_answer_is_ignored() {
    let mut table = engine_as(Color::Black).sit();
    table.carry("e2-e3");
    let (stale, _) = table.search.unwrap();
    let late = legal(table.game().position(), "a6");

    table.carry("e3-e4");
    table.brain.game.answer(table.now_ms, stale, late, 0);
    assert_eq!(table.moves(), "e4");

    table.engine_answers("c5");
    table.wait_s(30);
    assert_eq!((table.moves(), table.search), ("e4 c5".into(), None));
}

#[test]
fn a_move_revised_after_the_answer_withdraws_that_answer() {
    let mut table = engine_as(Color::Black).sit();
    table.carry("e2-e3");
    table.engine_answers("a6");
    table.carry("e3-e4");
    assert_eq!(
        (table.moves(), table.prompt()),
        ("e4".into(), "Adoube is thinking.".into())
    );
}

#[test]
fn its_mate_ends_the_game_once_it_is_on_the_board() {
    let mut table = engine_as(Color::Black).sit();
    table.play("f3");
    table.engine_plays("e5");
    table.play("g4");
    table.engine_answers("Qh4");
    table.wait_s(30);
    assert_eq!(table.prompt(), "Make Black's move: queen from d8 to h4.");

    table.play("Qh4");
    assert_eq!(table.prompt(), "Checkmate. Black wins.");
}

#[test]
fn against_itself_it_waits_for_each_move_to_be_carried_out() {
    let mut plan = engine_as(Color::White);
    plan.record.seats.black = Seat::Engine { level: 3 };
    let mut table = plan.sit();
    table.engine_answers("d4");
    assert_eq!(table.search, None);

    table.play("d4");
    assert!(matches!(table.search, Some((_, Purpose::Play(3)))));
}

#[test]
fn a_hint_comes_in_two_steps_and_is_shown_until_a_move_is_made() {
    let mut table = two_people().sit();
    table.command("hint");
    assert!(matches!(table.search, Some((_, Purpose::Hint))));
    table.engine_answers("Nf3");
    assert_eq!(table.notes(), ["Hint: move the knight on g1."]);
    assert_eq!(table.lights(), "Hint g1");
    table.command("hint");
    assert_eq!((table.searches, table.offers("hint")), (1, false));
    assert_eq!(table.notes(), ["Hint: knight from g1 to f3."]);
    assert_eq!(
        (table.moves(), table.lights()),
        ("".into(), "Hint f3 g1".into())
    );

    table.lift("g1");
    assert_eq!(table.lights(), "Hint f3, Lifted g1, Target h3");
    table.put("h3");
    table.wait_s(1);
    assert_eq!((table.notes(), table.lights()), (vec![], "".into()));
}

#[test]
fn a_move_stops_the_search_for_a_hint() {
    let mut table = two_people().sit();
    table.command("hint");
    table.play("a3");
    assert_eq!(table.search, None);
}
