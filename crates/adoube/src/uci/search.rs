//! One `go`, from its limits to its `bestmove`.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use adoube_engine::{
    Allowance, Answer, Engine, Level, Limits, Line, Progress, Question, Score, Study, TimeLeft,
};
use adoube_protocols::uci::{Go, Info, Reply, read_move, write_moves};
use shakmaty::{CastlingMode, Chess, Color, Move, Position};

use super::input::{Input, Interruption};
use super::settings::Settings;
use super::{Game, remark, say};
use crate::engines::after;

/// The search is selective, so a mate can need this many plies more than its length to be seen.
const MATE_MARGIN_PLIES: u64 = 12;

/// How often the engine polls.
const NODES_A_POLL: u64 = 256;

/// Searches `game`, and always ends by saying `bestmove`.
pub fn go(
    engine: &mut Engine,
    game: Option<&Game>,
    go: &Go,
    settings: &Settings,
    input: &mut Input,
) {
    let position = game.map(|game| after(&game.start, &game.moves));
    let mover = position.as_ref().map_or(Color::White, Position::turn);
    let watch = Watch::new(go, mover, settings.overhead_ms);
    let mut play = Vec::new();
    if let Some((game, position)) = game.zip(position) {
        let mode = match settings.is_chess960 {
            true => CastlingMode::Chess960,
            false => position.castles().mode(),
        };
        let search = Search {
            game,
            position,
            go,
            watch: &watch,
            mode,
        };
        play = write_moves(&search.run(engine, settings, input), mode);
    }
    while watch.must_hold_back() {
        watch.heed(input.wait());
    }
    let mut play = play.into_iter();
    let (best, ponder) = (play.next(), play.next());
    say(Reply::BestMove { best, ponder });
}

pub fn nodes_per_s(nodes: u64, elapsed: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)) as u64
}

struct Search<'a> {
    game: &'a Game,
    position: Chess,
    go: &'a Go,
    watch: &'a Watch,
    mode: CastlingMode,
}

impl Search<'_> {
    /// The best move and the play that is expected after it. Empty if there is no move.
    fn run(&self, engine: &mut Engine, settings: &Settings, input: &mut Input) -> Vec<Move> {
        let go = self.go;
        let is_analysis = go.infinite || go.mate_in.is_some() || !go.only.is_empty();
        let play = match settings.level {
            Some(level) if !is_analysis => self.at_level(engine, level, input),
            _ => self.at_full_strength(engine, settings.lines, input),
        };
        play.unwrap_or_else(|| {
            let is_mated = self.position.is_checkmate();
            let score = Some(if is_mated {
                Score::MatedIn(0)
            } else {
                Score::default()
            });
            say(Info {
                depth: Some(0),
                score,
                ..Info::default()
            });
            Vec::new()
        })
    }

    fn at_level(&self, engine: &mut Engine, level: Level, input: &mut Input) -> Option<Vec<Move>> {
        let Game { start, moves } = self.game;
        let question = Question {
            start,
            moves,
            level,
            seed: fastrand::u64(..),
        };
        let mut nodes = 0;
        let answer = engine.think(&question, || {
            nodes += NODES_A_POLL;
            let is_enough = self.go.nodes.is_some_and(|most| nodes > most);
            self.watch.must_stop(input) || self.watch.has_had_its_share() || is_enough
        })?;
        self.tell(&[line_of(answer)], None, answer.nodes);
        Some(vec![answer.best])
    }

    fn at_full_strength(
        &self,
        engine: &mut Engine,
        width: usize,
        input: &mut Input,
    ) -> Option<Vec<Move>> {
        let Game { start, moves } = self.game;
        let only = self.only();
        let study = Study {
            start,
            moves,
            limits: limits(self.go, &only),
        };
        let mut lines = vec![Line::default(); width];
        let mut nodes_told = None;
        let report = |progress: &Progress| {
            self.tell(progress.lines, Some(progress.reach), progress.nodes);
            nodes_told = Some(progress.nodes);
            self.watch.after_a_depth(progress)
        };
        let answer = engine.analyse(&study, &mut lines, || self.watch.must_stop(input), report)?;
        lines.retain(|line| !line.moves.is_empty());
        if lines
            .first()
            .is_none_or(|line| line.moves[0] != answer.best)
        {
            lines = vec![line_of(answer)];
        }
        // The depth that was cut short may have changed its mind.
        if nodes_told != Some(answer.nodes) {
            self.tell(&lines, None, answer.nodes);
        }
        Some(lines[0].moves.to_vec())
    }

    fn only(&self) -> Vec<Move> {
        let read = |word: &String| {
            let found = read_move(word, &self.position);
            if found.is_none() {
                remark(format_args!(
                    "'{word}' is not a legal move, and is not searched"
                ));
            }
            found
        };
        self.go.only.iter().filter_map(read).collect()
    }

    fn tell(&self, lines: &[Line], reach: Option<u8>, nodes: u64) {
        let elapsed = self.watch.began.elapsed();
        for (rank, line) in (1..).zip(lines) {
            say(Info {
                depth: Some(line.depth.into()),
                reach: reach.map(u64::from),
                rank: Some(rank),
                score: Some(line.score),
                is_bound: false,
                nodes: Some(nodes),
                nodes_per_s: Some(nodes_per_s(nodes, elapsed)),
                elapsed_ms: Some(elapsed.as_millis() as u64),
                moves: write_moves(&line.moves, self.mode),
            });
        }
    }
}

