//! The ways of choosing what a pawn becomes.

use adoube_sim::Sensing;
use shakmaty::Color;

use crate::table::{engine_as, two_people};

const ABOUT_TO_PROMOTE: &str = "1r6/P7/7k/7p/8/8/7P/7K w - -";

#[test]
fn a_queen_is_assumed_and_swapping_it_in_is_no_move() {
    let mut table = two_people().from(ABOUT_TO_PROMOTE).sit();
    table.carry("a7-a8");
    assert_eq!(table.moves(), "a8=Q");

    table.carry("a8-aside");
    table.fetch('Q');
    table.put("a8");
    table.play("Rxa8");
    assert_eq!(table.moves(), "a8=Q Rxa8");
}

#[test]
fn the_piece_is_chosen_with_the_pawn_in_hand() {
    let mut table = two_people().from(ABOUT_TO_PROMOTE).sit();
    assert!(!table.offers("promote knight"));
    table.lift("a7");
    table.command("promote knight");
    table.put("b8");
    table.wait_s(2);
    assert_eq!(table.moves(), "axb8=N");
}

#[test]
fn a_late_choice_makes_the_engine_think_again() {
    let mut table = engine_as(Color::Black).from(ABOUT_TO_PROMOTE).sit();
    table.carry("a7-a8");
    table.engine_answers("Rxa8");
    table.command("promote rook");
    assert_eq!(table.moves(), "a8=R");

    table.engine_plays("Rb1");
    assert_eq!(table.moves(), "a8=R Rb1");
    assert!(!table.offers("promote queen"));
}

#[test]
fn a_late_choice_can_lift_a_stalemate() {
    let mut table = two_people().from("8/5P1k/5K2/8/8/8/8/8 w - -").sit();
    table.carry("f7-f8");
    assert_eq!(table.prompt(), "A draw by stalemate.");

    table.wait_s(5);
    table.command("promote rook");
    table.play("Kh6 Rh8");
    assert_eq!(table.prompt(), "Checkmate. White wins.");
}

#[test]
fn resting_the_pawn_on_a_lit_square_chooses_by_its_file() {
    for (square, promotion) in [
        ("a4", "a8=R"),
        ("b4", "a8=N"),
        ("c4", "a8=B"),
        ("d4", "a8=Q"),
    ] {
        let mut table = two_people().from(ABOUT_TO_PROMOTE).sit();
        table.lift("a7");
        assert_eq!(
            table.lights(),
            "Capture b8, Choice a4 b4 c4 d4, Lifted a7, Target a8"
        );
        assert!(table.notes()[0].starts_with("To choose on the board, first rest the pawn"));

        table.put(square);
        table.wait_s(1);
        table.carry(&format!("{square}-a8"));
        assert_eq!(table.moves(), promotion);
    }
}

#[test]
fn the_board_can_be_used_for_a_late_choice_too() {
    let mut table = two_people().from(ABOUT_TO_PROMOTE).sit();
    table.carry("a7-a8");
    table.carry("a8-b4");
    table.carry("b4-a8");
    assert_eq!(table.moves(), "a8=N");
    assert_eq!(
        table.prompt(),
        "Black: lift a piece to see where it can go."
    );
}

#[test]
fn sensors_that_name_the_pieces_read_the_choice() {
    let mut table = two_people()
        .from(ABOUT_TO_PROMOTE)
        .sensing(Sensing::Identity)
        .sit();
    table.carry("a7-a8");
    assert_eq!(table.moves(), "");
    assert_eq!(
        table.prompt(),
        "Swap the pawn on a8 for the piece that it becomes."
    );

    table.fetch('B');
    table.put("a8");
    table.wait_s(1);
    assert_eq!(table.moves(), "a8=B");
}

#[test]
fn when_calls_are_binding_no_queen_is_assumed() {
    for sensing in [Sensing::Occupancy, Sensing::Keys] {
        let plan = two_people().from(ABOUT_TO_PROMOTE).sensing(sensing);
        let mut table = plan.rules(|rules| rules.no_takebacks = true).sit();
        table.carry("a7-a8");
        table.wait_s(60);
        assert_eq!(table.moves(), "");
        assert_eq!(table.prompt(), "Choose the piece that the pawn becomes.");
        assert!(!table.offers("confirm"));

        table.command("promote knight");
        table.wait_s(1);
        assert_eq!(table.moves(), "a8=N");
        assert!(!table.offers("promote queen"));
    }
}
