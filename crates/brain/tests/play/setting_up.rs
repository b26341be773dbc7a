//! Bringing the pieces to a new game, or to one that is resumed.

use adoube_game::{Record, chess960};
use adoube_sim::Sensing;
use shakmaty::{Board, Color, Position, Square};

use crate::table::{Plan, SENSORS, engine_as, two_people};

const LUCENA: &str = "1K1k4/1P6/8/8/8/8/r7/2R5 w - -";

#[test]
fn an_empty_board_is_led_to_the_position() {
    let mut table = two_people().from(LUCENA).pieces(Board::empty()).sit();
    assert_eq!(table.status(), "Setting up");
    assert_eq!(
        table.prompt(),
        "Put a white rook on c1. That is one of 5 squares to put right."
    );
    assert_eq!(table.lights(), "Missing a2 b7 b8 d8, To c1");

    assert_eq!(table.follow_the_steps(), 5);
    table.play("Rd1");
    assert!(table.stands_right() && table.moves() == "Rd1");
}

#[test]
fn the_usual_position_is_led_to_a_fen() {
    for sensing in SENSORS {
        let mut table = two_people().sensing(sensing).sit();
        table.start(two_people().from(LUCENA));
        table.follow_the_steps();
        assert!(table.stands_right() && table.moves().is_empty());
    }
}

#[test]
fn the_usual_position_is_led_to_chess960_though_the_same_squares_are_occupied() {
    for number in (0..960).step_by(47) {
        let mut table = two_people().sensing(SENSORS[usize::from(number % 2)]).sit();
        table.start(two_people().starting_at(chess960(number).unwrap()));
        assert_eq!(table.status(), "Setting up");
        table.follow_the_steps();
        table.play("e4");
        assert!(
            table.stands_right() && table.moves() == "e4",
            "position {number}"
        );
    }
}

#[test]
fn sensors_that_name_the_pieces_see_king_and_queen_swapped() {
    let swapped = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR"
        .parse()
        .unwrap();
    let mut table = two_people()
        .sensing(Sensing::Identity)
        .pieces(swapped)
        .sit();
    assert_eq!(table.prompt(), "Take the white king off d1.");
    assert_eq!(table.follow_the_steps(), 3);
    assert!(table.stands_right());
}

#[test]
fn the_engine_waits_for_the_pieces() {
    let mut table = engine_as(Color::White)
        .from(LUCENA)
        .pieces(Board::empty())
        .sit();
    table.wait_s(60);
    assert_eq!(table.search, None);
    table.follow_the_steps();
    assert_eq!(
        (table.prompt(), table.searches),
        ("Adoube is thinking.".into(), 1)
    );
}

/// A game that was switched off, and how its pieces stood.
fn interrupted(plan: Plan, play: impl FnOnce(&mut crate::table::Table)) -> (Record, Board) {
    let mut table = plan.sit();
    play(&mut table);
    (table.game().record().clone(), table.board.placement())
}

#[test]
fn a_resumed_game_leads_back_pieces_that_were_moved_meanwhile() {
    for sensing in SENSORS {
        let (record, mut pieces) = interrupted(two_people(), |table| table.play("e4 e5 Nf3"));
        let knight = pieces.remove_piece_at(Square::F3).unwrap();
        pieces.set_piece_at(Square::A5, knight);

        let mut table = Plan::resuming(record).sensing(sensing).pieces(pieces).sit();
        assert_eq!(table.prompt(), "The knight on a5 goes to f3.");
        table.carry("a5-f3");
        table.play("Nc6");
        assert_eq!(table.moves(), "e4 e5 Nf3 Nc6");
    }
}

#[test]
fn pieces_found_on_their_home_squares_do_not_cost_the_resumed_game() {
    for sensing in SENSORS {
        let (record, _) = interrupted(two_people(), |table| table.play("e4 e5 Nf3 Nc6 Bb5"));
        let mut table = Plan::resuming(record)
            .sensing(sensing)
            .pieces(Board::new())
            .sit();
        table.wait_s(60);
        table.follow_the_steps();
        assert!(table.stands_right() && table.moves() == "e4 e5 Nf3 Nc6 Bb5");
    }
}

fn awaiting(san: &str) -> (Record, Board) {
    interrupted(engine_as(Color::Black), |table| {
        table.play("e4");
        table.engine_plays("d5");
        table.play("a3");
        table.engine_answers(san);
    })
}

#[test]
fn a_resumed_game_asks_for_the_engines_move_without_thinking_again() {
    let (record, pieces) = awaiting("Nf6");
    let mut table = Plan::resuming(record).pieces(pieces).sit();
    assert_eq!(table.prompt(), "Make Black's move: knight from g8 to f6.");
    table.play("Nf6");
    assert_eq!((table.status(), table.searches), ("Your move".into(), 0));
}

#[test]
fn the_engines_move_may_have_been_carried_out_meanwhile() {
    for (sensing, san) in SENSORS
        .into_iter()
        .flat_map(|sensing| [(sensing, "Nf6"), (sensing, "dxe4")])
    {
        let (record, _) = awaiting(san);
        let pieces = record.positions().last().unwrap().board().clone();
        let mut table = Plan::resuming(record).sensing(sensing).pieces(pieces).sit();
        table.wait_s(5);
        table.carry("h2-h3");
        assert_eq!(table.moves(), format!("e4 d5 a3 {san} h3"));
    }
}
