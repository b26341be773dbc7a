//! Moves that are each a routine of their own, and requests that have no plan.

use adoube_motion::{Budget, Drag, Layout, Man, Sizes, Speeds, Table, Vec2};
use shakmaty::san::San;
use shakmaty::{Board, Position, Role, Square};

use crate::{follow, layout, position};

/// Plays a move and takes it back, with and without a search. Gives the searched move's outcome.
fn play(base_mm: f32, fen: &str, san: &str) -> (Vec<Drag>, Vec<Man>) {
    let (layout, before) = (layout(base_mm), position(fen));
    let played = san.parse::<San>().unwrap().to_move(&before).unwrap();
    let after = before.clone().play(played).unwrap();
    let [_, searched] = [Budget::WHOLE_SQUARES, Budget::FULL].map(|budget| {
        let mut table = Table::new(layout.clone(), before.board()).unwrap();
        let plan = follow(&mut table, after.board(), budget);
        follow(&mut table, before.board(), budget);
        (plan.drags, plan.after.men().to_vec())
    });
    searched
}

fn on(men: &[Man], square: Square) -> Man {
    *men.iter()
        .find(|man| man.at == Some(layout(39.0).centre(square)))
        .unwrap()
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn a_clear_move_is_one_straight_drag() {
    let (drags, _) = play(39.0, START, "e4");
    assert_eq!(drags, [[Vec2::new(225.0, 75.0), Vec2::new(225.0, 175.0)]]);
}

#[test]
fn pawns_step_aside_only_for_a_wide_knight() {
    assert_eq!(play(22.0, START, "Nf3").0.len(), 1);
    assert!(play(30.0, START, "Nf3").0.len() >= 3);
}

#[test]
fn en_passant_parks_the_pawn_that_was_passed() {
    let (drags, _) = play(30.0, "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "exd6");
    assert!(drags.iter().any(|drag| drag[0] == Vec2::new(175.0, 225.0)));
}

#[test]
fn king_and_rook_castle_from_any_squares() {
    for (rank, san, least_drags) in [
        ("RNBQK2R w K", "O-O", 2),
        ("RNBBQKRN w G", "O-O", 3),
        ("RNBQN1KR w H", "O-O", 1),
        ("RK2BBNR w A", "O-O-O", 2),
    ] {
        let (drags, _) = play(39.0, &format!("4k3/8/8/8/8/8/PPPPPPPP/{rank} - 0 1"), san);
        assert!(drags.len() >= least_drags, "{rank}");
    }
}

#[test]
fn a_rook_waits_in_a_pocket_while_its_king_goes_by() {
    let (drags, _) = play(37.0, "4k3/8/8/8/8/8/PPPPPPPP/RNBQK2R w K - 0 1", "O-O");
    assert_eq!(drags.len(), 3);
}

#[test]
fn every_preset_with_a_robot_has_a_layout() {
    let mut robots = 0;
    for preset in adoube_board::PRESETS {
        let board = adoube_board::Board::parse(preset.text).unwrap();
        assert_eq!(Layout::of(&board).is_ok(), board.robot().is_some());
        robots += usize::from(board.robot().is_some());
    }
    assert!(robots > 0);
}

#[test]
fn a_promoted_pawn_is_swapped_for_a_parked_piece() {
    let (_, men) = play(39.0, "1r2k3/P7/8/8/8/8/8/3QK3 w - - 0 1", "axb8=Q");
    assert_eq!(on(&men, Square::B8).piece.role, Role::Queen);
}

#[test]
fn a_pawn_stands_in_when_no_such_piece_is_parked() {
    let (drags, men) = play(39.0, "4k3/P7/8/8/8/8/8/1N2K1N1 w - - 0 1", "a8=N");
    let pawn = on(&men, Square::A8);
    assert_eq!(
        (pawn.piece.role, pawn.role, drags.len()),
        (Role::Pawn, Role::Knight, 1)
    );
}

#[test]
fn a_position_beyond_the_set_is_refused() {
    let mut board = Board::new();
    board.set_piece_at(Square::E4, shakmaty::Color::White.pawn());
    let error = Table::new(layout(30.0), &board).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the set has too few pieces: none is left for e4, which needs P"
    );
}

#[test]
fn impossible_sizes_are_refused() {
    for base_mm in [39.1, 9.0, -1.0, f32::NAN] {
        let error = Layout::new(Sizes::uniform(50.0, base_mm), Speeds::default()).unwrap_err();
        assert_eq!(
            error.to_string(),
            "on these squares a base must be from 10.0 to 39.0 mm"
        );
    }
}
