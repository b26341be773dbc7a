//! Fits the weights by gradient descent, so that the evaluation foretells how games went on.

use std::fs;
use std::path::PathBuf;

use adoube_engine::eval;
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use shakmaty::{Chess, Position};

use crate::model::Features;
use crate::record::Record;
use crate::weights::{self, Pair};

const WEIGHTS_FILE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../crates/engine/src/eval/weights.rs"
);

/// The lead that multiplies the odds of winning by e.
const CENTIPAWNS_PER_LOGIT: f32 = 160.0;
/// One game in this many is kept out of the fit, to show whether it holds for other games.
const HELD_OUT_EVERY: usize = 16;
const BATCH: usize = 4_096;
/// The most centipawns that a weight moves in a step, at first. It falls to nothing by the end.
const FIRST_STEP: f32 = 1.0;
/// How much of the mean gradient, and of its mean square, each step keeps (the Adam method).
const MOMENTUM: f32 = 0.9;
const STEADINESS: f32 = 0.995;

/// Options of `fit`.
#[derive(clap::Args)]
pub struct Args {
    /// Files that `play` wrote
    #[arg(required = true, value_name = "FILE")]
    games: Vec<PathBuf>,
    /// How many times to go through the positions
    #[arg(long, value_name = "N", default_value_t = 20)]
    epochs: usize,
    /// From 0, to learn each position's own score, to 1, to learn the game's result
    #[arg(long, value_name = "SHARE", default_value_t = 0.85)]
    foresight: f32,
    /// What moving a weight by a centipawn costs, which keeps rare terms from chasing luck
    #[arg(long, value_name = "COST", default_value_t = 0.0005)]
    caution: f32,
}

/// A position, and the share of the point that White went on to deserve.
struct Sample {
    features: Features,
    target: f32,
}

/// Reports the error before and after, and rewrites the file of weights.
pub fn run(args: &Args) -> Result<()> {
    ensure!(
        (0.0..=1.0).contains(&args.foresight),
        "--foresight runs from 0 to 1"
    );
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for path in &args.games {
        let text =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        for (line, number) in text
            .lines()
            .zip(1..)
            .filter(|(line, _)| !line.trim().is_empty())
        {
            let game = line
                .parse()
                .with_context(|| format!("{}, line {number}", path.display()))?;
            let set = if number % HELD_OUT_EVERY == 0 {
                &mut held_out
            } else {
                &mut training
            };
            set.extend(samples(&game, args.foresight));
        }
    }
    ensure!(
        !held_out.is_empty(),
        "it takes at least {HELD_OUT_EVERY} games"
    );
    let before = weights::current();
    let after = descend(&mut training, &before, args.epochs, args.caution);
    for (name, set) in [("fitted", &training), ("held out", &held_out)] {
        let (before, after) = (error(set, &before), error(set, &after));
        println!(
            "{} positions {name}: mean squared error {before:.6} to {after:.6}",
            set.len()
        );
    }
    let rewrite = || {
        Ok(fs::write(
            WEIGHTS_FILE,
            weights::rewrite(&fs::read_to_string(WEIGHTS_FILE)?, &after)?,
        )?)
    };
    rewrite()
        .map_err(|error: anyhow::Error| error.context(format!("cannot rewrite {WEIGHTS_FILE}")))
}

/// The quiet positions of a game. A result alone is mostly luck, so each target is a mean of the
/// scores that followed, fading by `foresight` with each ply and ending in the result.
fn samples(game: &Record, foresight: f32) -> Vec<Sample> {
    let mut position = Chess::new();
    let mut searched = Vec::new();
    for &(m, score) in &game.moves {
        if let Some(score) = score {
            let is_quiet = !position.is_check() && !m.is_capture() && !m.is_promotion();
            let features =
                (is_quiet && eval::known(&position).is_none()).then(|| Features::of(&position));
            searched.push((features, position.turn().fold_wb(score, -score)));
        }
        position.play_unchecked(m);
    }
    let mut target = game
        .outcome
        .winner()
        .map_or(0.5, |side| side.fold_wb(1.0, 0.0));
    let backwards = searched.into_iter().rev().filter_map(|(features, lead)| {
        target = foresight * target + (1.0 - foresight) * expectation(lead as f32);
        Some(Sample {
            features: features?,
            target,
        })
    });
    backwards.collect()
}

fn descend(samples: &mut [Sample], start: &[Pair], epochs: usize, caution: f32) -> Vec<Pair> {
    let mut weights = start.to_vec();
    let mut moments = vec![(0.0, 0.0); 2 * weights.len()];
    let pull = caution / samples.len() as f32;
    let steps = (epochs * samples.len().div_ceil(BATCH)) as f32;
    let mut taken = 0;
    Rng::with_seed(0).shuffle(samples);
    for batch in (0..epochs).flat_map(|_| samples.chunks(BATCH)) {
        let gradient = gradient(batch, &weights);
        let size = FIRST_STEP * (1.0 - taken as f32 / steps);
        taken += 1;
        for (place, weight) in weights.as_flattened_mut().iter_mut().enumerate() {
            let slope =
                gradient.as_flattened()[place] + pull * (*weight - start.as_flattened()[place]);
            let (mean, square) = &mut moments[place];
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
            *square = STEADINESS * *square + (1.0 - STEADINESS) * slope * slope;
            let spread = (*square / (1.0 - STEADINESS.powi(taken))).sqrt();
            *weight -= size * *mean / (spread + f32::MIN_POSITIVE);
        }
    }
    weights
}

fn gradient(batch: &[Sample], weights: &[Pair]) -> Vec<Pair> {
    let mut gradient = vec![[0.0; 2]; weights.len()];
    for sample in batch {
        let estimate = sample.features.estimate(weights);
        let expected = expectation(estimate.centipawns);
        let slope = (expected - sample.target) * expected * (1.0 - expected) / CENTIPAWNS_PER_LOGIT;
        sample
            .features
            .add_gradient(&estimate, slope / BATCH as f32, &mut gradient);
    }
    gradient
}

fn error(samples: &[Sample], weights: &[Pair]) -> f64 {
    let miss = |it: &Sample| expectation(it.features.estimate(weights).centipawns) - it.target;
    samples
        .iter()
        .map(|it| f64::from(miss(it)).powi(2))
        .sum::<f64>()
        / samples.len() as f64
}

/// The share of the point that a lead is expected to bring.
fn expectation(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / CENTIPAWNS_PER_LOGIT).exp())
}

#[cfg(test)]
mod tests {
    use adoube_engine::{Engine, Slot};

    use super::*;
    use crate::play::play;

    #[test]
    fn games_teach_it_what_it_has_forgotten() {
        let (mut memory, mut rng) = ([Slot::default(); 4096], Rng::with_seed(1));
        let mut engine = Engine::new(&mut memory);
        let games = (0..10).filter_map(|_| play(&mut engine, 50, &mut rng));
        let mut samples: Vec<_> = games.flat_map(|game| samples(&game, 0.5)).collect();
        let blank = vec![[0.0; 2]; weights::current().len()];
        let learnt = descend(&mut samples, &blank, 60, 0.0);
        assert!(error(&samples, &learnt) < error(&samples, &blank) / 4.0);
    }
}
