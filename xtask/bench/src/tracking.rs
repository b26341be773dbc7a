//! `cargo xtask bench tracking`: scores the tracker on games acted out by simulated hands.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use adoube_sense::Tracker;
use adoube_sim::players::{Performance, Score, Style, Verdict};
use adoube_sim::{Sensing, SensorFault};
use anyhow::{Context, Result};
use clap::Parser;
use fastrand::Rng;
use serde_json::{Value, json};
use shakmaty::Position;

use crate::games::Game;

const SETS: [(&str, Style, Sensing); 7] = [
    ("tidy", Style::Tidy, Sensing::Occupancy),
    ("club", Style::Club, Sensing::Occupancy),
    ("slow", Style::Slow, Sensing::Occupancy),
    ("blitz", Style::Blitz, Sensing::Occupancy),
    ("faulty", Style::Faulty, Sensing::Occupancy),
    ("identity", Style::Club, Sensing::Identity),
    ("keys", Style::Club, Sensing::Keys),
];

const HEADINGS: [&str; 8] = [
    "Set",
    "Exact games",
    "Wrong calls per 1,000",
    "Median delay",
    "95th percentile",
    "Broken sensor named",
    "Sound sensor blamed",
    "Moves a second",
];

/// Options of `cargo xtask bench tracking`.
#[derive(Parser)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// How many games each set has
    #[arg(long, value_name = "N", default_value = "100")]
    games: NonZeroUsize,
    /// Decides the games, the hands and the boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Follow the games with the careful setting
    #[arg(long)]
    careful: bool,
    /// Also write each set's traces and answers.jsonl to DIR/SET
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
}

impl Default for Args {
    fn default() -> Self {
        Self::parse_from(["tracking"])
    }
}

/// Prints a row for each set. All sets play the same games, each with other hands.
pub fn run(args: &Args) -> Result<()> {
    // Each list has seeds of its own, so that a short run is the start of a longer one.
    let mut seeds = Rng::with_seed(args.seed);
    let mut game_seeds = seeds.fork();
    let games: Vec<_> = (0..args.games.get())
        .map(|_| Game::new(game_seeds.u64(..)))
        .collect();

    println!("| {} |", HEADINGS.join(" | "));
    println!("|---|{}", "--:|".repeat(HEADINGS.len() - 1));
    for (name, style, sensing) in SETS {
        let mut hand_seeds = seeds.fork();
        let performances: Vec<_> = games
            .iter()
            .map(|it| Performance::new(&it.start, &it.moves, style, sensing, hand_seeds.u64(..)))
            .collect();
        if let Some(folder) = args.write.as_ref().map(|folder| folder.join(name)) {
            write(&folder, &games, &performances)
                .with_context(|| format!("cannot write to {}", folder.display()))?;
        }
        let figures = measure(&performances, args.careful);
        println!("| {name} | {} |", figures.join(" | "));
    }
    println!("\nA tracker takes {} bytes.", size_of::<Tracker>());
    Ok(())
}

/// A set's figures, in the order of the headings. The speed includes reading the trace.
fn measure(performances: &[Performance], careful: bool) -> [String; HEADINGS.len() - 1] {
    let started = Instant::now();
    let replays: Vec<_> = performances.iter().map(|it| it.replay(careful)).collect();
    let seconds = started.elapsed().as_secs_f64();

    let mut score = Score::default();
    for (performance, events) in performances.iter().zip(&replays) {
        score.add(performance, &Verdict::new(performance, events));
    }
    let delay = |percentile| match score.delay_ms(percentile) {
        Some(delay_ms) => format!("{delay_ms} ms"),
        None => String::new(),
    };
    let share = |count, games| match games {
        0 => String::new(),
        _ => format!("{count}/{games}"),
    };
    [
        share(score.exact_games, score.games),
        format!("{:.2}", score.wrong_calls_per_1000()),
        delay(50),
        delay(95),
        share(score.games_naming_broken_sensor, score.faulty_games),
        share(score.games_blaming_sound_sensor, score.games),
        format!("{:.0}", score.plies as f64 / seconds),
    ]
}

fn write(folder: &Path, games: &[Game], performances: &[Performance]) -> Result<()> {
    fs::create_dir_all(folder)?;
    let mut answers = String::new();
    for (number, (game, performance)) in games.iter().zip(performances).enumerate() {
        let file_name = format!("{number:03}.trace");
        fs::write(folder.join(&file_name), &performance.trace)?;
        answers += &format!("{}\n", answer(&file_name, game, performance));
    }
    Ok(fs::write(folder.join("answers.jsonl"), answers)?)
}

fn answer(file_name: &str, game: &Game, performance: &Performance) -> Value {
    let mode = game.start.castles().mode();
    let moves = game.moves.iter().map(|m| m.to_uci(mode).to_string());
    let mut answer = json!({
        "trace": file_name,
        "moves": moves.collect::<Vec<_>>(),
        "landed": performance.landed_ms,
    });
    if let Some(breakdown) = performance.breakdown {
        let kind = match breakdown.fault {
            SensorFault::Dead => "dead",
            SensorFault::Stuck => "stuck",
            SensorFault::Flaky => "intermittent",
        };
        answer["fault"] = json!({"square": breakdown.square.to_string(), "kind": kind});
    }
    answer
}
