//! Boards that feel presses: the origin, then the target.

use adoube_sim::Sensing;
use shakmaty::Color;

use crate::table::{engine_as, two_people};

#[test]
fn a_game_against_the_engine_with_every_special_move() {
    let mut table = engine_as(Color::Black).sensing(Sensing::Keys).sit();
    for (ours, theirs) in [
        ("e4", "Nf6"),
        ("e5", "d5"),
        ("exd6", "e6"),
        ("dxc7", "Be7"),
        ("Nf3", "O-O"),
        ("Be2", "a6"),
        ("O-O", "a5"),
    ] {
        table.play(ours);
        table.engine_plays(theirs);
    }
    table.lift("c7");
    table.command("promote knight");
    table.put("d8");
    assert_eq!(
        table.moves(),
        "e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 Nf3 O-O Be2 a6 O-O a5 cxd8=N"
    );
}

#[test]
fn a_refused_move_is_carried_back_or_on() {
    let mut table = two_people().sensing(Sensing::Keys).sit();
    table.carry("e2-e5");
    assert_eq!(table.prompt(), "The pawn on e5 goes back to e2.");
    table.carry("e5-e2");
    assert_eq!(
        table.prompt(),
        "White: lift a piece to see where it can go."
    );

    table.carry("d2-d5 d5-d4");
    assert_eq!(table.moves(), "d4");
}

#[test]
fn only_the_engines_own_move_is_accepted() {
    let mut table = engine_as(Color::White).sensing(Sensing::Keys).sit();
    table.engine_answers("e4");
    table.carry("d2-d4");
    assert_eq!(table.prompt(), "The pawn on d4 goes back to d2.");
    table.carry("d4-d2 e2-e4");
    assert_eq!(
        (table.moves(), table.status()),
        ("e4".into(), "Your move".into())
    );
}

#[test]
fn pressing_a_move_backwards_takes_it_back() {
    let mut table = two_people().sensing(Sensing::Keys).sit();
    table.play("e4 d5 exd5");
    table.carry("d5-e4");
    table.fetch('p');
    table.put("d5");
    assert_eq!(table.moves(), "e4 d5");

    table.carry("d5-d7");
    table.play("e5");
    assert_eq!(table.moves(), "e4 e5");
}

#[test]
fn the_rook_follows_its_king_back_without_being_selected() {
    let mut table = two_people()
        .from("4k3/8/8/8/8/8/8/4K2R w K -")
        .sensing(Sensing::Keys)
        .sit();
    table.play("O-O");
    table.carry("g1-e1 f1-h1");
    assert_eq!((table.moves(), table.lights()), ("".into(), "".into()));
    table.play("Rh7");
    assert_eq!(table.moves(), "Rh7");
}

#[test]
fn after_the_takeback_command_carrying_the_pieces_back_presses_no_move() {
    let mut table = engine_as(Color::Black).sensing(Sensing::Keys).sit();
    table.play("e4");
    table.engine_plays("e5");
    table.command("takeback");
    table.carry("e5-e7 e4-e2");
    assert_eq!((table.moves(), table.lights()), ("".into(), "".into()));
    table.play("e3");
    assert_eq!(table.moves(), "e3");
}
