//! The coach's analyst: the guest while it behaves, and otherwise our engine.

use std::cmp::Reverse;
use std::time::Duration;

use adoube_coach::{Analyst, Halt};
use adoube_engine::{Engine, Limits, Line, Score, Study};
use adoube_protocols::uci::{Go, write_moves};
use shakmaty::{Move, Position};

use super::guest::{Errand, Findings, Guest, MULTI_PV, after};
use super::post::Post;
use super::process::Failure;
use super::{Stop, built_in};

/// The coach counts in nodes, which some engines visit very slowly. So each search is also cut off
/// at the time that it would take at this speed, within these bounds.
const SLOWEST_NODES_PER_MS: u64 = 100;
const LEAST_MS: u64 = 250;
const MOST_MS: u64 = 30_000;

/// An [`Analyst`] that always has an answer, unless it is stopped.
pub struct Adviser {
    ours: Engine<'static>,
    post: Post,
}

impl Adviser {
    pub(super) fn new(guest: Option<Guest>) -> Self {
        Self {
            ours: built_in(),
            post: Post::new("the coach", guest),
        }
    }

    /// What people should know of who coaches.
    pub fn note(&self) -> Option<&str> {
        self.post.note()
    }
}

impl Analyst for Adviser {
    fn lines(&mut self, study: &Study, count: usize, stop: Stop) -> Result<Vec<Line>, Halt> {
        let by_guest = |guest: &mut Guest| best_lines(guest, study, count, stop);
        match self.post.ask(study.start, by_guest) {
            Some(None) => Err(Halt::Stopped),
            Some(Some(lines)) if !lines.is_empty() => Ok(lines),
            // An engine may give a move that is forced, or from its book, without a score.
            _ => self.ours.lines(study, count, stop),
        }
    }
}

/// `None` if it was stopped.
fn best_lines(
    guest: &mut Guest,
    study: &Study,
    count: usize,
    stop: Stop,
) -> Result<Option<Vec<Line>>, Failure> {
    let mut candidates = after(study.start, study.moves).legal_moves();
    if candidates.iter().any(|m| study.limits.only.contains(m)) {
        candidates.retain(|m| study.limits.only.contains(m));
    }
    let count = count.min(candidates.len());
    if count == 0 {
        return Ok(Some(Vec::new()));
    }
    if count <= guest.most_lines() {
        let Some(Findings { mut lines, best }) = search(guest, study, count, stop)? else {
            return Ok(None);
        };
        lines.truncate(count);
        let mut chosen = lines.iter().map(|line| line.moves[0]).chain([best]);
        if chosen.all(|m| candidates.contains(&m)) {
            return Ok(Some(lines));
        }
    }
    let lines = one_by_one(guest, study, &candidates, stop)?;
    Ok(lines.map(|lines| lines.into_iter().take(count).collect()))
}

/// For an engine without `MultiPV` or `searchmoves`: searches the position after each move.
fn one_by_one(
    guest: &mut Guest,
    study: &Study,
    candidates: &[Move],
    stop: Stop,
) -> Result<Option<Vec<Line>>, Failure> {
    let limits = Limits {
        nodes: match study.limits.nodes {
            u64::MAX => u64::MAX,
            nodes => nodes.div_ceil(candidates.len() as u64),
        },
        ..Limits::depth(study.limits.depth)
    };
    let mut lines = Vec::new();
    for &m in candidates {
        let moves = &[study.moves, &[m]].concat();
        let position = after(study.start, moves);
        let reply = if position.is_checkmate() {
            Some(Line {
                score: Score::MatedIn(0),
                ..Line::default()
            })
        } else if position.is_game_over() {
            Some(Line::default())
        } else {
            match search(
                guest,
                &Study {
                    moves,
                    limits,
                    ..*study
                },
                1,
                stop,
            )? {
                Some(findings) => findings.lines.into_iter().next(),
                None => return Ok(None),
            }
        };
        lines.extend(reply.map(|reply| preceded_by(m, reply)));
    }
    lines.sort_by_key(|line| Reverse(line.score));
    Ok(Some(lines))
}

