//! Chooses the moves of a side that no person plays: from the book, by the guest, or by our engine.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use adoube_engine::{Allowance, Answer, Engine, Level, Limits, Line, Question, Study, TimeLeft};
use adoube_game::Record;
use adoube_protocols::uci::Go;
use shakmaty::{ByColor, Chess, Color, Move, Position};

use super::book::Book;
use super::guest::{Errand, Guest, after};
use super::post::Post;
use super::process::Failure;
use super::{Stop, built_in};

/// A guest's time a move, when nothing else limits it.
const GUEST_MOVE_MS: u64 = 1_000;

/// How far a guest may overrun its time a move before it is told to stop.
const SLACK_MS: u64 = 500;

/// The longest that a guest is left to count its nodes.
const COUNTING_MS: u64 = 60_000;

/// So that games at full strength differ, the first few moves are drawn from the best few.
const VARIED_PLIES: usize = 6;
const VARIED_LINES: usize = 3;
const VARIED_CENTIPAWNS: i32 = 15;

/// The engine's side of a game.
pub struct Opponent {
    ours: Engine<'static>,
    post: Post,
    book: Option<Book>,
    pace: Pace,
}

/// What the command line has put in place of the level.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    pub move_ms: Option<u64>,
    /// For a guest alone.
    pub nodes: Option<u64>,
}

/// A game in which the engine is to move.
pub struct Turn {
    /// The game so far.
    pub record: Record,
    /// How well ours plays, unless it has a time a move.
    pub level: Level,
    /// Both clocks, if the game has them.
    pub clocks: Option<ByColor<TimeLeft>>,
}

/// A legal move.
pub struct Choice {
    /// The move.
    pub best: Move,
    /// On the scale of [`Answer::score`]. Zero if nobody has said.
    pub score: i32,
}

impl Opponent {
    pub(super) fn new(guest: Option<Guest>, book: Option<Book>, pace: Pace) -> Self {
        Self {
            ours: built_in(),
            post: Post::new("the opponent", guest),
            book,
            pace,
        }
    }

    /// What people should know of who plays.
    pub fn note(&self) -> Option<&str> {
        self.post.note()
    }

    /// The name of the engine that plays a game from `start`, unless ours does.
    pub fn guest(&self, start: &Chess) -> Option<String> {
        self.post.holder(start).map(String::from)
    }

    /// Gives `None` if there is no legal move. After `stop` it may or may not give one.
    pub fn choose(&mut self, turn: &Turn, stop: Stop) -> Option<Choice> {
        let since = Instant::now();
        let position = after(&turn.record.start, &turn.record.moves);
        position.legal_moves().first()?;
        // Even if the book has the move, a guest must hear that a game has begun.
        if turn.record.moves.len() < 2 {
            self.post.ask(&turn.record.start, Guest::new_game);
        }
        if let Some(best) = self.book.as_ref().and_then(|book| book.choose(&position)) {
            return Some(Choice { best, score: 0 });
        }
        let (pace, mover) = (self.pace, position.turn());
        let by_guest =
            |guest: &mut Guest| ask_guest(guest, turn, pace.go(turn.clocks, mover), stop);
        if let Some(choice) = self.post.ask(&turn.record.start, by_guest) {
            return choice;
        }
        let allowance = turn.clocks.map(|clocks| {
            // A guest that failed has used some of the time.
            let lost_ms = since.elapsed().as_millis() as u64;
            let remaining_ms = clocks[mover].remaining_ms.saturating_sub(lost_ms);
            TimeLeft {
                remaining_ms,
                ..clocks[mover]
            }
            .allowance()
        });
        let Answer { best, score, .. } = self.ask_ours(turn, allowance, stop)?;
        Some(Choice { best, score })
    }

