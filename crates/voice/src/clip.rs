//! A few seconds of sound, as the recogniser wants them.

use std::f32::consts::PI;
use std::io::{Cursor, Read};
use std::ops::RangeInclusive;

use hound::{SampleFormat, WavReader};

const SAMPLE_RATES: RangeInclusive<u32> = 8_000..=192_000;

/// How far into a file its sound must start.
const MAX_HEADER_BYTES: usize = 8192;

/// How many of the slower rate's samples, on each side, go into a new sample.
const FILTER_REACH: f32 = 12.0;

/// One channel at [`Clip::SAMPLE_RATE`], of no more than [`Clip::MAX_SECONDS`].
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(Vec<f32>);

/// Why bytes are no clip.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadClip {
    /// It is of another kind, or damaged.
    #[error("this is not a WAV file of plain samples: {0}")]
    Format(String),
    /// Its rate is not one for speech.
    #[error("{0} samples a second is not between {min} and {max}",
        min = SAMPLE_RATES.start(), max = SAMPLE_RATES.end())]
    SampleRate(u32),
    /// It goes on for too long.
    #[error("a clip may last {} seconds at most", Clip::MAX_SECONDS)]
    TooLong,
}

impl Clip {
    /// Samples a second.
    pub const SAMPLE_RATE: u32 = 16_000;

    /// The longest clip.
    pub const MAX_SECONDS: u32 = 10;

    /// Reads whole numbers or floats, at any usual rate, and mixes the channels.
    pub fn from_wav(wav: impl Read) -> Result<Self, BadClip> {
        let (rate, samples) = stream(wav)?;
        let most = (rate * Self::MAX_SECONDS) as usize;
        let samples: Vec<_> = samples.take(most + 1).collect();
        if samples.len() > most {
            return Err(BadClip::TooLong);
        }
        Ok(Self::resampled(&samples, rate))
    }

    /// From -1 to 1.
    pub fn samples(&self) -> &[f32] {
        &self.0
    }

    /// Filters with a windowed sinc, so that hiss does not fold down into the speech.
    pub(crate) fn resampled(samples: &[f32], rate: u32) -> Self {
        if rate == Self::SAMPLE_RATE {
            return Self(samples.into());
        }
        let stride = f64::from(rate) / f64::from(Self::SAMPLE_RATE);
        let width = stride.max(1.0) as f32;
        let reach = f64::from(FILTER_REACH * width);
        let sample_at = |centre: f64| {
            let first = (centre - reach).ceil() as usize;
            let end = samples.len().min((centre + reach) as usize + 1);
            let weighted =
                (first..end).map(|at| samples[at] * kernel((at as f64 - centre) as f32 / width));
            weighted.sum::<f32>() / width
        };
        let length = (samples.len() as f64 / stride) as usize;
        Self((0..length).map(|n| sample_at(n as f64 * stride)).collect())
    }
}

/// The rate of a WAV file, and its samples as they come, mixed to one channel.
pub(crate) fn stream<'a>(
    mut wav: impl Read + 'a,
) -> Result<(u32, impl Iterator<Item = f32> + 'a), BadClip> {
    let header = header(&mut wav)?;
    let reader = WavReader::new(Cursor::new(header).chain(wav));
    let reader = reader.map_err(|error| BadClip::Format(error.to_string()))?;
    let spec = reader.spec();
    if !SAMPLE_RATES.contains(&spec.sample_rate) {
        return Err(BadClip::SampleRate(spec.sample_rate));
    }
    let mut samples: Box<dyn Iterator<Item = f32>> =
        match (spec.sample_format, spec.bits_per_sample) {
            (SampleFormat::Float, 32) => {
                let tame = |it: f32| {
                    if it.is_nan() {
                        0.0
                    } else {
                        it.clamp(-1.0, 1.0)
                    }
                };
                Box::new(reader.into_samples().map_while(Result::ok).map(tame))
            }
            (SampleFormat::Int, bits @ (8 | 16 | 24 | 32)) => {
                let full = (1_u32 << (bits - 1)) as f32;
                let whole = reader.into_samples::<i32>().map_while(Result::ok);
                Box::new(whole.map(move |it| it as f32 / full))
            }
            (_, bits) => return Err(BadClip::Format(format!("they have {bits} bits"))),
        };
    let mixed = std::iter::from_fn(move || {
        let sum: Option<f32> = (0..spec.channels).map(|_| samples.next()).sum();
        Some(sum? / f32::from(spec.channels))
    });
    Ok((spec.sample_rate, mixed))
}

/// Everything before the sound. A recorder cannot know how long that will be, and some write a
/// length that the reader would refuse or believe.
fn header(wav: &mut impl Read) -> Result<Vec<u8>, BadClip> {
    /// A whole number of frames, for up to eight channels of any width.
    const ENDLESS: u32 = 10_080 * 400_000;

    let mut header = Vec::new();
    while !matches!(header[..], [.., b'd', b'a', b't', b'a', _, _, _, _]) {
        let mut byte = [0];
        if header.len() >= MAX_HEADER_BYTES || wav.read_exact(&mut byte).is_err() {
            return Err(BadClip::Format("it holds no sound".into()));
        }
        header.extend(byte);
    }
    if let Some(length @ ([0, 0, 0, 0] | [_, _, _, 0x7f..=0xff])) = header.last_chunk_mut() {
        *length = ENDLESS.to_le_bytes();
    }
    Ok(header)
}

fn kernel(distance: f32) -> f32 {
    let sinc = |x: f32| {
        if x == 0.0 {
            1.0
        } else {
            (PI * x).sin() / (PI * x)
        }
    };
    sinc(distance) * sinc(distance / FILTER_REACH)
}
