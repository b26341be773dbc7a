//! `cargo xtask bench planning`: how quick a robot's plans are, and how long they take to find.

use std::num::NonZeroUsize;
use std::time::Duration;

use adoube_motion::{Budget, Error, Layout, Plan, Sizes, Speeds, Table, Vec2};
use anyhow::{Result, ensure};
use clap::Parser;
use cpu_time::ThreadTime;
use fastrand::Rng;
use shakmaty::{Board, Move, Position, Square};

use crate::games::Game;

const SQUARE_MM: f32 = 50.0;
/// Long enough for most random games to promote, and to crowd the parking.
const RANDOM_PLIES: usize = 250;

const HEADINGS: [&str; 8] = [
    "Set",
    "Base",
    "Failed games",
    "A move",
    "Times the floor",
    "Reset",
    "Planning a move",
    "Slowest planning",
];

/// Options of `cargo xtask bench planning`.
#[derive(Parser)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// How many games each set has
    #[arg(long, value_name = "N", default_value = "50")]
    games: NonZeroUsize,
    /// Decides the games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The bases to try, on 50 mm squares
    #[arg(long, value_name = "MM", num_args = 1.., default_values_t = [22.0, 30.0, 37.0, 39.0])]
    base_mm: Vec<f32>,
}

impl Default for Args {
    fn default() -> Self {
        Self::parse_from(["planning"])
    }
}

/// Prints a row for each set and base. Fails if any move or reset had no plan.
pub fn run(args: &Args) -> Result<()> {
    let mut seeds = Rng::with_seed(args.seed);
    let played: Vec<Game> = (0..args.games.get())
        .map(|_| Game::new(seeds.u64(..)))
        .collect();
    let random: Vec<Game> = (played.iter().zip(args.seed..))
        .map(|(game, seed)| at_random(game, seed))
        .collect();
    println!("| {} |", HEADINGS.join(" | "));
    println!("|---|{}", "--:|".repeat(HEADINGS.len() - 1));
    let mut failures = 0;
    for (name, games, budget) in [
        ("engine", &played, Budget::FULL),
        ("random", &random, Budget::FULL),
        ("whole squares", &played, Budget::WHOLE_SQUARES),
    ] {
        for &base_mm in &args.base_mm {
            let layout = Layout::new(Sizes::uniform(SQUARE_MM, base_mm), Speeds::default())?;
            let mut tally = Tally::default();
            for (number, game) in (1..).zip(games) {
                if let Err(error) = tally.play(game, &layout, budget) {
                    eprintln!("{name}, {base_mm} mm, game {number}: {error}");
                    tally.failures += 1;
                }
            }
            println!(
                "| {name} | {base_mm} mm | {} |",
                tally.figures().join(" | ")
            );
            failures += tally.failures;
        }
    }
    ensure!(failures == 0, "{failures} games failed");
    Ok(())
}

#[derive(Default)]
struct Tally {
    failures: u32,
    moves: u32,
    moving_s: f32,
    floor_s: f32,
    resets: u32,
    resetting_s: f32,
    planning_moves: Duration,
    slowest: Duration,
}

impl Tally {
    fn play(&mut self, game: &Game, layout: &Layout, budget: Budget) -> Result<(), Error> {
        let mut position = game.start.clone();
        let mut table = Table::new(layout.clone(), position.board())?;
        for &played in &game.moves {
            let floor_s = floor_s(&table, played, position.turn());
            position.play_unchecked(played);
            let (plan, spent) = self.plan(&table, position.board(), budget)?;
            self.moves += 1;
            self.moving_s += plan.seconds;
            self.floor_s += floor_s;
            self.planning_moves += spent;
            table = plan.after;
        }
        self.resetting_s += self.plan(&table, game.start.board(), budget)?.0.seconds;
        self.resets += 1;
        Ok(())
    }

    /// A plan and the processor time that it took, which other programs do not add to.
    fn plan(
        &mut self,
        from: &Table,
        to: &Board,
        budget: Budget,
    ) -> Result<(Plan, Duration), Error> {
        let began = ThreadTime::now();
        let plan = from.plan(to, budget)?;
        let spent = began.elapsed();
        self.slowest = self.slowest.max(spent);
        Ok((plan, spent))
    }

    fn figures(&self) -> [String; HEADINGS.len() - 2] {
        let planning_ms = 1000.0 * self.planning_moves.as_secs_f32();
        [
            self.failures.to_string(),
            format!("{:.2} s", self.moving_s / self.moves as f32),
            format!("{:.3}", self.moving_s / self.floor_s),
            format!("{:.1} s", self.resetting_s / self.resets as f32),
            format!("{:.2} ms", planning_ms / self.moves as f32),
            format!("{:.0} ms", 1000.0 * self.slowest.as_secs_f32()),
        ]
    }
}

/// The time for a move if pieces could pass through each other, and a captured one had only to
/// clear the nearer side.
fn floor_s(table: &Table, played: Move, mover: shakmaty::Color) -> f32 {
    let layout = table.layout();
    let (from, to) = (played.from().unwrap_or(played.to()), played.to());
    let line = |from, to| [layout.centre(from), layout.centre(to)];
    let away = |square| {
        let (at, beyond_mm) = (layout.centre(square), layout.sizes().base_mm.pawn / 2.0);
        let is_left = at.x < 4.0 * SQUARE_MM;
        let x = if is_left {
            -beyond_mm
        } else {
            8.0 * SQUARE_MM + beyond_mm
        };
        [at, at.with_x(x)]
    };
    let mut drags = match played.castling_side() {
        Some(side) => vec![
            line(from, side.king_to(mover)),
            line(to, side.rook_to(mover)),
        ],
        None if played.is_en_passant() => {
            vec![
                line(from, to),
                away(Square::from_coords(to.file(), from.rank())),
            ]
        }
        None if played.is_capture() => vec![line(from, to), away(to)],
        None => vec![line(from, to)],
    };
    // In Chess960 the king or the rook may castle without moving.
    drags.retain(|[from, to]| from != to);
    let paths = drags.iter().map(<[Vec2; 2]>::as_slice);
    let (speeds, magnet) = (layout.speeds(), table.magnet());
    (speeds.seconds(magnet, paths.clone())).min(speeds.seconds(magnet, paths.rev()))
}

/// Random moves from a game's start, which capture and promote far more than people do.
fn at_random(game: &Game, seed: u64) -> Game {
    let (mut rng, mut position) = (Rng::with_seed(seed), game.start.clone());
    let moves = std::iter::from_fn(|| {
        let played = rng.choice(position.legal_moves())?;
        position.play_unchecked(played);
        Some(played)
    });
    Game {
        moves: moves.take(RANDOM_PLIES).collect(),
        start: game.start.clone(),
    }
}
