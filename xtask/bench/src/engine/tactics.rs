//! `cargo xtask bench tactics`: how many positions of a test suite the engine solves.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use shakmaty::Move;
use shakmaty::san::SanPlus;

use super::epd::{self, Entry};
use super::matches::seconds;
use super::ours::{Analyst, FULL_KIB, memory};
use super::referee::{Game, Pace, Player};
use super::tally::Z_95;

/// Options of `cargo xtask bench tactics`.
#[derive(clap::Args)]
pub struct Args {
    /// Positions in EPD, each with its best moves (bm) or moves to avoid (am)
    #[arg(value_name = "FILE")]
    suite: PathBuf,
    /// The processor time for each
    #[arg(long, value_name = "SECONDS", default_value = "0.1", value_parser = seconds)]
    think: Duration,
    /// Give each this many nodes instead, for a result that is the same on any machine
    #[arg(long, value_name = "N", conflicts_with = "think")]
    nodes: Option<u64>,
}

/// Tells each miss on standard error, and prints the count.
pub fn run(args: &Args) -> Result<()> {
    let entries = epd::read(&args.suite)?;
    let mut memory = memory(FULL_KIB);
    let mut engine = Analyst::new(
        &mut memory,
        args.nodes.map_or(Pace::EachMove(args.think), Pace::Nodes),
    );
    let mut solved = 0;
    for entry in &entries {
        let place = format!("{}, line {}", args.suite.display(), entry.line_number);
        if solves(&mut engine, entry).context(place.clone())? {
            solved += 1;
        } else {
            eprintln!("Missed {place}");
        }
    }
    // How far the count would stray on another suite of the same size and kind.
    let margin = Z_95 * f64::sqrt(solved as f64 * (1.0 - solved as f64 / entries.len() as f64));
    println!(
        "| Positions | Solved |\n|--:|--:|\n| {} | {solved} ± {margin:.0} |",
        entries.len()
    );
    Ok(())
}

fn solves(engine: &mut Analyst, entry: &Entry) -> Result<bool> {
    let (best, bad) = (moves(entry, "bm")?, moves(entry, "am")?);
    ensure!(best.len() + bad.len() > 0, "there is neither bm nor am");
    engine.new_game()?;
    let chosen = engine.choose(&Game::new(&entry.position, None))?.m;
    Ok(chosen.is_some_and(|m| (best.is_empty() || best.contains(&m)) && !bad.contains(&m)))
}

fn moves(entry: &Entry, opcode: &str) -> Result<Vec<Move>> {
    let read = |text: &str| {
        let san = text
            .trim_end_matches([',', '!', '?'])
            .parse::<SanPlus>()
            .ok();
        let m = san.and_then(|it| it.san.to_move(&entry.position).ok());
        m.with_context(|| format!("\"{text}\" is not a legal move"))
    };
    entry.operands(opcode).into_iter().map(read).collect()
}
