//! `cargo xtask bench timing`: compares what the clock charges with the time between true landings.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use adoube_game::{Press, Timekeeper, Timing};
use adoube_sense::Event;
use adoube_sense::trace::{Happening, Replay};
use adoube_sim::Sensing;
use adoube_sim::players::{Performance, Style};
use anyhow::{Context, Result, ensure};
use clap::Parser;
use fastrand::Rng;
use serde_json::Value;
use shakmaty::Position;

use crate::games::Game;

const NEAR_MS: u64 = 50;

const STYLES: [(&str, Style); 5] = [
    ("tidy", Style::Tidy),
    ("club", Style::Club),
    ("slow", Style::Slow),
    ("blitz", Style::Blitz),
    ("faulty", Style::Faulty),
];

/// Options of `cargo xtask bench timing`.
#[derive(Parser)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// How many games each set has
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZeroUsize,
    /// Decides the games, the hands and the boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Time the traces in these folders instead, each with an answers.jsonl as `tracking --write` leaves it
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["games", "seed"])]
    traces: Vec<PathBuf>,
}

/// A recording, and the truth about it.
struct Sample {
    name: String,
    trace: String,
    /// In UCI.
    moves: Vec<String>,
    landed_ms: Vec<u64>,
}

impl Default for Args {
    fn default() -> Self {
        Self::parse_from(["timing"])
    }
}

/// Prints a row for each set.
pub fn run(args: &Args) -> Result<()> {
    let sets = match &args.traces[..] {
        [] => simulate(args),
        folders => folders.iter().map(|it| read(it)).collect::<Result<_>>()?,
    };
    println!(
        "| Set | Moves | Within {NEAR_MS} ms | Not followed | Median error | 99th percentile |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, samples) in sets {
        let moves: usize = samples.iter().map(|sample| sample.moves.len()).sum();
        let mut errors_ms = Vec::new();
        for sample in &samples {
            errors_ms.extend(sample.errors_ms().with_context(|| sample.name.clone())?);
        }
        ensure!(!errors_ms.is_empty(), "no move of {name} was followed");
        errors_ms.sort_unstable();
        let near = errors_ms.partition_point(|&error_ms| error_ms <= NEAR_MS);
        let percentile_ms = |percent: usize| errors_ms[(errors_ms.len() - 1) * percent / 100];
        println!(
            "| {name} | {moves} | {:.2}% | {} | {} ms | {} ms |",
            100.0 * near as f64 / moves as f64,
            moves - errors_ms.len(),
            percentile_ms(50),
            percentile_ms(99),
        );
    }
    println!("\nMoves from a game's first lasting error on are not followed, and count as misses.");
    Ok(())
}

fn simulate(args: &Args) -> Vec<(String, Vec<Sample>)> {
    let mut seeds = Rng::with_seed(args.seed);
    let mut game_seeds = seeds.fork();
    let games = (0..args.games.get()).map(|_| Game::new(game_seeds.u64(..)));
    let games: Vec<_> = games.collect();
    let set = |(name, style): (&str, Style)| {
        let mut hand_seeds = seeds.fork();
        let samples = games
            .iter()
            .enumerate()
            .map(|(number, Game { start, moves })| {
                let played =
                    Performance::new(start, moves, style, Sensing::Occupancy, hand_seeds.u64(..));
                let mode = start.castles().mode();
                Sample {
                    name: format!("{name} {number}"),
                    trace: played.trace,
                    moves: moves.iter().map(|m| m.to_uci(mode).to_string()).collect(),
                    landed_ms: played.landed_ms,
                }
            });
        (name.into(), samples.collect())
    };
    STYLES.map(set).into()
}

fn read(folder: &Path) -> Result<(String, Vec<Sample>)> {
    let text = |name: &str| {
        let path = folder.join(name);
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let sample = |line| -> Result<Sample> {
        let mut answer: Value = serde_json::from_str(line)?;
        let mut field = |name| {
            answer
                .get_mut(name)
                .map(Value::take)
                .with_context(|| format!("it has no {name:?}"))
        };
        let name: String = serde_json::from_value(field("trace")?)?;
        let sample = Sample {
            trace: text(&name)?,
            moves: serde_json::from_value(field("moves")?)?,
            landed_ms: serde_json::from_value(field("landed")?)?,
            name,
        };
        ensure!(
            sample.moves.len() == sample.landed_ms.len(),
            "each move needs one landing"
        );
        Ok(sample)
    };
    let answers = text("answers.jsonl")?;
    let lines = answers
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.trim().is_empty());
    let samples = lines.map(|(line, number)| {
        sample(line).with_context(|| format!("line {number} of answers.jsonl"))
    });
    let name = folder.file_name().unwrap_or(folder.as_os_str()).display();
    Ok((name.to_string(), samples.collect::<Result<_>>()?))
}

impl Sample {
    /// How far out each move's charge is, up to the first move that was not followed.
    fn errors_ms(&self) -> Result<Vec<u64>> {
        let mut since_ms = 0;
        let truth = self.moves.iter().zip(&self.landed_ms);
        let pairs = self.charges_ms()?.into_iter().zip(truth);
        let followed = pairs.take_while(|((called, _), (played, _))| called == *played);
        let errors_ms = followed.map(|((_, charged_ms), (_, &landed_ms))| {
            let taken_ms = landed_ms.saturating_sub(std::mem::replace(&mut since_ms, landed_ms));
            charged_ms.abs_diff(taken_ms)
        });
        Ok(errors_ms.collect())
    }

    /// The moves that stand at the end, each with what it added to a clock that counts up.
    fn charges_ms(&self) -> Result<Vec<(String, u64)>> {
        let mut happenings = Vec::new();
        let mut replay = Replay::new(false);
        for line in self.trace.lines() {
            replay.feed(line, &mut |at_ms, it| happenings.push((at_ms, it)))?;
        }
        let mut happenings = happenings.into_iter();
        let Some((_, Happening::Begin(start))) = happenings.next() else {
            return Ok(Vec::new());
        };
        let timing = Timing::new("count-up".parse()?, Press::Automatic)?;
        let mut keeper = Timekeeper::new(timing, start.turn());
        keeper.start(0);
        let mut called = Vec::new();
        for (at_ms, happening) in happenings {
            let Happening::Event(event) = happening else {
                break;
            };
            match event {
                Event::Move(m, _) => called.push(m.to_uci(start.castles().mode()).to_string()),
                Event::Undo => drop(called.pop()),
                Event::SetUpAgain(_) => break,
                _ => continue,
            }
            keeper.follow(at_ms, &event);
        }
        let used_ms = |plies: usize| {
            let sides = plies
                .checked_sub(1)
                .and_then(|ply| keeper.timing().left_ms(ply));
            sides.map_or(0, |sides| u64::from(sides.white + sides.black))
        };
        let charges_ms = (0..).map(|ply| used_ms(ply + 1) - used_ms(ply));
        Ok(called.into_iter().zip(charges_ms).collect())
    }
}
