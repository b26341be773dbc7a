//! Seeded games of random moves, which capture and promote far more than people do.

use adoube_motion::{Budget, Layout, Sizes, Speeds, Table};
use fastrand::Rng;
use shakmaty::{Board, ByRole, Chess, Position, Square};

use crate::{follow, layout};

/// Plays a game with some takebacks and resets the board. Gives the time that the moves took.
fn play(layout: &Layout, budget: Budget, seed: u64) -> f32 {
    let mut rng = Rng::with_seed(seed);
    let mut position = Chess::new();
    let mut table = Table::new(layout.clone(), position.board()).unwrap();
    let mut seconds = 0.0;
    for _ in 0..200 {
        let Some(played) = rng.choice(position.legal_moves()) else {
            break;
        };
        let next = position.clone().play(played).unwrap();
        seconds += follow(&mut table, next.board(), budget).seconds;
        if rng.u8(..10) == 0 {
            follow(&mut table, position.board(), budget);
        } else {
            position = next;
        }
    }
    follow(&mut table, &Board::new(), budget);
    assert!(table.men().iter().all(|man| man.role == man.piece.role));
    seconds
}

#[test]
fn every_base_size_plays_on_whole_squares() {
    for half_mm in 20..=78_u8 {
        let layout = layout(f32::from(half_mm) / 2.0);
        assert!(play(&layout, Budget::WHOLE_SQUARES, half_mm.into()) > 0.0);
    }
}

#[test]
fn a_full_budget_buys_quicker_plans() {
    for base_mm in [24.0, 34.0, 39.0] {
        let layout = layout(base_mm);
        let searched_s = play(&layout, Budget::FULL, 1);
        assert!(searched_s < 0.95 * play(&layout, Budget::WHOLE_SQUARES, 1));
    }
}

#[test]
fn a_budget_may_run_out_at_any_point() {
    for work in [1, 30, 300, 3000] {
        assert!(play(&layout(39.0), Budget(work), work.into()) > 0.0);
    }
}

#[test]
fn each_kind_may_have_its_own_base() {
    let base_mm = ByRole {
        pawn: 26.0,
        knight: 31.0,
        bishop: 31.0,
        rook: 32.0,
        queen: 36.0,
        king: 38.0,
    };
    let sizes = Sizes {
        square_mm: 50.0,
        base_mm,
        clearance_mm: 2.0,
        parking_mm: [100.0; 2],
    };
    let mixed = Layout::new(sizes, Speeds::default()).unwrap();
    assert!(play(&mixed, Budget::FULL, 2) < play(&layout(39.0), Budget::FULL, 2));
}

#[test]
fn any_arrangement_leads_to_any_other() {
    let layout = layout(39.0);
    let mut rng = Rng::with_seed(3);
    for (budget, rounds) in [(Budget::WHOLE_SQUARES, 20), (Budget::FULL, 1)] {
        let mut table = Table::new(layout.clone(), &Board::empty()).unwrap();
        for count in [32, 32, 0, 12].repeat(rounds) {
            let mut squares = Square::ALL;
            rng.shuffle(&mut squares);
            let mut board = Board::empty();
            for ((_, piece), square) in Board::new().into_iter().zip(squares).take(count) {
                board.set_piece_at(square, piece);
            }
            follow(&mut table, &board, budget);
        }
    }
}
