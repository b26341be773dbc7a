//! A series of games between two players, from openings that each plays with both colours.

use std::path::PathBuf;

use adoube_engine::Level;
use anyhow::Result;
use fastrand::Rng;
use shakmaty::{ByColor, Chess, Color, KnownOutcome, Position};

use super::epd;
use super::ours::{Analyst, AtLevel, SMALL_KIB, memory};
use super::referee::{Game, Pace, Player, Terms};
use super::tally::Tally;

/// An opening of our own has some random moves, then some of a level that plays sensibly.
const RANDOM_PLIES: usize = 2;
const OPENING_PLIES: usize = 10;
const OPENING_LEVEL: u8 = 8;
/// It is used if a short search finds neither side further ahead than this.
const FAIR_LEAD: i32 = 70;
const JUDGING_NODES: u64 = 5_000;

/// Where the games start from.
#[derive(clap::Args)]
pub struct Openings {
    /// Positions in EPD to start from [default: made by the engine]
    #[arg(long = "openings", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Decides the openings, and how levels play
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
}

impl Openings {
    /// Plays `games`, telling each on standard error, and gives the results of `first`.
    pub fn play(
        &self,
        games: usize,
        first: &mut dyn Player,
        second: &mut dyn Player,
        terms: Terms,
    ) -> Result<Tally> {
        let starts = self.choose(games.div_ceil(2))?;
        let mut tally = Tally::default();
        for number in 0..games {
            let side = Color::from_white(number % 2 == 0);
            let mut players: ByColor<&mut dyn Player> = ByColor {
                white: first,
                black: second,
            };
            if side.is_black() {
                players.swap();
            }
            let names = format!("{} - {}", players.white.name(), players.black.name());
            let mut game = Game::new(&starts[number / 2], terms.clock);
            let (winner, ending) = game.play_out(players, terms.adjudicates)?;
            tally.add(
                winner.map_or(0.5, |winner| f64::from(winner == side)),
                ending,
            );
            let (result, plies) = (KnownOutcome::from_winner(winner), game.moves.len());
            eprintln!("{names}: {result} ({ending:?}, {plies} plies). So far: {tally}");
        }
        Ok(tally)
    }

    /// A file's positions are shuffled, and repeat only if there are too few.
    fn choose(&self, count: usize) -> Result<Vec<Chess>> {
        let mut rng = Rng::with_seed(self.seed);
        let Some(file) = &self.file else {
            return std::iter::repeat_with(|| invent(&mut rng).transpose())
                .flatten()
                .take(count)
                .collect();
        };
        let mut entries = epd::read(file)?;
        rng.shuffle(&mut entries);
        Ok(entries
            .iter()
            .cycle()
            .take(count)
            .map(|entry| entry.position.clone())
            .collect())
    }
}

/// An opening, unless it turns out unfair.
fn invent(rng: &mut Rng) -> Result<Option<Chess>> {
    let mut game = Game::new(&Chess::new(), None);
    let mut player = AtLevel::new(
        Level::new(OPENING_LEVEL).unwrap_or(Level::HINT),
        rng.u64(..),
    );
    for ply in 0..OPENING_PLIES {
        let m = if ply < RANDOM_PLIES {
            rng.choice(game.position.legal_moves())
        } else {
            player.choose(&game)?.m
        };
        let Some(m) = m else { return Ok(None) };
        game.push(m);
    }
    let lead = Analyst::new(&mut memory(SMALL_KIB), Pace::Nodes(JUDGING_NODES))
        .choose(&game)?
        .score;
    Ok(lead
        .is_some_and(|lead| lead.abs() <= FAIR_LEAD)
        .then_some(game.position))
}

/// Prints a table of one row.
pub fn print(first: &dyn Player, second: &dyn Player, tally: &Tally) {
    println!(
        "| Player | Opponent | {} |\n|---|---|{}",
        Tally::HEADINGS,
        "--:|".repeat(6)
    );
    println!("| {} | {} | {tally} |", first.name(), second.name());
}