fn preceded_by(m: Move, reply: Line) -> Line {
    Line {
        score: match reply.score {
            Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
            Score::MateIn(moves) => Score::MatedIn(moves),
            Score::MatedIn(moves) => Score::MateIn(moves + 1),
        },
        depth: reply.depth.saturating_add(1),
        moves: [m]
            .into_iter()
            .chain(reply.moves)
            .take(Line::MAX_MOVES)
            .collect(),
    }
}

fn search(
    guest: &mut Guest,
    study: &Study,
    count: usize,
    stop: Stop,
) -> Result<Option<Findings>, Failure> {
    let Study {
        start,
        moves,
        limits,
    } = *study;
    let longest_ms = (limits.nodes / SLOWEST_NODES_PER_MS).clamp(LEAST_MS, MOST_MS);
    let position = after(start, moves);
    let only: Vec<_> = limits
        .only
        .iter()
        .copied()
        .filter(|&m| position.is_legal(m))
        .collect();
    let go = Go {
        nodes: Some(limits.nodes).filter(|nodes| *nodes < u64::MAX),
        depth: (limits.depth < u8::MAX).then_some(limits.depth.into()),
        mate_in: limits.mate_in.map(u64::from),
        only: write_moves(&only, start.castles().mode()),
        ..Go::default()
    };
    guest.prefer(MULTI_PV, count);
    let longest = Duration::from_millis(longest_ms);
    guest.search(
        Errand {
            start,
            moves,
            go,
            longest,
        },
        stop,
    )
}

#[cfg(all(test, feature = "peers"))]
mod tests {
    use std::path::Path;

    use adoube_coach::Coach;
    use adoube_game::Grade;

    use super::*;
    use crate::engines::options::find;

    /// White is a rook up.
    const FEN: &str = "6k1/1q3ppp/8/8/8/8/8/R3K1Q1 w";

    fn stockfish() -> Guest {
        Guest::start(
            &find(Path::new("stockfish")).unwrap(),
            Duration::from_secs(60),
        )
        .unwrap()
    }

    #[test]
    fn stockfish_grades_every_move_and_survives_being_stopped() {
        let start = adoube_sense::parse_fen(FEN).unwrap();
        let mut adviser = Adviser::new(Some(stockfish()));
        let study = Study {
            start: &start,
            moves: &[],
            limits: Limits::NONE,
        };
        assert_eq!(adviser.lines(&study, 2, &mut || true), Err(Halt::Stopped));

        let grades = Coach::new(&mut adviser, || false)
            .grade_moves(&start, &[])
            .unwrap();
        assert_eq!(grades.len(), start.legal_moves().len());
        let gives_the_queen = grades.iter().find(|(m, _)| m.to_string() == "Qg1xg7");
        assert_eq!(gives_the_queen.unwrap().1, Grade::Blunder);
        assert!(adviser.note().unwrap().ends_with("is the coach."));
    }

    #[test]
    fn moves_searched_one_by_one_are_scored_for_the_mover() {
        let start = adoube_sense::parse_fen("k7/8/1K6/8/8/8/8/7R w").unwrap();
        let moves = ["h1b1", "h1h2", "h1h8"]
            .map(|it| adoube_protocols::uci::read_move(it, &start).unwrap());
        let study = Study {
            start: &start,
            moves: &[],
            limits: Limits::depth(12),
        };
        let lines = one_by_one(&mut stockfish(), &study, &moves, &mut || false);
        let lines = lines.unwrap().unwrap();
        assert_eq!(
            (lines[0].moves[0], lines[0].score),
            (moves[2], Score::MateIn(1))
        );
        assert_eq!(
            (lines[1].moves[0], lines[1].score),
            (moves[1], Score::MateIn(2))
        );
    }
}