    fn ask_ours(&mut self, turn: &Turn, clock: Option<Allowance>, stop: Stop) -> Option<Answer> {
        let limits_ms = [self.pace.move_ms, clock.map(|it| it.soft_ms)];
        let longest = limits_ms
            .into_iter()
            .flatten()
            .min()
            .map(Duration::from_millis);
        let since = Instant::now();
        let stop = || stop() || longest.is_some_and(|longest| since.elapsed() >= longest);
        let Record { start, moves, .. } = &turn.record;
        if self.pace.move_ms.is_none() {
            let (level, seed) = (turn.level, fastrand::u64(..));
            return self.ours.think(
                &Question {
                    start,
                    moves,
                    level,
                    seed,
                },
                stop,
            );
        }

        let width = if moves.len() < VARIED_PLIES {
            VARIED_LINES
        } else {
            0
        };
        let mut lines = vec![Line::default(); width];
        let study = Study {
            start,
            moves,
            limits: Limits::NONE,
        };
        let answer = self.ours.analyse(&study, &mut lines, stop, |progress| {
            match progress.doubt_percent {
                0 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        })?;
        lines.retain(|line| is_as_good(line, &answer));
        let best = fastrand::choice(&lines).map_or(answer.best, |line| line.moves[0]);
        Some(Answer { best, ..answer })
    }
}

impl Pace {
    /// What a guest is told, and after how many milliseconds it is stopped.
    fn go(self, clocks: Option<ByColor<TimeLeft>>, mover: Color) -> (Go, u64) {
        let mut go = Go {
            nodes: self.nodes,
            ..Go::default()
        };
        let longest_ms = match (self.move_ms, clocks) {
            (None, Some(clocks)) => {
                // Some engines take a clock at zero for no clock.
                let usable_ms =
                    |it: TimeLeft| it.remaining_ms.saturating_sub(it.overhead_ms).max(1);
                go.remaining_ms = clocks.map(usable_ms).map(Some);
                go.increment_ms = clocks.map(|it| Some(it.increment_ms));
                go.moves_to_go = clocks[mover].moves_to_go.map(u64::from);
                clocks[mover].allowance().hard_ms
            }
            (Some(move_ms), Some(clocks)) => {
                let allowance = clocks[mover].allowance();
                let move_ms = *go.move_ms.insert(move_ms.min(allowance.soft_ms).max(1));
                allowance.hard_ms.min(move_ms + SLACK_MS)
            }
            (None, None) if self.nodes.is_some() => COUNTING_MS,
            (move_ms, None) => *go.move_ms.insert(move_ms.unwrap_or(GUEST_MOVE_MS)) + SLACK_MS,
        };
        (go, longest_ms)
    }
}

fn ask_guest(
    guest: &mut Guest,
    turn: &Turn,
    (go, longest_ms): (Go, u64),
    stop: Stop,
) -> Result<Option<Choice>, Failure> {
    let Record { start, moves, .. } = &turn.record;
    let longest = Duration::from_millis(longest_ms);
    let findings = guest.search(
        Errand {
            start,
            moves,
            go,
            longest,
        },
        stop,
    )?;
    Ok(findings.map(|findings| Choice {
        best: findings.best,
        score: findings.score().unwrap_or_default().into(),
    }))
}

/// A mate is never traded for a slower one.
fn is_as_good(line: &Line, answer: &Answer) -> bool {
    use adoube_engine::Score::Centipawns;
    let is_near = matches!(line.score, Centipawns(it) if answer.score - it <= VARIED_CENTIPAWNS);
    is_near && !line.moves.is_empty()
}

#[cfg(test)]
mod tests {
    use adoube_game::{HouseRules, Seat};

    use super::*;

    fn clocks(white_ms: u64, black_ms: u64) -> Option<ByColor<TimeLeft>> {
        let remaining = ByColor {
            white: white_ms,
            black: black_ms,
        };
        Some(remaining.map(|remaining_ms| TimeLeft {
            remaining_ms,
            overhead_ms: 100,
            ..TimeLeft::default()
        }))
    }

    #[test]
    fn a_guest_is_told_the_clocks_and_a_time_a_move_yields_to_them() {
        let (go, longest_ms) = Pace::default().go(clocks(60_000, 30_000), Color::Black);
        assert_eq!(go.to_string(), "go wtime 59900 btime 29900 winc 0 binc 0");
        assert!((1_000..15_000).contains(&longest_ms), "{longest_ms}");

        let slow = Pace {
            move_ms: Some(20_000),
            nodes: None,
        };
        assert_eq!(
            slow.go(None, Color::White).0.to_string(),
            "go movetime 20000"
        );
        let (go, longest_ms) = slow.go(clocks(10_000, 600_000), Color::White);
        assert!(
            go.move_ms.unwrap() <= longest_ms && longest_ms < 2_000,
            "{go}"
        );
    }

    #[test]
    fn a_level_is_cut_short_by_a_clock_that_has_nearly_run_out() {
        let seats = ByColor::new_with(|_| Seat::Person);
        let record = Record::new(Chess::new(), seats, HouseRules::default());
        let turn = Turn {
            record,
            level: Level::STRONGEST,
            clocks: clocks(50, 60_000),
        };
        let mut polls = 0;
        let choice = Opponent::new(None, None, Pace::default()).choose(&turn, &mut || {
            polls += 1;
            false
        });
        assert!(Chess::new().is_legal(choice.unwrap().best));
        assert_eq!(polls, 1);
    }
}
