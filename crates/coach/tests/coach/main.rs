//! The coach with our engine, in positions that any engine agrees about.

mod faults;
mod grades;
mod puzzles;
mod reviews;
mod truth;

use adoube_coach::{Coach, Effort};
use adoube_engine::{Engine, Slot};
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Move, Position};

const QUICK: Effort = Effort {
    grading_nodes: 30_000,
    judging_nodes: 10_000,
};

fn with_coach<T>(effort: Effort, ask: impl FnOnce(&mut Coach) -> T) -> T {
    let mut memory = vec![Slot::default(); 1 << 14];
    ask(&mut Coach::new(&mut Engine::new(&mut memory), || false).with_effort(effort))
}

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>()
        .unwrap()
        .into_position(CastlingMode::Standard)
        .unwrap()
}

fn line(start: &Chess, moves: &str) -> Vec<Move> {
    let mut position = start.clone();
    let play = |word: &str| {
        let m = word
            .parse::<SanPlus>()
            .unwrap()
            .san
            .to_move(&position)
            .unwrap();
        position.play_unchecked(m);
        m
    };
    moves.split_whitespace().map(play).collect()
}
