//! The engine's network in floating point, with its gradient.

use std::array;

use adoube_engine::eval::{
    self, FULL_SCALE, HEADER, INPUTS, MAX_OUTPUT_WEIGHT, NEURON_UNIT, NEURONS, OUTPUT_SHIFT,
    Planes, Ruling, STAGES, View,
};
use fastrand::Rng;
use shakmaty::{Chess, Position};

use crate::descent::Model;

/// One weight for each neuron.
pub type Row = [f32; NEURONS];

/// Where each part of the network begins, in rows. The inputs' weights come first.
const BIASES: usize = INPUTS;
const OUTPUTS: usize = BIASES + 1;
const STAGE_BIASES: usize = OUTPUTS + 2 * STAGES;
const ROWS: usize = STAGE_BIASES + 1;

/// What an output of one stands for.
const CENTIPAWNS: f32 = 256.0;
/// What a weight of one is rounded to in the engine.
const INPUT_UNIT: f32 = NEURON_UNIT as f32;
const OUTPUT_UNIT: f32 = CENTIPAWNS * (1 << OUTPUT_SHIFT) as f32 / (INPUT_UNIT * INPUT_UNIT);
const FIRST_WEIGHT: f32 = 0.1;
/// The share of itself that a weight loses, for each unit of step.
const FADING: f32 = 0.1;

/// Weights, or the slope of something along each.
#[derive(Clone)]
pub struct Network(Vec<Row>);

/// A position as the network is shown it.
pub struct Inputs {
    /// The inputs that are on in the view of the side to move, and in the other's.
    views: [[u16; 32]; 2],
    pieces: u8,
    /// The parts of the [`Ruling`] that the network corrects.
    lead: i16,
    scale: u8,
}

impl From<&Chess> for Inputs {
    fn from(position: &Chess) -> Self {
        let (board, us) = (position.board(), position.turn());
        let planes = Planes::of(board);
        let views = [us, !us].map(|side| {
            let (mut inputs, mut count) = ([0; 32], 0);
            View::of(board, side).changes(&Planes::default(), &planes, |input, _| {
                inputs[count] = input as u16;
                count += 1;
            });
            inputs
        });
        let ruling = Ruling::of(position);
        Self {
            views,
            pieces: board.occupied().count() as u8,
            lead: ruling.lead as i16,
            scale: ruling.scale as u8,
        }
    }
}

impl Inputs {
    /// The inputs that are on, for the side to move (0) or the other (1).
    fn of(&self, side: usize) -> impl Iterator<Item = usize> {
        let inputs = &self.views[side][..self.pieces.into()];
        inputs.iter().map(|&input| input.into())
    }

    /// How much of the lead counts.
    fn share(&self) -> f32 {
        f32::from(self.scale) / FULL_SCALE as f32
    }

    fn stage(&self) -> usize {
        eval::stage(self.pieces.into())
    }
}

impl Network {
    pub fn random(rng: &mut Rng) -> Self {
        let mut network = Self(vec![[0.0; NEURONS]; ROWS]);
        for weight in network.0[..STAGE_BIASES].as_flattened_mut() {
            *weight = FIRST_WEIGHT * (2.0 * rng.f32() - 1.0);
        }
        // Every neuron starts where it has a slope.
        network.0[BIASES] = [0.3; NEURONS];
        network
    }

    /// The file that the engine reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        let inputs = self.0[..BIASES].as_flattened().iter();
        bytes.extend(inputs.map(|weight| (weight * INPUT_UNIT).round() as i8 as u8));
        for (weights, unit) in [
            (&self.0[BIASES][..], INPUT_UNIT),
            (self.0[OUTPUTS..STAGE_BIASES].as_flattened(), OUTPUT_UNIT),
            (&self.0[STAGE_BIASES][..STAGES], CENTIPAWNS),
        ] {
            let word = |weight: &f32| ((weight * unit).round() as i16).to_le_bytes();
            bytes.extend(weights.iter().flat_map(word));
        }
        bytes
    }
}

impl Model for Network {
    type Input = Inputs;
    /// The clipped sums of each view.
    type Working = [Row; 2];

    const FIRST_STEP: f32 = 0.004;

    fn weights(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }

