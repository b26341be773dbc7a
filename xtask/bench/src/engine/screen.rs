//! `cargo xtask bench screen`: tries a change to the engine, in quick games against a copy of this
//! program from before the change.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess};

use super::ours::{Analyst, SMALL_KIB, memory};
use super::peer::Peer;
use super::referee::{Game, Pace, Player, Terms};
use super::series::{self, Openings};

/// Options of `cargo xtask bench screen`.
#[derive(clap::Args)]
pub struct Args {
    /// A copy of target/release/adoube-bench from before the change
    #[arg(value_name = "PROGRAM")]
    before: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1000")]
    games: NonZeroUsize,
    /// Each side's nodes for a move
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    nodes: u64,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    openings: Openings,
}

/// The option that `screen` passes on to `spar`.
#[derive(clap::Args)]
pub struct Memory {
    /// Each side's memory
    #[arg(long = "memory", value_name = "KIB", default_value_t = SMALL_KIB as u32, value_parser = value_parser!(u32).range(..=1 << 20))]
    kib: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let mut memory = memory(args.memory.kib as usize);
    let mut after = Analyst::new(&mut memory, Pace::Nodes(args.nodes));
    let spar = ["spar", "--memory", &args.memory.kib.to_string()];
    let mut before = Peer::start(&args.before, &spar, Pace::Nodes(args.nodes))?;
    let terms = Terms {
        clock: None,
        adjudicates: true,
    };
    let tally = args
        .openings
        .play(args.games.get(), &mut after, &mut before, terms)?;
    series::print(&after, &before, &tally);
    Ok(())
}

/// Answers just as much UCI as [`run`] speaks, so that screening needs no build of `adoube`.
pub fn spar(args: &Memory) -> Result<()> {
    let mut memory = memory(args.kib as usize);
    let mut engine = Analyst::new(&mut memory, Pace::Nodes(0));
    let mut game = Game::new(&Chess::new(), None);
    for line in io::stdin().lines() {
        let line = line?;
        if let Some(position) = line.strip_prefix("position fen ") {
            game = read_game(position)?;
        } else if let Some(nodes) = line.strip_prefix("go nodes ") {
            engine.pace = Pace::Nodes(nodes.parse()?);
            let reply = engine.choose(&game)?;
            let (m, score) = reply.m.zip(reply.score).context("the game is over")?;
            println!(
                "info score cp {score}\nbestmove {}",
                UciMove::from_standard(m)
            );
        } else if line == "uci" {
            println!("uciok");
        } else if line == "ucinewgame" {
            engine.new_game()?;
        } else if line == "isready" {
            println!("readyok");
        }
    }
    Ok(())
}

fn read_game(text: &str) -> Result<Game> {
    let (fen, moves) = text.split_once(" moves").unwrap_or((text, ""));
    let mut game = Game::new(
        &fen.parse::<Fen>()?.into_position(CastlingMode::Standard)?,
        None,
    );
    for uci in moves.split_whitespace() {
        game.push(uci.parse::<UciMove>()?.to_move(&game.position)?);
    }
    Ok(game)
}
