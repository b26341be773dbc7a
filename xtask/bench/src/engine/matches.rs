//! `cargo xtask bench match` and `rated`: games against other engines.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use adoube_engine::Level;
use anyhow::{Context, Result};
use clap::value_parser;
use shakmaty::ByColor;

use super::ours::{Analyst, AtLevel, FULL_KIB, SMALL_KIB, memory};
use super::peer::Peer;
use super::referee::{Clock, Pace, Player, Terms};
use super::series::{self, Openings};

/// Options of `cargo xtask bench match`.
#[derive(clap::Args)]
pub struct Clocked {
    /// The opponent: a path, or a name in PATH or /usr/games
    #[arg(long, value_name = "PROGRAM", default_value = "glaurung")]
    peer: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "200")]
    games: NonZeroUsize,
    /// Each side's time for the game
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    time: Duration,
    /// What each move adds to it
    #[arg(long, value_name = "SECONDS", default_value = "0.05", value_parser = seconds)]
    increment: Duration,
    #[command(flatten)]
    openings: Openings,
}

impl Clocked {
    pub fn run(&self) -> Result<()> {
        let clock = Clock {
            left: ByColor::new_with(|_| self.time),
            increment: self.increment,
        };
        let terms = Terms {
            clock: Some(clock),
            adjudicates: true,
        };
        let mut memory = memory(FULL_KIB);
        let mut ours = Analyst::new(&mut memory, Pace::Clock);
        let mut peer = Peer::start(&self.peer, &[], Pace::Clock)?;
        let tally = self
            .openings
            .play(self.games.get(), &mut ours, &mut peer, terms)?;
        series::print(&ours, &peer, &tally);
        Ok(())
    }
}

/// Options of `cargo xtask bench rated`.
#[derive(clap::Args)]
pub struct Rated {
    /// The opponent: a path, or a name in PATH or /usr/games
    #[arg(long, value_name = "PROGRAM", default_value = "stockfish")]
    peer: PathBuf,
    /// Its UCI_Elo
    #[arg(long, value_name = "RATING", default_value_t = 2_200)]
    elo: u16,
    /// Its time for a move
    #[arg(long, value_name = "SECONDS", default_value = "0.1", value_parser = seconds)]
    think: Duration,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZeroUsize,
    /// Our engine's memory
    #[arg(long, value_name = "KIB", default_value_t = SMALL_KIB as u32, value_parser = value_parser!(u32).range(..=1 << 20))]
    memory: u32,
    /// Our engine's nodes for a move
    #[arg(long, value_name = "N", default_value_t = 50_000)]
    nodes: u64,
    /// Play at this level instead, to rate it
    #[arg(long, value_name = "N", value_parser = level, conflicts_with_all = ["memory", "nodes"])]
    level: Option<Level>,
    #[command(flatten)]
    openings: Openings,
}

impl Rated {
    pub fn run(&self) -> Result<()> {
        let mut memory = memory(self.memory as usize);
        let ours: &mut dyn Player = match self.level {
            Some(level) => &mut AtLevel::new(level, self.openings.seed),
            None => &mut Analyst::new(&mut memory, Pace::Nodes(self.nodes)),
        };
        let mut peer = Peer::start(&self.peer, &[], Pace::EachMove(self.think))?;
        peer.set("UCI_LimitStrength", "true")?;
        peer.set("UCI_Elo", &self.elo.to_string())?;
        peer.name += &format!(", UCI_Elo {}", self.elo);
        let terms = Terms {
            clock: None,
            adjudicates: true,
        };
        let tally = self
            .openings
            .play(self.games.get(), ours, &mut peer, terms)?;
        series::print(ours, &peer, &tally);
        Ok(())
    }
}

/// Reads a time of up to a day.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|it| (0.0..=86_400.0).contains(it));
    Ok(Duration::from_secs_f64(
        seconds.context("give from 0 to 86400 seconds")?,
    ))
}

/// Reads the number of a level.
pub fn level(text: &str) -> Result<Level> {
    let level = text.parse().ok().and_then(Level::new);
    level.with_context(|| format!("levels run from 1 to {}", Level::STRONGEST.number()))
}
