//! The planner and its check, through the public interface.

mod checking;
mod games;
mod hands;
mod moves;
mod resuming;

use adoube_motion::{Budget, Layout, Plan, Sizes, Speeds, Table};
use shakmaty::fen::Fen;
use shakmaty::{Board, CastlingMode, Chess};

fn layout(base_mm: f32) -> Layout {
    Layout::new(Sizes::uniform(50.0, base_mm), Speeds::default()).unwrap()
}

fn position(fen: &str) -> Chess {
    let fen: Fen = fen.parse().unwrap();
    fen.into_position(CastlingMode::Chess960).unwrap()
}

fn board(fen: &str) -> Board {
    fen.parse().unwrap()
}

/// Plans the way to `board`, and follows it drag by drag as a robot would, errands included.
fn follow(table: &mut Table, board: &Board, budget: Budget) -> Plan {
    let plan = table.plan(board, budget);
    let plan = plan.unwrap_or_else(|error| panic!("{error}: {table} to {board}"));
    for errand in &plan.take_off {
        table.lose(table.layout().centre(errand.square));
    }
    for drag in &plan.drags {
        table.begin(drag).unwrap();
        table.finish();
    }
    for (man, planned) in table.men().iter().zip(plan.after.men()) {
        assert!(man.at == planned.at || man.at.is_none() && !plan.bring.is_empty());
    }
    *table = plan.after.clone();
    assert_eq!(&table.shown(), board);
    let present = table.men().iter().filter(|man| man.at.is_some());
    assert_eq!(
        present.count(),
        table.parked().count() + board.occupied().count()
    );
    plan
}
