//! A network with one hidden layer, in integers. The loops are plain enough for the compiler to
//! turn into vector instructions where there are any.

use super::view::{INPUTS, Planes, View};

/// The neurons that each side's view feeds.
pub const NEURONS: usize = 64;
/// The output has a set of weights for each stage of the game.
pub const STAGES: usize = 8;
/// A neuron's sum is clipped at this, which stands for one, and then squared.
pub const NEURON_UNIT: i16 = 127;
/// The greatest output weight. Times [`NEURON_UNIT`], it fits in 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = 255;
/// The output's sum is shifted by this many bits to give centipawns.
pub const OUTPUT_SHIFT: u32 = 12;
/// What the file of weights starts with. The number is the version of its layout.
pub const HEADER: &[u8] = b"Adoube network 1";

/// After the header come each input's weights in signed bytes, and then in little-endian words
/// the neurons' biases, each stage's output weights and each stage's bias in centipawns.
const FILE: &[u8] = include_bytes!("network.bin");

static WEIGHTS: Weights = Weights::read(&mut Reader(HEADER.len()));

struct Weights {
    inputs: [[i8; NEURONS]; INPUTS],
    biases: [i16; NEURONS],
    /// For the view of the side to move, and then for the other.
    outputs: [[[i16; NEURONS]; 2]; STAGES],
    stage_biases: [i16; STAGES],
}

/// Which set of output weights is used with this many pieces on the board.
pub fn stage(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 4).min(STAGES - 1)
}

/// The centipawns that the network adds for the side to move, whose sums are `sides[0]`.
pub fn output(sides: [&Sums; 2], stage: usize) -> i32 {
    let [ours, theirs] = &WEIGHTS.outputs[stage];
    let total = sides[0].weigh(ours) + sides[1].weigh(theirs);
    (total >> OUTPUT_SHIFT) + i32::from(WEIGHTS.stage_biases[stage])
}

/// What the neurons of one view add up to, for the pieces that it was last shown.
#[derive(Clone, Copy)]
pub struct Sums {
    shown: Planes,
    neurons: [i16; NEURONS],
}

impl Default for Sums {
    fn default() -> Self {
        Self {
            shown: Planes::default(),
            neurons: WEIGHTS.biases,
        }
    }
}

impl Sums {
    /// Adds and takes away only what has changed. One leaf of a search is much like the last, so
    /// that is little, and nothing need be kept for each ply.
    pub fn show(&mut self, view: View, planes: &Planes) {
        let mut neurons = self.neurons;
        view.changes(&self.shown, planes, |input, is_on| {
            let pairs = neurons.iter_mut().zip(&WEIGHTS.inputs[input]);
            if is_on {
                pairs.for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight.into()));
            } else {
                pairs.for_each(|(sum, &weight)| *sum = sum.wrapping_sub(weight.into()));
            }
        });
        (self.shown, self.neurons) = (*planes, neurons);
    }

    /// Nothing here overflows, but checking that it does not would rule out vector instructions.
    fn weigh(&self, weights: &[i16; NEURONS]) -> i32 {
        let products = self.neurons.iter().zip(weights).map(|(&sum, &weight)| {
            let clipped = sum.clamp(0, NEURON_UNIT);
            i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped)
        });
        products.fold(0, i32::wrapping_add)
    }
}

impl Weights {
    const fn read(file: &mut Reader) -> Self {
        let mut inputs = [[0; NEURONS]; INPUTS];
        let mut place = 0;
        while place < INPUTS * NEURONS {
            inputs[place / NEURONS][place % NEURONS] = file.byte() as i8;
            place += 1;
        }
        let biases = file.words();
        let mut outputs = [[[0; NEURONS]; 2]; STAGES];
        let mut stage = 0;
        while stage < STAGES {
            outputs[stage] = [file.words(), file.words()];
            stage += 1;
        }
        Self {
            inputs,
            biases,
            outputs,
            stage_biases: file.words(),
        }
    }
}

/// A place in the file. Past the end it reads zeros, so that the tuner can be built to train a
/// network of a new shape.
struct Reader(usize);

impl Reader {
    const fn byte(&mut self) -> u8 {
        self.0 += 1;
        if self.0 <= FILE.len() {
            FILE[self.0 - 1]
        } else {
            0
        }
    }

    const fn words<const N: usize>(&mut self) -> [i16; N] {
        let (mut words, mut place) = ([0; N], 0);
        while place < N {
            words[place] = i16::from_le_bytes([self.byte(), self.byte()]);
            place += 1;
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_has_this_version_and_shape() {
        assert!(FILE.starts_with(HEADER));
        assert_eq!(FILE.len(), HEADER.len() + size_of::<Weights>());
        let outputs = WEIGHTS.outputs.as_flattened().as_flattened();
        assert!(outputs.iter().all(|it| it.abs() <= MAX_OUTPUT_WEIGHT));
    }
}
