//! What the robot cannot do, and asks a hand for.

use adoube_motion::Vec2;
use adoube_sim::Place;
use shakmaty::fen::Fen;
use shakmaty::{Board, CastlingMode, Chess, Color, Position, PositionError};

use crate::robot::{EXCHANGE, robot_as};

#[test]
fn with_no_parking_a_hand_takes_the_victim_and_the_robot_moves() {
    let plan = robot_as(Color::Black).gantry(|it| it.parking = false);
    let mut table = plan.from(EXCHANGE).ready();
    table.engine_answers("Qxd5");
    table.let_it_work();
    let asked = "The robot needs a hand. Take the white pawn off d5.";
    assert_eq!(
        (table.prompt(), table.board.tally().drags),
        (asked.into(), 0)
    );
    assert_eq!(table.help_it_finish().len(), 1);
    table.assert_all_is_well();
}

#[test]
fn a_reset_asks_last_for_the_pieces_that_a_person_kept() {
    let mut table = robot_as(Color::Black).ready();
    for (ours, its) in [("e4", "d5"), ("exd5", "Nf6"), ("a3", "Nxd5")] {
        table.play(ours);
        table.robot_plays(its);
    }
    table.start(robot_as(Color::Black));
    table.let_it_work();
    assert_eq!(
        table.prompt(),
        "The robot needs a hand. Put a black pawn on d7."
    );
    assert_eq!(table.board.placement().occupied().count(), 31);
    assert_eq!(table.help_it_finish().len(), 1);
    table.assert_all_is_well();
}

#[test]
fn a_parked_piece_that_has_gone_is_asked_for() {
    let mut table = robot_as(Color::White)
        .from("8/P6k/8/8/8/8/8/K7 w - - 0 1")
        .ready();
    let parked = table.brain.robot_table().unwrap().parked();
    let others = parked.filter(|&(piece, _)| piece != Color::White.queen());
    table
        .board
        .park(table.now_ms, others.map(|(piece, at)| (piece, at.into())));
    table.engine_answers("a8=Q");
    table.let_it_work();
    let asked = table.prompt();
    assert!(asked.ends_with("Put a white queen on a8."), "{asked}");
    table.help_it_finish();
    table.assert_all_is_well();
}

#[test]
fn a_piece_that_a_hand_fetches_from_the_parking_is_not_looked_for_there() {
    let mut table = robot_as(Color::Black).ready();
    for (ours, its) in [("e4", "d5"), ("a3", "dxe4")] {
        table.play(ours);
        table.robot_plays(its);
    }
    table.lift("e4");
    table.put("d5");
    let mut parked = table.board.pieces().filter(|it| it.place == Place::Parked);
    let pawn = parked.find(|view| view.piece == Color::White.pawn());
    drop(parked);
    table.take_in_hand(pawn.unwrap().id);
    table.put("e4");
    table.carry("a3-a2");
    assert_eq!(table.moves(), "e4 d5");
    table.start(robot_as(Color::Black));
    assert_eq!(table.help_it_finish(), []);
    table.assert_all_is_well();
}

#[test]
fn with_no_plan_it_says_why_and_carries_on_after_the_player() {
    let mut table = robot_as(Color::White).ready();
    let fen: Fen = "4k3/8/8/8/8/8/PPPPPPPP/NNN1K3 w - - 0 1".parse().unwrap();
    let crowd = fen.into_position::<Chess>(CastlingMode::Standard);
    let crowd = crowd
        .or_else(PositionError::ignore_too_much_material)
        .unwrap();
    table.start(robot_as(Color::White).starting_at(crowd.clone()));
    table.let_it_work();
    let note = &table.notes()[0];
    assert!(note.starts_with("The robot cannot do this, because the set has too few pieces"));
    table.arrange(crowd.board());
    table.engine_plays("Nab3");
    assert_eq!(table.moves(), "Nab3");

    table.arrange(&Board::new());
    table.robot_plays("e4");
    assert_eq!((table.moves(), table.notes()), ("e4".into(), vec![]));
}

#[test]
fn a_piece_that_is_hemmed_in_is_left_to_the_player() {
    let mut table = robot_as(Color::White)
        .from("8/P6k/8/8/8/8/8/K7 w - - 0 1")
        .ready();
    // The one queen is parked at the back, behind places that may each hold a piece.
    let layout = table.brain.robot_table().unwrap().layout().clone();
    let back = layout
        .slots_mm()
        .min_by(|a, b| a.x.total_cmp(&b.x))
        .unwrap();
    let is_beside = |slot: &Vec2| (1.0..60.0).contains(&slot.distance(back));
    let doubts = layout.slots_mm().filter(is_beside);
    let doubts: Vec<_> = doubts.map(|at| format!("?r:{},{} ", at.x, at.y)).collect();
    let bare = adoube_motion::Table::bare(layout, &table.board.placement()).unwrap();
    let memory = (bare.to_string())
        .replacen("Q:-", &format!("Q:{},{}", back.x, back.y), 1)
        .replace("magnet:", &(doubts.concat() + "magnet:"));
    table.brain.restore_robot(&memory).unwrap();
    table
        .board
        .park(table.now_ms, [(Color::White.queen(), back.into())]);

    table.engine_answers("a8=Q");
    table.let_it_work();
    let notes = table.notes().concat();
    assert!(
        notes.starts_with("The robot cannot do this, because no way can be cleared"),
        "{notes}"
    );
    assert!(
        table.prompt().starts_with("Make White's move"),
        "{}",
        table.prompt()
    );
    assert_eq!(table.board.tally().drags, 0);
    table.play("a8=Q Kg6");
    table.robot_plays("Kb1");
}

#[test]
fn hands_that_have_cleared_the_board_are_left_to_set_it_up() {
    let mut table = robot_as(Color::White).ready();
    table.robot_plays("e4");
    table.arrange(&Board::empty());
    table.start(robot_as(Color::White));
    table.let_it_work();
    assert_eq!(table.status(), "Setting up");
    table.arrange(&Board::new());
    table.robot_plays("d4");
}
