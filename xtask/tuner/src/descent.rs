//! Gradient descent, which brings a model to say what the teacher said.

use std::ops::Range;

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::course::Course;

/// The last part in this many is kept out of the training, to show whether it holds for other games.
const HELD_OUT_PARTS: usize = 40;
const LESSONS_PER_STEP: usize = 1_024;
/// How much of the mean gradient, and of its mean square, each step keeps (the Adam method).
const MOMENTUM: f32 = 0.9;
const STEADINESS: f32 = 0.999;
/// The lead at which an error counts a quarter as much as in a level position.
const BIG_LEAD: f32 = 400.0;
/// An error that all the moves of a lesson share does not change which is chosen.
const SHARED_ERROR_FORGIVEN: f32 = 0.5;

/// A way to score positions, with weights to be learnt.
pub trait Model: Clone {
    /// A position as it is shown to the model.
    type Input;
    /// What scoring it leaves behind, that the slope can be found from.
    type Working;

    /// The most that a weight moves in a step, at first. It falls to nothing by the end.
    const FIRST_STEP: f32;

    fn weights(&mut self) -> &mut [f32];

    /// The centipawns for the side to move.
    fn estimate(&self, input: &Self::Input) -> (f32, Self::Working);

    /// Adds `factor` times the slope of an estimate along each weight to `gradient`.
    fn add_slope(
        &self,
        input: &Self::Input,
        working: &Self::Working,
        factor: f32,
        gradient: &mut Self,
    );

    /// Reins the weights in after a step of some size.
    fn restrain(&mut self, _step: f32) {}
}

/// Goes through `course` some times, reporting the error after each.
pub fn train<M: Model>(model: &mut M, course: &Course<M::Input>, epochs: usize) -> Result<()> {
    let mut lessons = course.lessons.clone();
    let held_out = lessons.split_off(lessons.len() - lessons.len() / HELD_OUT_PARTS);
    ensure!(
        !held_out.is_empty(),
        "it takes at least {HELD_OUT_PARTS} lessons"
    );
    println!(
        "{} positions in {} lessons",
        course.samples.len(),
        course.lessons.len()
    );
    println!(
        "before: error {:.2} on those held out",
        error(model, course, &held_out)
    );
    let mut adam = Adam::new(model, epochs * lessons.len().div_ceil(LESSONS_PER_STEP));
    let (mut rng, mut gradient) = (Rng::with_seed(1), model.clone());
    for epoch in 1..=epochs {
        rng.shuffle(&mut lessons);
        for batch in lessons.chunks(LESSONS_PER_STEP) {
            gradient.weights().fill(0.0);
            add_gradient(model, course, batch, &mut gradient);
            adam.step(model, gradient.weights());
        }
        let [trained, unseen] =
            [&lessons[..held_out.len()], &held_out].map(|it| error(model, course, it));
        println!("epoch {epoch}: error {trained:.2}, and {unseen:.2} on those held out");
    }
    Ok(())
}

fn add_gradient<M: Model>(
    model: &M,
    course: &Course<M::Input>,
    batch: &[Range<usize>],
    gradient: &mut M,
) {
    let mut estimates = Vec::new();
    for lesson in batch {
        let samples = &course.samples[lesson.clone()];
        estimates.clear();
        estimates.extend(samples.iter().map(|it| model.estimate(&it.input)));
        let pairs = || samples.iter().zip(&estimates);
        let misses = pairs().map(|(sample, estimate)| miss(estimate.0, sample.target));
        let shared = misses.sum::<f32>() / samples.len() as f32;
        for (sample, (centipawns, working)) in pairs() {
            let miss = miss(*centipawns, sample.target) - SHARED_ERROR_FORGIVEN * shared;
            model.add_slope(
                &sample.input,
                working,
                miss * squash_slope(*centipawns),
                gradient,
            );
        }
    }
}

