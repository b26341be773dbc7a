//! Our engine as a player, in this process.

use std::ops::ControlFlow;
use std::time::Instant;

use adoube_engine::{
    Allowance, Answer, Engine, Level, Limits, Progress, Question, Slot, Study, TimeLeft,
};
use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use fastrand::Rng;
use shakmaty::Position;

use super::referee::{Game, Pace, Player, Reply};

/// As much memory as the program gives the engine.
pub const FULL_KIB: usize = 8 * 1024;
/// What a microcontroller can spare.
pub const SMALL_KIB: usize = 64;
/// Allows for the system running something else for a moment.
const OVERHEAD_MS: u64 = 20;

pub fn memory(kib: usize) -> Vec<Slot> {
    vec![Slot::default(); kib * 1024 / size_of::<Slot>()]
}

/// The engine at full strength.
pub struct Analyst<'a> {
    engine: Engine<'a>,
    kib: usize,
    pub pace: Pace,
}

impl<'a> Analyst<'a> {
    pub fn new(memory: &'a mut [Slot], pace: Pace) -> Self {
        Self {
            kib: size_of_val(memory) / 1024,
            engine: Engine::new(memory),
            pace,
        }
    }

    fn analyse(
        &mut self,
        game: &Game,
        limits: Limits,
        stop: impl FnMut() -> bool,
        is_done: impl Fn(&Progress) -> bool,
    ) -> Reply {
        let study = Study {
            start: &game.start,
            moves: &game.moves,
            limits,
        };
        let report = |progress: &Progress| {
            if is_done(progress) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        reply(self.engine.analyse(&study, &mut [], stop, report))
    }
}

impl Player for Analyst<'_> {
    fn name(&self) -> String {
        match self.pace {
            Pace::Nodes(nodes) => format!("Adoube, {} KiB, {nodes} nodes", self.kib),
            _ => "Adoube".into(),
        }
    }

    fn new_game(&mut self) -> Result<()> {
        self.engine.new_game();
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Reply> {
        Ok(match self.pace {
            Pace::Nodes(nodes) => self.analyse(game, Limits::nodes(nodes), || false, |_| false),
            // With no opponent waiting, it counts only the time that the processor gives it.
            Pace::EachMove(time) => {
                let started = ThreadTime::now();
                self.analyse(game, Limits::NONE, || started.elapsed() >= time, |_| false)
            }
            Pace::Clock => {
                let started = Instant::now();
                let elapsed_ms = || started.elapsed().as_millis() as u64;
                let allowance = allowance(game).context("there is no clock")?;
                let stop = || elapsed_ms() >= allowance.hard_ms;
                self.analyse(game, Limits::NONE, stop, |it| {
                    allowance.is_spent(elapsed_ms(), it)
                })
            }
        })
    }
}

fn allowance(game: &Game) -> Option<Allowance> {
    let clock = game.clock?;
    let time_left = TimeLeft {
        remaining_ms: clock.left.get(game.position.turn()).as_millis() as u64,
        increment_ms: clock.increment.as_millis() as u64,
        moves_to_go: None,
        overhead_ms: OVERHEAD_MS,
    };
    Some(time_left.allowance())
}

/// The engine at one of its levels.
pub struct AtLevel {
    level: Level,
    memory: Vec<Slot>,
    seeds: Rng,
}

impl AtLevel {
    pub fn new(level: Level, seed: u64) -> Self {
        Self {
            level,
            memory: memory(FULL_KIB),
            seeds: Rng::with_seed(seed ^ u64::from(level.number()) << 32),
        }
    }
}

impl Player for AtLevel {
    fn name(&self) -> String {
        format!("Level {}", self.level.number())
    }

    fn new_game(&mut self) -> Result<()> {
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Reply> {
        let question = Question {
            start: &game.start,
            moves: &game.moves,
            level: self.level,
            seed: self.seeds.u64(..),
        };
        Ok(reply(
            Engine::new(&mut self.memory).think(&question, || false),
        ))
    }
}

fn reply(answer: Option<Answer>) -> Reply {
    Reply {
        m: answer.map(|it| it.best),
        score: answer.map(|it| it.score),
    }
}
