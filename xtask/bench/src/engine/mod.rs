//! The engine's benchmarks: matches against other engines, against itself, and test positions.

mod epd;
mod ladder;
mod matches;
mod ours;
mod peer;
mod referee;
mod screen;
mod series;
mod speed;
mod tactics;
mod tally;

use anyhow::Result;

/// A benchmark of the engine.
#[derive(clap::Subcommand)]
pub enum Benchmark {
    /// The engine's nodes a second, and the fingerprint of its search
    Speed,
    /// The engine against Glaurung or another UCI engine, on a clock (about an hour)
    Match(matches::Clocked),
    /// The engine in 64 KiB, or one level, against Stockfish held to a rating (15 minutes)
    Rated(matches::Rated),
    /// How many positions of a test suite the engine solves
    Tactics(tactics::Args),
    /// Each level against the one below
    Ladder(ladder::Args),
    /// This build of the engine against an earlier one, in quick games
    Screen(screen::Args),
    /// Plays for the earlier build in `screen`
    #[command(hide = true)]
    Spar(screen::Memory),
}

impl Benchmark {
    /// Prints its figures as Markdown. Each game is also told on standard error as it ends.
    pub fn run(&self) -> Result<()> {
        match self {
            Self::Speed => speed::run(),
            Self::Match(args) => args.run(),
            Self::Rated(args) => args.run(),
            Self::Tactics(args) => tactics::run(args),
            Self::Ladder(args) => ladder::run(args),
            Self::Screen(args) => screen::run(args),
            Self::Spar(args) => screen::spar(args),
        }
    }
}