/// The root of the mean square, in centipawns of a level position.
fn error<M: Model>(model: &M, course: &Course<M::Input>, lessons: &[Range<usize>]) -> f64 {
    let samples = lessons.iter().flat_map(|it| &course.samples[it.clone()]);
    let misses = samples
        .clone()
        .map(|it| miss(model.estimate(&it.input).0, it.target));
    let squares: f64 = misses.map(|miss| f64::from(miss * miss)).sum();
    (squares / samples.count() as f64).sqrt()
}

/// An error matters less the more one-sided the game, but never not at all.
fn miss(estimate: f32, target: f32) -> f32 {
    let squash = |centipawns: f32| centipawns / (1.0 + centipawns.abs() / BIG_LEAD);
    squash(estimate) - squash(target)
}

fn squash_slope(centipawns: f32) -> f32 {
    (1.0 + centipawns.abs() / BIG_LEAD).powi(-2)
}

/// Moves each weight by its mean slope, measured against how much that slope varies.
struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps_taken: usize,
    steps: usize,
}

impl Adam {
    fn new(model: &mut impl Model, steps: usize) -> Self {
        Self {
            means: vec![0.0; model.weights().len()],
            squares: vec![0.0; model.weights().len()],
            steps_taken: 0,
            steps,
        }
    }

    fn step<M: Model>(&mut self, model: &mut M, gradient: &[f32]) {
        let size = M::FIRST_STEP * (1.0 - self.steps_taken as f32 / self.steps as f32);
        self.steps_taken += 1;
        let warmth = 1.0 - STEADINESS.powf(self.steps_taken as f32);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in
            model.weights().iter_mut().zip(gradient).zip(moments)
        {
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
            *square = STEADINESS * *square + (1.0 - STEADINESS) * slope * slope;
            *weight -= size * *mean / (*square / warmth + f32::EPSILON).sqrt();
        }
        model.restrain(size);
    }
}

#[cfg(test)]
pub mod tests {
    use adoube_engine::eval;
    use shakmaty::{Chess, Position};

    use super::*;
    use crate::course::Sample;
    use crate::network::{Inputs, Network};

    /// Those of a random game.
    pub fn positions() -> impl Iterator<Item = Chess> {
        let mut rng = Rng::with_seed(1);
        let next = move |position: &Chess| {
            let m = rng.choice(position.legal_moves())?;
            position.clone().play(m).ok()
        };
        std::iter::successors(Some(Chess::new()), next)
            .take(150)
            .filter(|it| eval::known(it).is_none())
    }

    /// Moves each weight by `nudge`, and sees that the estimate moves as the gradient says.
    pub fn assert_gradient_is_slope<M: Model>(model: &M, nudge: f32)
    where
        M::Input: for<'a> From<&'a Chess>,
    {
        let input = M::Input::from(&positions().nth(60).unwrap());
        let (centipawns, working) = model.estimate(&input);
        let (mut gradient, mut moved) = (model.clone(), model.clone());
        gradient.weights().fill(0.0);
        model.add_slope(&input, &working, 1.0, &mut gradient);
        for (place, slope) in gradient.weights().iter().enumerate() {
            let weight = moved.weights()[place];
            moved.weights()[place] += nudge;
            let rise = moved.estimate(&input).0 - centipawns;
            moved.weights()[place] = weight;
            assert!((rise - slope * nudge).abs() < 0.01, "weight {place}");
        }
    }

    #[test]
    fn training_learns_what_the_rules_miss() {
        let sample = |position| Sample {
            input: Inputs::from(&position),
            target: eval::Ruling::of(&position).lead as f32 + 100.0,
        };
        let samples: Vec<_> = positions().map(sample).collect();
        let lessons = (0..samples.len()).map(|it| it..it + 1).collect();
        let course = Course { samples, lessons };
        let mut network = Network::random(&mut Rng::with_seed(1));
        let before = error(&network, &course, &course.lessons);
        train(&mut network, &course, 30).unwrap();
        assert!(error(&network, &course, &course.lessons) < before / 3.0);
    }
}
