//! Games that look like people's, for benchmarks to work on.

use std::ops::RangeInclusive;

use adoube_engine::{Engine, Level, Question, Slot};
use adoube_game::{CHESS960_POSITIONS, chess960};
use fastrand::Rng;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position, Role};

/// When a game that has not ended by itself is given up.
const PLIES: RangeInclusive<usize> = 80..=120;

/// The gentlest level that does not give pieces away from the first moves on.
const LEVEL: u8 = 8;

const TABLE_SLOTS: usize = 4_096;
const CHESS960_SHARE: f64 = 0.15;

// The chances of overruling the engine, so that rare moves come up often enough to measure.
const CASTLES: f64 = 0.3;
const TAKES_EN_PASSANT: f64 = 0.7;
const UNDERPROMOTES: f64 = 0.2;

/// A start, and legal moves from it.
pub struct Game {
    pub start: Chess,
    pub moves: Vec<Move>,
}

impl Game {
    /// The engine's game against itself, which the seed alone decides.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let start = start(&mut rng);
        let level = Level::new(LEVEL).unwrap_or(Level::GENTLEST);
        let mut table = vec![Slot::default(); TABLE_SLOTS];
        let mut engine = Engine::new(&mut table);
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for _ in 0..rng.usize(PLIES) {
            let question = Question {
                start: &start,
                moves: &moves,
                level,
                seed,
            };
            let answer = engine.think(&question, || false);
            let Some(answer) = answer.filter(|_| !position.is_game_over()) else {
                break;
            };
            let m = overrule(answer.best, &position, &mut rng);
            position.play_unchecked(m);
            moves.push(m);
        }
        Self { start, moves }
    }
}

/// A shuffle that leaves king and rooks at home castles as usual, as it does when read from a FEN.
fn start(rng: &mut Rng) -> Chess {
    let shuffled = chess960(rng.u16(..CHESS960_POSITIONS)).filter(|_| rng.f64() < CHESS960_SHARE);
    let setup = shuffled.unwrap_or_default().to_setup(EnPassantMode::Legal);
    let mode = CastlingMode::detect(&setup);
    setup.position(mode).unwrap_or_default()
}

fn overrule(best: Move, position: &Chess, rng: &mut Rng) -> Move {
    let lesser = [Role::Knight, Role::Bishop, Role::Rook][rng.usize(..3)];
    let chance = |m: Move| match m {
        Move::Castle { .. } if !best.is_capture() => CASTLES,
        Move::EnPassant { .. } => TAKES_EN_PASSANT,
        _ if m.promotion() == Some(lesser) && (m.from(), m.to()) == (best.from(), best.to()) => {
            UNDERPROMOTES
        }
        _ => 0.0,
    };
    let mut moves = position.legal_moves().into_iter();
    moves.find(|&m| rng.f64() < chance(m)).unwrap_or(best)
}
