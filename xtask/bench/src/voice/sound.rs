//! Clips as a microphone might give them, if a synthesiser were at the board.

use std::fs::File;
use std::io::{BufReader, Cursor};
use std::iter::repeat_n;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use adoube_voice::{Clip, Manner, Rate, Voice, Voices};
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use hound::{SampleFormat, WavSpec, WavWriter};
use tempfile::NamedTempFile;

const WORDS_A_MINUTE: Range<u16> = 135..176;
/// Between the button and the words, at each end: 0.1 to 0.6 s.
const PAUSE_SAMPLES: Range<usize> = 1_600..9_600;
/// White noise, about 30 dB below the speech.
const HISS: f32 = 0.005;

/// One voice.
pub struct Talker {
    pub name: String,
    /// Without this, the name is one of espeak-ng's.
    piper: Option<(Voices, Manner)>,
}

impl Talker {
    pub fn espeak(name: &str) -> Self {
        Self {
            name: name.into(),
            piper: None,
        }
    }

    pub fn piper(path: &Path, language: &str) -> Result<Self> {
        let voices = Voices::find(&Voice::Piper(path.into()), path, None)?;
        let manner = Manner {
            language: language.into(),
            rate: Rate::USUAL,
        };
        Ok(Self {
            name: path.file_stem().unwrap_or_default().display().to_string(),
            piper: Some((voices, manner)),
        })
    }

    /// With no `text`, there is only the hiss.
    pub fn clip(&mut self, text: &str, seed: u64) -> Result<Clip> {
        let mut rng = Rng::with_seed(seed);
        if text.is_empty() {
            return in_a_room(&[], &mut rng);
        }
        let speech = match &mut self.piper {
            None => espeak(text, &self.name, rng.u16(WORDS_A_MINUTE))?,
            Some((voices, manner)) => {
                let wav = NamedTempFile::new()?;
                voices.record(text, manner, wav.path())?;
                Clip::from_wav(BufReader::new(File::open(wav.path())?))?
            }
        };
        in_a_room(speech.samples(), &mut rng)
    }
}

fn in_a_room(speech: &[f32], rng: &mut Rng) -> Result<Clip> {
    let [before, after] = [(); 2].map(|()| repeat_n(0.0, rng.usize(PAUSE_SAMPLES)));
    let spec = WavSpec {
        channels: 1,
        sample_rate: Clip::SAMPLE_RATE,
        bits_per_sample: 32,
        sample_format: SampleFormat::Float,
    };
    let mut wav = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut wav, spec)?;
    for sample in before.chain(speech.iter().copied()).chain(after) {
        writer.write_sample(sample + HISS * (2.0 * rng.f32() - 1.0))?;
    }
    writer.finalize()?;
    Ok(Clip::from_wav(&wav.get_ref()[..])?)
}

fn espeak(text: &str, voice: &str, rate: u16) -> Result<Clip> {
    let args = ["--stdout", "-v", voice, "-s", &rate.to_string(), text];
    let output = Command::new("espeak-ng").args(args).output();
    let output = output.context("this benchmark needs espeak-ng on PATH")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "espeak-ng failed: {complaint}");
    Ok(Clip::from_wav(&output.stdout[..])?)
}
