//! Compares what a tracker said with what was played.

use adoube_sense::Event;
use shakmaty::{Bitboard, Move};

use super::Performance;

/// How well one game was followed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The ply, from 0, at which the final list of moves parts from the true one.
    pub lost_at_ply: Option<usize>,
    /// The time of each call that left the true game, even if it was undone later, and of each
    /// withdrawal of a right move.
    pub wrong_calls_ms: Vec<u64>,
    /// From each move's landing to its last call, for the moves before the game was lost.
    pub delays_ms: Vec<u64>,
    /// Whether the broken sensor was reported.
    pub named_broken_sensor: bool,
    /// The sensors that were reported although nothing was wrong with them.
    pub blamed: Bitboard,
}

impl Verdict {
    /// Judges the events that came of a performance.
    pub fn new(performance: &Performance, events: &[(u64, Event)]) -> Self {
        let truth = &performance.moves;
        let (mut game, mut called_ms) = (Vec::<Move>::new(), Vec::new());
        let mut wrong_calls_ms = Vec::new();
        let mut accused = Bitboard::EMPTY;
        for &(at_ms, ref event) in events {
            let was_right = truth.starts_with(&game);
            match *event {
                Event::Move(m, _) => {
                    game.push(m);
                    called_ms.push(at_ms);
                    if was_right && !truth.starts_with(&game) {
                        wrong_calls_ms.push(at_ms);
                    }
                }
                Event::Undo => {
                    called_ms.pop();
                    if game.pop().is_some() && was_right {
                        wrong_calls_ms.push(at_ms);
                    }
                }
                Event::Fault(fault) => accused |= fault.squares(),
                Event::Result(_) | Event::SetUpAgain(_) | Event::Turned => {}
            }
        }
        let right = game.iter().zip(truth).take_while(|(a, b)| a == b).count();
        let delays_ms = called_ms[..right].iter().zip(&performance.landed_ms);
        let broken: Bitboard = performance.breakdown.iter().map(|it| it.square).collect();
        Self {
            lost_at_ply: (game != *truth).then_some(right),
            wrong_calls_ms,
            delays_ms: delays_ms
                .map(|(called_ms, &landed_ms)| called_ms.saturating_sub(landed_ms))
                .collect(),
            named_broken_sensor: (accused & broken).any(),
            blamed: accused & !broken,
        }
    }

    /// Whether the final list of moves is the true one.
    pub fn is_exact(&self) -> bool {
        self.lost_at_ply.is_none()
    }
}

/// How well a set of games was followed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// How many games there were.
    pub games: usize,
    /// Those whose final list of moves is the true one.
    pub exact_games: usize,
    /// Those with a broken sensor. Some such sensors never change a reading.
    pub faulty_games: usize,
    /// Those in which the broken sensor was reported.
    pub games_naming_broken_sensor: usize,
    /// Those in which a sound sensor was reported.
    pub games_blaming_sound_sensor: usize,
    /// How many true moves there were.
    pub plies: usize,
    wrong_calls: usize,
    delays_ms: Vec<u64>,
}

impl Score {
    /// Counts one more game.
    pub fn add(&mut self, performance: &Performance, verdict: &Verdict) {
        self.games += 1;
        self.exact_games += usize::from(verdict.is_exact());
        self.faulty_games += usize::from(performance.breakdown.is_some());
        self.games_naming_broken_sensor += usize::from(verdict.named_broken_sensor);
        self.games_blaming_sound_sensor += usize::from(verdict.blamed.any());
        self.plies += performance.moves.len();
        self.wrong_calls += verdict.wrong_calls_ms.len();
        self.delays_ms.extend(&verdict.delays_ms);
    }

    /// Wrong calls for every 1,000 true moves.
    pub fn wrong_calls_per_1000(&self) -> f64 {
        1000.0 * self.wrong_calls as f64 / self.plies.max(1) as f64
    }

    /// The delay that this percentage of right calls kept within, if there were any.
    pub fn delay_ms(&self, percentile: usize) -> Option<u64> {
        let mut delays_ms = self.delays_ms.clone();
        let last = delays_ms.len().checked_sub(1)?;
        let index = last.min(delays_ms.len() * percentile / 100);
        Some(*delays_ms.select_nth_unstable(index).1)
    }
}
