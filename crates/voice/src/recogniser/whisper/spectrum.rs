//! Sound as Whisper takes it: how loud each mel band is, a hundred times a second.

use std::f32::consts::TAU;

use ndarray::{Array2, Axis};

use crate::Clip;

const WINDOW: usize = 400;
const HOP: usize = 160;
const PITCHES: usize = WINDOW / 2 + 1;

/// Whisper was trained on 30 seconds at a time. Ten serve nearly as well, and are much quicker.
const FRAMES: usize = (Clip::MAX_SECONDS * Clip::SAMPLE_RATE) as usize / HOP;

/// The samples of silence before a clip. Whisper mishears a word that starts at once.
const LEAD: usize = 4000;

/// How many powers of ten below the loudest sound are kept.
const RANGE: f32 = 8.0;

pub struct Spectrum {
    /// Windowed cosines, then sines. So short a Fourier transform is quick as a matrix product.
    waves: Array2<f32>,
    bands: Array2<f32>,
}

impl Spectrum {
    pub fn new(bands: usize) -> Self {
        let turn = |steps: usize| TAU * (steps % WINDOW) as f32 / WINDOW as f32;
        let waves = Array2::from_shape_fn((WINDOW, 2 * PITCHES), |(at, wave)| {
            let (sine, cosine) = turn(at * (wave % PITCHES)).sin_cos();
            (0.5 - 0.5 * turn(at).cos()) * if wave < PITCHES { cosine } else { sine }
        });
        let bands = Array2::from_shape_fn((PITCHES, bands), |(pitch, band)| {
            let [low, middle, high] = [0, 1, 2].map(|it| edge_hz(band + it, bands + 1));
            let hz = (pitch * Clip::SAMPLE_RATE as usize) as f32 / WINDOW as f32;
            let triangle = ((hz - low) / (middle - low)).min((high - hz) / (high - middle));
            triangle.max(0.0) * 2.0 / (high - low)
        });
        Self { waves, bands }
    }

    /// A row for each frame, with silence around the clip.
    pub fn of(&self, samples: &[f32]) -> Array2<f32> {
        let lead = LEAD.min((FRAMES * HOP).saturating_sub(samples.len()));
        let frames = Array2::from_shape_fn((FRAMES, WINDOW), |(frame, at)| {
            let at = (frame * HOP + at).checked_sub(lead + WINDOW / 2);
            (at.and_then(|at| samples.get(at).copied())).unwrap_or_default()
        });
        let squares = frames.dot(&self.waves).mapv_into(|it| it * it);
        let (real, imaginary) = squares.view().split_at(Axis(1), PITCHES);
        let power = &real + &imaginary;
        let levels = (power.dot(&self.bands)).mapv_into(|it| it.max(1e-10).log10());
        let floor = levels.fold(f32::MIN, |most, &it| most.max(it)) - RANGE;
        levels.mapv_into(|it| (it.max(floor) + 4.0) / 4.0)
    }
}

/// Slaney's mel scale, which is linear up to 1 kHz and logarithmic above, in equal steps.
fn edge_hz(step: usize, steps: usize) -> f32 {
    const KNEE_HZ: f32 = 1000.0;
    const KNEE_MELS: f32 = 15.0;
    let growth = 6.4_f32.ln() / 27.0;
    let top = KNEE_MELS + (Clip::SAMPLE_RATE as f32 / 2.0 / KNEE_HZ).ln() / growth;
    match top * step as f32 / steps as f32 {
        mels @ ..KNEE_MELS => KNEE_HZ * mels / KNEE_MELS,
        mels => KNEE_HZ * ((mels - KNEE_MELS) * growth).exp(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_is_loudest_in_its_band() {
        // The middles of Whisper's bands 26 and 62, by Slaney's formula.
        for (hz, band) in [(1005.0, 26), (4008.0, 62)] {
            let tone = Vec::from_iter((0..8000).map(|at| (TAU * hz * at as f32 / 16_000.0).sin()));
            let levels = Spectrum::new(80).of(&tone);
            let loudest = (0..80).max_by(|&a, &b| levels[(50, a)].total_cmp(&levels[(50, b)]));
            assert_eq!(loudest, Some(band));
            assert!(levels[(10, band)] < levels[(50, band)] - 1.9);
        }
    }
}
