//! The planner and its check, through the public interface.

mod checking;
mod games;
mod moves;

use adoube_motion::{Layout, Plan, Sizes, Speeds, Table, check};
use shakmaty::fen::Fen;
use shakmaty::{Board, CastlingMode, Chess};

fn layout(base_mm: f32) -> Layout {
    Layout::new(Sizes::uniform(50.0, base_mm), Speeds::default()).unwrap()
}

fn position(fen: &str) -> Chess {
    let fen: Fen = fen.parse().unwrap();
    fen.into_position(CastlingMode::Chess960).unwrap()
}

/// The table after a plan, which must collide with nothing and leave `board` on show.
fn follow<'a>(layout: &Layout, table: &Table, plan: Plan<'a>, board: &Board) -> Table<'a> {
    let places = check(table, &plan.drags).unwrap();
    let mut shown = Board::empty();
    for (man, at) in plan.after.men().iter().zip(places) {
        assert_eq!(man.at, at);
        match man.square {
            Some(square) => {
                assert_eq!(at, layout.centre(square));
                shown.set_piece_at(square, man.role.of(man.piece.color));
            }
            None => assert!(!(0.0..400.0).contains(&at.x), "{man:?} is on the board"),
        }
    }
    assert_eq!(&shown, board);
    plan.after
}
