//! Quick games of the engine against itself, to learn from.

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};

use adoube_engine::{Answer, Engine, Limits, Progress, Slot, Study};
use anyhow::Result;
use fastrand::Rng;
use shakmaty::{Chess, KnownOutcome, Move, Position};

use crate::record::Record;

/// 256 KiB, which stays in the processor's cache.
const SLOTS: usize = 1 << 15;
/// Random moves make the games differ, and leave material unequal often enough to learn its worth.
const RANDOM_PLIES: RangeInclusive<usize> = 4..=9;
/// An opening that leaves one side further ahead than this is drawn again.
const MAX_OPENING_LEAD: i32 = 350;
/// A game is won once both sides have seen this lead for a few plies.
const WINNING_LEAD: i32 = 900;
const WINNING_PLIES: usize = 4;
/// A game is drawn once the score has been this level for many plies.
const LEVEL_SCORE: i32 = 4;
const LEVEL_PLIES: usize = 10;
const MAX_PLIES: usize = 300;

/// Options of `play`.
#[derive(clap::Args)]
pub struct Args {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 5_000)]
    games: usize,
    /// Begin no further depth after this many nodes
    #[arg(long, value_name = "N", default_value_t = 600)]
    nodes: u64,
    /// Decides the openings
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

/// Prints each game as it ends.
pub fn run(args: &Args) -> Result<()> {
    let mut memory = vec![Slot::default(); SLOTS];
    let mut engine = Engine::new(&mut memory);
    let mut rng = Rng::with_seed(args.seed);
    let games = std::iter::repeat_with(|| play(&mut engine, args.nodes, &mut rng));
    for game in games.flatten().take(args.games) {
        writeln!(io::stdout(), "{game}")?;
    }
    Ok(())
}

/// One game, or `None` if its opening was too one-sided.
pub fn play(engine: &mut Engine, nodes: u64, rng: &mut Rng) -> Option<Record> {
    engine.new_game();
    let (mut position, mut moves) = (Chess::new(), Vec::new());
    for _ in 0..rng.usize(RANDOM_PLIES) {
        let m = rng.choice(position.legal_moves())?;
        position.play_unchecked(m);
        moves.push((m, None));
    }
    // Only the moves since the last capture or pawn move can bear on a draw.
    let (mut start, mut since) = (position.clone(), Vec::new());
    let mut white_leads = Vec::new();
    loop {
        if let Some(outcome) = position
            .outcome()
            .known()
            .or_else(|| adjudicate(&white_leads))
        {
            return Some(Record { outcome, moves });
        }
        let Answer { best, score, .. } = search(engine, &start, &since, nodes)?;
        if white_leads.is_empty() && score.abs() > MAX_OPENING_LEAD {
            return None;
        }
        white_leads.push(position.turn().fold_wb(score, -score));
        moves.push((best, Some(score)));
        position.play_unchecked(best);
        since.push(best);
        if best.is_zeroing() {
            (start, since) = (position.clone(), Vec::new());
        }
    }
}

fn search(engine: &mut Engine, start: &Chess, moves: &[Move], nodes: u64) -> Option<Answer> {
    let study = Study {
        start,
        moves,
        limits: Limits::nodes(nodes.saturating_mul(8)),
    };
    let until_spent = |progress: &Progress| {
        if progress.nodes < nodes {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    engine.analyse(&study, &mut [], || false, until_spent)
}

fn adjudicate(white_leads: &[i32]) -> Option<KnownOutcome> {
    let lately = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        white_leads
            .iter()
            .rev()
            .take_while(|&&lead| holds(lead))
            .count()
            >= plies
    };
    let winner = shakmaty::Color::ALL.into_iter().find(|side| {
        lately(WINNING_PLIES, &|lead| {
            side.fold_wb(lead, -lead) >= WINNING_LEAD
        })
    });
    let is_drawn =
        white_leads.len() >= MAX_PLIES || lately(LEVEL_PLIES, &|lead| lead.abs() <= LEVEL_SCORE);
    (winner.is_some() || is_drawn).then(|| KnownOutcome::from_winner(winner))
}
