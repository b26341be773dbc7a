//! Clips as a microphone might give them, if espeak-ng were at the board.

use std::io::Cursor;
use std::iter::repeat_n;
use std::ops::Range;
use std::process::Command;

use adoube_voice::Clip;
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use hound::{SampleFormat, WavSpec, WavWriter};

const WORDS_A_MINUTE: Range<u16> = 135..176;
/// Between the button and the words, at each end: 0.1 to 0.6 s.
const PAUSE_SAMPLES: Range<usize> = 1_600..9_600;
/// White noise, about 30 dB below the speech.
const HISS: f32 = 0.005;

/// With no `text`, there is only the hiss.
pub fn clip(text: &str, voice: &str, seed: u64) -> Result<Clip> {
    let mut rng = Rng::with_seed(seed);
    let speech = match text {
        "" => Vec::new(),
        _ => speak(text, voice, rng.u16(WORDS_A_MINUTE))?
            .samples()
            .into(),
    };
    let [before, after] = [(); 2].map(|()| repeat_n(0.0, rng.usize(PAUSE_SAMPLES)));
    let spec = WavSpec {
        channels: 1,
        sample_rate: Clip::SAMPLE_RATE,
        bits_per_sample: 32,
        sample_format: SampleFormat::Float,
    };
    let mut wav = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut wav, spec)?;
    for sample in before.chain(speech).chain(after) {
        writer.write_sample(sample + HISS * (2.0 * rng.f32() - 1.0))?;
    }
    writer.finalize()?;
    Ok(Clip::from_wav(&wav.get_ref()[..])?)
}

fn speak(text: &str, voice: &str, rate: u16) -> Result<Clip> {
    let args = ["--stdout", "-v", voice, "-s", &rate.to_string(), text];
    let output = Command::new("espeak-ng").args(args).output();
    let output = output.context("this benchmark needs espeak-ng on PATH")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "espeak-ng failed: {complaint}");
    Ok(Clip::from_wav(&output.stdout[..])?)
}