fn limits<'a>(go: &Go, only: &'a [Move]) -> Limits<'a> {
    // Or a search for a mate that is not there would never end.
    let for_mate =
        (go.mate_in).map(|moves| moves.saturating_mul(2).saturating_add(MATE_MARGIN_PLIES));
    let depth = go.depth.or(for_mate).unwrap_or(u64::MAX);
    Limits {
        nodes: go.nodes.unwrap_or(u64::MAX),
        depth: depth.max(1).try_into().unwrap_or(u8::MAX),
        mate_in: go.mate_in.map(|moves| moves.try_into().unwrap_or(u16::MAX)),
        only,
    }
}

fn line_of(answer: Answer) -> Line {
    Line {
        score: answer.score.into(),
        depth: answer.depth,
        moves: [answer.best].into_iter().collect(),
    }
}

/// Decides when a search ends, from the time and from what is said meanwhile.
struct Watch {
    began: Instant,
    /// When our time began to run. It does not while we ponder.
    running_since: Cell<Option<Instant>>,
    allowance: Option<Allowance>,
    move_ms: Option<u64>,
    is_infinite: bool,
    has_limit: bool,
    is_stopped: Cell<bool>,
}

impl Watch {
    fn new(go: &Go, mover: Color, overhead_ms: u64) -> Self {
        let began = Instant::now();
        let remaining_ms = go.remaining_ms[mover];
        let time_left = remaining_ms.map(|remaining_ms| TimeLeft {
            remaining_ms,
            increment_ms: go.increment_ms[mover].unwrap_or(0),
            moves_to_go: go.moves_to_go.and_then(|moves| moves.try_into().ok()),
            overhead_ms,
        });
        let limits = [remaining_ms, go.move_ms, go.depth, go.nodes, go.mate_in];
        Self {
            began,
            running_since: Cell::new((!go.ponder).then_some(began)),
            allowance: time_left.map(TimeLeft::allowance),
            move_ms: go.move_ms,
            is_infinite: go.infinite,
            has_limit: limits.iter().any(Option::is_some),
            is_stopped: Cell::new(false),
        }
    }

    fn heed(&self, interruption: Interruption) {
        match interruption {
            Interruption::Stop => self.is_stopped.set(true),
            Interruption::PonderHit => self.running_since.update(|it| it.or(Some(Instant::now()))),
            // A script gets the search that it asked for, provided that it ends by itself.
            Interruption::Deaf if self.has_limit && !self.must_hold_back() => {}
            Interruption::Deaf => self.is_stopped.set(true),
        }
    }

    /// Whether the protocol forbids a `bestmove` for now.
    fn must_hold_back(&self) -> bool {
        !self.is_stopped.get() && self.used_ms().is_none()
    }

    fn must_stop(&self, input: &mut Input) -> bool {
        if let Some(interruption) = input.poll() {
            self.heed(interruption);
        }
        let hard_ms = self.allowance.map(|it| it.hard_ms);
        self.is_stopped.get() || self.has_used(self.move_ms) || self.has_used(hard_ms)
    }

    fn has_had_its_share(&self) -> bool {
        self.has_used(self.allowance.map(|it| it.soft_ms))
    }

    fn after_a_depth(&self, progress: &Progress) -> ControlFlow<()> {
        match self.allowance.zip(self.used_ms()) {
            Some((allowance, ms)) if allowance.is_spent(ms, progress) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }

    fn has_used(&self, limit_ms: Option<u64>) -> bool {
        limit_ms.is_some_and(|limit_ms| self.used_ms() >= Some(limit_ms))
    }

    /// `None` while no time counts.
    fn used_ms(&self) -> Option<u64> {
        let since = self.running_since.get().filter(|_| !self.is_infinite)?;
        Some(since.elapsed().as_millis() as u64)
    }
}
