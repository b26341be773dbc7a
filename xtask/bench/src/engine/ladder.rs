//! `cargo xtask bench ladder`: each level against the one below.

use std::num::NonZeroUsize;

use adoube_engine::{Level, worth};
use anyhow::{Result, ensure};
use fastrand::Rng;
use shakmaty::{Move, Position};

use super::matches::level;
use super::ours::AtLevel;
use super::referee::{Game, Player, Reply, Terms};
use super::series::Openings;
use super::tally::Tally;

/// Below this level a lead is too often thrown away for a game to be adjudicated.
const RELIABLE_LEVEL: u8 = 10;

/// Options of `cargo xtask bench ladder`.
#[derive(clap::Args)]
pub struct Args {
    /// How many games each level plays against the one below
    #[arg(long, value_name = "N", default_value = "200")]
    games: NonZeroUsize,
    /// The first level to measure. Level 1 plays a stand-in for a newcomer
    #[arg(long, value_name = "N", default_value = "1", value_parser = level)]
    from: Level,
    /// The last level to measure [default: the strongest]
    #[arg(long, value_name = "N", value_parser = level)]
    to: Option<Level>,
    #[command(flatten)]
    openings: Openings,
}

/// Prints a row for each level.
pub fn run(args: &Args) -> Result<()> {
    let (levels, seed) = (
        args.from..=args.to.unwrap_or(Level::STRONGEST),
        args.openings.seed,
    );
    ensure!(!levels.is_empty(), "--from is above --to");
    println!("| Level | {} |\n|---|{}", Tally::HEADINGS, "--:|".repeat(6));
    for level in Level::all().filter(|level| levels.contains(level)) {
        let below: &mut dyn Player = match Level::new(level.number() - 1) {
            Some(below) => &mut AtLevel::new(below, seed),
            None => &mut Newcomer(Rng::with_seed(seed)),
        };
        let terms = Terms {
            clock: None,
            adjudicates: level.number() > RELIABLE_LEVEL,
        };
        let tally = args.openings.play(
            args.games.get(),
            &mut AtLevel::new(level, seed),
            below,
            terms,
        )?;
        println!("| {} {} | {tally} |", level.number(), level.name());
    }
    Ok(())
}

/// Stands in for a child who has just learnt the moves. It mates if it can, or else takes the
/// biggest piece on offer whatever the cost, or else moves at random. It never looks at a reply.
struct Newcomer(Rng);

impl Player for Newcomer {
    fn name(&self) -> String {
        "Newcomer".into()
    }

    fn new_game(&mut self) -> Result<()> {
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Reply> {
        let mut moves = game.position.legal_moves();
        self.0.shuffle(&mut moves);
        let appeal = |&m: &Move| {
            let mates = game
                .position
                .clone()
                .play(m)
                .is_ok_and(|it| it.is_checkmate());
            (
                mates,
                m.capture().map_or(0, worth) + m.promotion().map_or(0, worth),
            )
        };
        Ok(Reply {
            m: moves.into_iter().max_by_key(appeal),
            score: None,
        })
    }
}
