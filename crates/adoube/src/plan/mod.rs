//! `adoube plan`: how a robot would move the pieces through recorded games.

mod pgn;
mod report;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use adoube_motion::{Budget, Layout, Sizes, Speeds, Table};
use anyhow::{Context, Result, ensure};
use shakmaty::Position;

use self::pgn::Game;
use self::report::Plans;

/// Options of `adoube plan`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// The games, as PGN, or - for standard input
    file: PathBuf,
    /// The side of a square
    #[arg(long, value_name = "MM")]
    square_mm: f32,
    /// The diameter of a piece's base
    #[arg(long, value_name = "MM")]
    base_mm: f32,
    /// After each game, put the pieces back as it began
    #[arg(long)]
    reset: bool,
    /// Print every drag as JSON, instead of a summary
    #[arg(long)]
    json: bool,
}

/// Plans each game in the file and prints the plans.
pub fn run(args: &Args) -> Result<()> {
    let layout = Layout::new(
        Sizes::uniform(args.square_mm, args.base_mm),
        Speeds::default(),
    )?;
    let name = args.file.display();
    let mut games = pgn::games(&args.file)
        .with_context(|| format!("cannot read {name}"))?
        .peekable();
    ensure!(games.peek().is_some(), "{name} holds no games");
    let mut out = BufWriter::new(io::stdout().lock());
    for (number, game) in (1_u64..).zip(games) {
        let plans = game
            .and_then(|game| plan(&layout, &game, args.reset))
            .with_context(|| format!("{name}: game {number}"))?;
        match args.json {
            true => plans.write_json(&mut out)?,
            false => writeln!(out, "Game {number}: {}", plans.summary())?,
        }
    }
    Ok(out.flush()?)
}

fn plan(layout: &Layout, game: &Game, reset: bool) -> Result<Plans> {
    let start = Table::new(layout.clone(), game.start.board())?;
    let mut table = start.clone();
    let mut moves = Vec::new();
    for turn in &game.turns {
        let plan = (table.plan(&turn.after, Budget::FULL))
            .with_context(|| format!("no plan for {}", turn.name))?;
        table = plan.after.clone();
        moves.push((turn.clone(), plan));
    }
    let reset = reset
        .then(|| table.plan(game.start.board(), Budget::FULL))
        .transpose()
        .context("no plan for the reset")?;
    Ok(Plans {
        start,
        moves,
        reset,
    })
}
