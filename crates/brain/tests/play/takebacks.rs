//! Taking moves back, by command and by hand.

use shakmaty::Color;

use crate::table::{SENSORS, engine_as, two_people};

#[test]
fn the_command_leads_the_pieces_back() {
    for sensing in SENSORS {
        let mut table = two_people().sensing(sensing).sit();
        assert!(!table.offers("takeback"));
        table.play("e4 d5 exd5");
        table.command("takeback");
        assert_eq!(table.moves(), "e4 d5");
        assert_eq!(table.prompt(), "The pawn on d5 goes to e4.");

        table.carry("d5-e4");
        assert_eq!(
            (table.prompt(), table.lights()),
            ("Put a black pawn on d5.".into(), "Missing d5".into())
        );
        table.fetch('p');
        table.put("d5");
        table.play("e5");
        assert_eq!(table.moves(), "e4 d5 e5");
    }
}

#[test]
fn putting_the_pieces_back_needs_no_command() {
    for sensing in SENSORS {
        let mut table = two_people().sensing(sensing).sit();
        table.play("e4 d5 exd5");
        table.carry("d5-e4");
        table.fetch('p');
        table.put("d5");
        table.wait_s(2);
        assert_eq!(table.moves(), "e4 d5");

        table.carry("d5-d7");
        table.play("c5");
        assert_eq!(table.moves(), "e4 c5");
    }
}

#[test]
fn against_the_engine_the_command_goes_back_to_the_persons_turn() {
    let mut table = engine_as(Color::White).sit();
    table.engine_plays("e4");
    assert!(!table.offers("takeback"));
    table.play("e5");
    table.engine_plays("Nf3");

    table.command("takeback");
    assert_eq!(table.moves(), "e4");
    table.carry("f3-g1 e5-e7");
    assert_eq!((table.status(), table.search), ("Your move".into(), None));
}

#[test]
fn the_command_stops_a_search_at_once() {
    let mut table = engine_as(Color::Black).sit();
    table.play("e4");
    table.command("takeback");
    assert_eq!((table.moves(), table.search), ("".into(), None));
}

#[test]
fn the_engine_stands_by_its_move_until_the_one_before_is_put_back_too() {
    for sensing in SENSORS {
        let mut table = engine_as(Color::Black).sensing(sensing).sit();
        table.play("e4");
        table.engine_plays("c5");
        table.carry("c5-c7");
        assert_eq!(table.prompt(), "Make Black's move: pawn from c7 to c5.");

        table.carry("e4-e2");
        assert_eq!((table.moves(), table.searches), ("".into(), 1));
        table.play("d4");
        assert_eq!((table.moves(), table.searches), ("d4".into(), 2));
    }
}

#[test]
fn a_result_is_withdrawn_before_any_move_is() {
    let mut table = two_people().sit();
    table.play("e4");
    table.command("resign black");
    table.command("takeback");
    table.play("e5");
    assert_eq!(
        (table.moves(), table.status()),
        ("e4 e5".into(), "White to move".into())
    );
}

#[test]
fn the_command_takes_back_a_mate() {
    let mut table = two_people().sit();
    table.play("f3 e5 g4 Qh4");
    table.wait_s(60);
    table.command("takeback");
    assert_eq!(table.prompt(), "The queen on h4 goes to d8.");

    table.carry("h4-d8");
    table.play("d5");
    assert_eq!(table.moves(), "f3 e5 g4 d5");
}
