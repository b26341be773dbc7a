//! Seeded properties of the simulated players, and of the tracker that follows them.

mod feeling;
mod following;
mod performing;
mod scoring;
mod time;

use adoube_sense::parse_fen;
use adoube_sim::Sensing;
use adoube_sim::players::{Performance, Style};
use fastrand::Rng;
use shakmaty::{Chess, Move, Position, Role};

const PLIES: usize = 80;

/// The usual start, one where all may castle, two from Chess960, and a race to promote.
const STARTS: [&str; 5] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/pppq1ppp/2npbn2/2b1p3/2B1P3/2NPBN2/PPPQ1PPP/R3K2R w KQkq - 0 8",
    "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1",
    "nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w KQkq - 0 1",
    "1n2k3/p1p2p2/7P/1P2P3/3p2p1/p7/2P2P1P/4K1N1 b - - 0 30",
];

/// Every kind of hand, and every kind of board.
const SETS: [(Style, Sensing); 7] = [
    (Style::Tidy, Sensing::Occupancy),
    (Style::Club, Sensing::Occupancy),
    (Style::Slow, Sensing::Occupancy),
    (Style::Blitz, Sensing::Occupancy),
    (Style::Faulty, Sensing::Occupancy),
    (Style::Club, Sensing::Identity),
    (Style::Club, Sensing::Keys),
];

/// Random moves, with a liking for those that are hard to follow.
fn game(seed: u64) -> (Chess, Vec<Move>) {
    let mut rng = Rng::with_seed(seed);
    let start = parse_fen(STARTS[seed as usize % STARTS.len()]).unwrap();
    let mut position = start.clone();
    let mut moves = Vec::new();
    while moves.len() < PLIES && !position.is_game_over() {
        let legal = position.legal_moves().into_iter();
        let tickets = legal.flat_map(|m| std::iter::repeat_n(m, liking(m)));
        let m = rng.choice(tickets.collect::<Vec<_>>()).unwrap();
        position.play_unchecked(m);
        moves.push(m);
    }
    (start, moves)
}

fn liking(m: Move) -> usize {
    match m {
        Move::Castle { .. } | Move::EnPassant { .. } => 40,
        _ if m.is_capture() || m.is_promotion() => 6,
        _ if m.role() == Role::Pawn => 2,
        _ => 1,
    }
}

fn performance(style: Style, sensing: Sensing, seed: u64) -> Performance {
    let (start, moves) = game(seed);
    Performance::new(&start, &moves, style, sensing, seed)
}

/// The lines of a trace that have a time, as that time and the rest.
fn timed_lines(trace: &str) -> impl Iterator<Item = (u64, &str)> {
    trace.lines().filter_map(|line| {
        let (at_ms, rest) = line.split_once(' ')?;
        Some((at_ms.parse().ok()?, rest))
    })
}

/// The lines before the first that has a time.
fn heading(trace: &str) -> &str {
    &trace[..=trace.find("\n0 ").unwrap()]
}