    fn estimate(&self, inputs: &Inputs) -> (f32, [Row; 2]) {
        let neurons = [0, 1].map(|side| {
            let mut sums = self.0[BIASES];
            inputs
                .of(side)
                .for_each(|input| add(&mut sums, &self.0[input]));
            sums.map(|sum| sum.clamp(0.0, 1.0))
        });
        let ([ours, theirs], stage) = (&neurons, inputs.stage());
        let weights = &self.0[OUTPUTS + 2 * stage..][..2];
        let products: Row = array::from_fn(|neuron| {
            ours[neuron].powi(2) * weights[0][neuron] + theirs[neuron].powi(2) * weights[1][neuron]
        });
        let output = total(&products) + self.0[STAGE_BIASES][stage];
        let lead = f32::from(inputs.lead) + CENTIPAWNS * output;
        (lead * inputs.share(), neurons)
    }

    fn add_slope(&self, inputs: &Inputs, views: &[Row; 2], factor: f32, gradient: &mut Self) {
        let (factor, stage) = (factor * CENTIPAWNS * inputs.share(), inputs.stage());
        gradient.0[STAGE_BIASES][stage] += factor;
        for (side, neurons) in views.iter().enumerate() {
            let outputs = OUTPUTS + 2 * stage + side;
            add(
                &mut gradient.0[outputs],
                &neurons.map(|it| factor * it * it),
            );
            let weights = &self.0[outputs];
            let slopes = array::from_fn(|neuron| {
                let unclipped = if neurons[neuron] < 1.0 {
                    neurons[neuron]
                } else {
                    0.0
                };
                2.0 * factor * weights[neuron] * unclipped
            });
            add(&mut gradient.0[BIASES], &slopes);
            inputs
                .of(side)
                .for_each(|input| add(&mut gradient.0[input], &slopes));
        }
    }

    /// Lets the weights fade, so that luck is forgotten, and keeps them within the engine's integers.
    fn restrain(&mut self, step: f32) {
        let kept = 1.0 - step * FADING;
        for (rows, most) in [
            (0..BIASES, f32::from(i8::MAX) / INPUT_UNIT),
            (
                OUTPUTS..STAGE_BIASES,
                f32::from(MAX_OUTPUT_WEIGHT) / OUTPUT_UNIT,
            ),
        ] {
            for weight in self.0[rows].as_flattened_mut() {
                *weight = (*weight * kept).clamp(-most, most);
            }
        }
    }
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value;
    }
}

/// Adds up eight columns first, which the compiler can do at once.
fn total(row: &Row) -> f32 {
    let (chunks, _) = row.as_chunks::<8>();
    let columns = chunks.iter().fold([0.0; 8], |sums, chunk| {
        array::from_fn(|column| sums[column] + chunk[column])
    });
    columns.iter().sum()
}

#[cfg(test)]
mod tests {
    use adoube_engine::eval::Evaluator;

    use super::*;
    use crate::descent::tests::{assert_gradient_is_slope, positions};

    const ENGINES_FILE: &[u8] = include_bytes!("../../../crates/engine/src/eval/network.bin");

    fn engines_network() -> Network {
        let (bytes, words) = ENGINES_FILE[HEADER.len()..].split_at(INPUTS * NEURONS);
        let words = words.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it));
        let numbers = bytes.iter().map(|&byte| i16::from(byte as i8)).chain(words);
        let mut network = Network(vec![[0.0; NEURONS]; ROWS]);
        for (place, number) in numbers.enumerate() {
            network.weights()[place] = f32::from(number)
                / match place / NEURONS {
                    ..OUTPUTS => INPUT_UNIT,
                    STAGE_BIASES => CENTIPAWNS,
                    _ => OUTPUT_UNIT,
                };
        }
        network
    }

    #[test]
    fn the_model_agrees_with_the_engine() {
        let network = engines_network();
        assert!(network.to_bytes() == ENGINES_FILE);
        for position in positions() {
            let (ours, _) = network.estimate(&Inputs::from(&position));
            let engines = Evaluator::default().evaluate(&position) as f32;
            assert!((ours - engines).abs() < 3.0, "{ours} for {position:?}");
        }
    }

    #[test]
    fn the_gradient_is_the_slope() {
        assert_gradient_is_slope(&Network::random(&mut Rng::with_seed(1)), 0.001);
    }
}
