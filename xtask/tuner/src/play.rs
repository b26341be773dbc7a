//! Quick and varied games of the teacher against itself, to learn from.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use adoube_engine::{eval, exchange_gain};
use adoube_game::{CHESS960_POSITIONS, chess960};
use anyhow::Result;
use fastrand::Rng;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position};

use crate::course::is_quiet;
use crate::lesson::Lesson;
use crate::teacher::{MAX_MOVES, Opinion, Teacher};

/// Asking is dearer than answering, so each question is about this many quiet moves.
const QUIET_MOVES: usize = 12;

const CHESS960_SHARE: f32 = 0.15;
/// The share of games that start with pieces missing, and how many are.
const THINNED_SHARE: f32 = 0.2;
const PIECES_MISSING: RangeInclusive<usize> = 1..=14;
const RANDOM_PLIES: RangeInclusive<usize> = 0..=5;
/// The share of games that are played as by beginners, and to the bitter end.
const WILD_SHARE: f32 = 0.08;
/// A game ends after this many plies with no capture or pawn move.
const MAX_IDLE_PLIES: u32 = 24;

/// Options of `play`.
#[derive(clap::Args)]
pub struct Args {
    /// A UCI engine with the options MultiPV and UCI_Chess960
    #[arg(long, value_name = "PROGRAM", default_value = "/usr/games/stockfish")]
    teacher: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 52_000)]
    games: usize,
    /// Decides the openings and the mistakes
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

/// Prints a lesson for each position.
pub fn run(args: &Args) -> Result<()> {
    let mut teacher = Teacher::start(&args.teacher)?;
    let mut rng = Rng::with_seed(args.seed);
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..args.games {
        play(&mut teacher, &mut rng, &mut out)?;
        out.flush()?;
    }
    Ok(())
}

fn play(teacher: &mut Teacher, rng: &mut Rng, out: &mut impl Write) -> Result<()> {
    let style = Style::pick(rng);
    let mut position = opening(rng);
    while position.halfmoves() < MAX_IDLE_PLIES
        && !position.is_insufficient_material()
        && eval::known(&position).is_none()
    {
        let opinions = teacher.ask(&position, &moves_to_ask(&position, rng))?;
        let settled = opinions.iter().filter(|it| it.is_settled);
        let lesson = Lesson {
            position: position.clone(),
            moves: settled.map(|it| (it.m, it.score)).collect(),
        };
        if !lesson.moves.is_empty() {
            writeln!(out, "{lesson}")?;
        }
        let Some(m) = style.choose(&position, &opinions, rng) else {
            break;
        };
        position.play_unchecked(m);
    }
    Ok(())
}

/// The sound captures and checks, which keep the game sensible, and quiet moves at random. A search
/// meets far more poor moves than good ones, so the network must know those too.
fn moves_to_ask(position: &Chess, rng: &mut Rng) -> Vec<Move> {
    let mut moves = position.legal_moves();
    rng.shuffle(&mut moves);
    let (mut forcing, mut quiet) = (Vec::new(), Vec::new());
    for &m in &moves {
        let mut after = position.clone();
        after.play_unchecked(m);
        if m.is_capture() || m.is_promotion() || after.is_check() {
            forcing.extend((exchange_gain(position, m) >= 0).then_some(m));
        } else if quiet.len() < QUIET_MOVES && is_quiet(&after) {
            quiet.push(m);
        }
    }
    // When every move loses something, the teacher must find the least evil.
    let rest = if quiet.is_empty() { &moves[..] } else { &quiet };
    let rest = rest.iter().filter(|m| !forcing.contains(m));
    forcing
        .iter()
        .chain(rest)
        .copied()
        .take(MAX_MOVES)
        .collect()
}

fn opening(rng: &mut Rng) -> Chess {
    let mut position = chess960(rng.u16(..CHESS960_POSITIONS))
        .filter(|_| rng.f32() < CHESS960_SHARE)
        .unwrap_or_default();
    if rng.f32() < THINNED_SHARE {
        position = thinned(&position, rng).unwrap_or(position);
    }
    for _ in 0..rng.usize(RANDOM_PLIES) {
        if let Some(m) = rng.choice(position.legal_moves()) {
            position.play_unchecked(m);
        }
    }
    position
}

/// `position` with some pieces taken off, if that leaves it legal.
fn thinned(position: &Chess, rng: &mut Rng) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    for _ in 0..rng.usize(PIECES_MISSING) {
        let square = rng.choice(setup.board.occupied() ^ setup.board.kings())?;
        setup.board.discard_piece_at(square);
        setup.castling_rights.discard(square);
    }
    setup.position(CastlingMode::Chess960).ok()
}

/// How the two sides play one game. Scores are in the teacher's centipawns.
struct Style {
    /// The share of the moves that are made at random.
    blunder_share: f32,
    /// The most that a side gives up for a move that it fancies.
    whim: i32,
    /// The percentage of its lead that it gives up too, which keeps a game close until the ending.
    mercy_percent: i32,
    /// The lead that ends the game.
    decisive_lead: i32,
}

impl Style {
    fn pick(rng: &mut Rng) -> Self {
        let is_wild = rng.f32() < WILD_SHARE;
        Self {
            blunder_share: if is_wild { 0.25 } else { 0.005 },
            whim: rng.i32(0..20),
            mercy_percent: rng.i32(0..100),
            decisive_lead: if is_wild { i32::MAX } else { 700 },
        }
    }

    /// The next move, unless the game is over.
    fn choose(&self, position: &Chess, opinions: &[Opinion], rng: &mut Rng) -> Option<Move> {
        let lead = i32::from(opinions.first()?.score);
        if lead.abs() > self.decisive_lead {
            return None;
        } else if rng.f32() < self.blunder_share {
            return rng.choice(position.legal_moves());
        }
        let whim = self.whim + lead.max(0) * self.mercy_percent / 100;
        let impatience = 2 * position.halfmoves() as i32;
        let appeal = |it: &&Opinion| {
            i32::from(it.score) + rng.i32(0..=whim) + impatience * i32::from(it.m.is_zeroing())
        };
        opinions.iter().max_by_key(appeal).map(|it| it.m)
    }
}
