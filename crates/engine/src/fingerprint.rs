//! A fixed piece of work, whose node count changes only if the engine's play does.

use core::ops::ControlFlow;

use shakmaty::{CastlingMode, fen::Fen};

use crate::{Engine, Limits, Study};

const DEPTH: u8 = 11;

/// Openings, middlegames and endings, one of them from Chess960.
const POSITIONS: [&str; 8] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
    "r1bqk2r/pp2bppp/2n1pn2/2pp4/3P1B2/2P1PN2/PP1N1PPP/R2QKB1R w KQkq",
    "r1bq1rk1/pp4bp/2np2p1/2p1ppPn/2P1P3/2NPB2P/PP2NPB1/R2QK2R b KQ",
    "2rq1rk1/pb2bppp/1p2pn2/4N3/3P4/P1NQ4/BP3PPP/3RR1K1 w -",
    "nrkbbqrn/pp2pppp/2p5/3p4/4P3/5P2/PPPP2PP/NRKBBQRN w KQkq",
    "3r2k1/p4pp1/1p2b2p/2p5/2P1N3/1P3P2/P4KPP/4R3 b -",
    "8/5pk1/R5p1/P6p/7P/r5P1/5PK1/8 w -",
    "8/2k2p2/1p2p1p1/1P1pP1P1/3P1P2/2K5/8/8 w -",
];

/// Searches a few positions to a fixed depth, and gives the nodes that it took. With the same
/// amount of memory, the count is the same on every processor. `engine` starts a new game for each.
pub fn fingerprint(engine: &mut Engine) -> u64 {
    let nodes = POSITIONS.map(|fen| {
        let fen: Fen = fen.parse().expect("the FEN is sound");
        let start = fen.into_position(CastlingMode::Chess960);
        let study = Study {
            start: &start.expect("the position is legal"),
            moves: &[],
            limits: Limits::depth(DEPTH),
        };
        engine.new_game();
        let answer = engine.analyse(&study, &mut [], || false, |_| ControlFlow::Continue(()));
        answer.map_or(0, |answer| answer.nodes)
    });
    nodes.iter().sum()
}
