//! WAV files, as browsers and recorders write them.

use std::f32::consts::TAU;
use std::io::Cursor;

use adoube_voice::{BadClip, Clip};
use hound::{SampleFormat, WavSpec, WavWriter};

/// Where a plain file says how long its sound is.
pub const LENGTH: std::ops::Range<usize> = 40..44;

pub fn tone(hertz: f32, level: f32, seconds: f32, rate: u32) -> Vec<f32> {
    let times = (0..(seconds * rate as f32) as u32).map(|n| n as f32 / rate as f32);
    times.map(|t| level * (TAU * hertz * t).sin()).collect()
}

/// Samples of 32 bits are floats.
pub fn wav(samples: &[f32], sample_rate: u32, channels: u16, bits: u16) -> Vec<u8> {
    let spec = WavSpec {
        channels,
        sample_rate,
        bits_per_sample: bits,
        sample_format: match bits {
            32 => SampleFormat::Float,
            _ => SampleFormat::Int,
        },
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for &sample in samples.iter().flat_map(|it| vec![it; channels.into()]) {
        match bits {
            32 => writer.write_sample(sample).unwrap(),
            _ => (writer.write_sample((sample * (1 << (bits - 1)) as f32) as i32)).unwrap(),
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// Away from the ends, where the filter has less to go on.
fn assert_sounds_like(wav: &[u8], expected: &[f32]) {
    let clip = Clip::from_wav(wav).unwrap();
    assert!(clip.samples().len().abs_diff(expected.len()) <= 2);
    let errors = (50..expected.len() - 50).map(|n| (clip.samples()[n] - expected[n]).abs());
    let worst = errors.fold(0.0, f32::max);
    assert!(worst < 0.02, "{worst}");
}

#[test]
fn every_usual_format_gives_the_same_clip() {
    let expected = tone(440.0, 0.5, 0.1, Clip::SAMPLE_RATE);
    for (rate, channels, bits) in [
        (16_000, 1, 16),
        (8_000, 1, 8),
        (22_050, 1, 16),
        (44_100, 2, 24),
        (48_000, 2, 32),
    ] {
        let sound = tone(440.0, 0.5, 0.1, rate);
        assert_sounds_like(&wav(&sound, rate, channels, bits), &expected);
    }
}

#[test]
fn a_whistle_above_the_clips_range_is_filtered_out() {
    let whistle = tone(12_000.0, 0.5, 0.1, 48_000);
    assert_sounds_like(&wav(&whistle, 48_000, 1, 16), &[0.0; 1600]);
}

#[test]
fn a_stream_need_not_know_its_length() {
    let sound = tone(440.0, 0.5, 0.1, Clip::SAMPLE_RATE);
    let mut file = wav(&sound, Clip::SAMPLE_RATE, 1, 16);
    for length in [0, 0x7fff_f000, 0x8000_0000, u32::MAX] {
        file[LENGTH].copy_from_slice(&length.to_le_bytes());
        assert_sounds_like(&file, &sound);
    }
}

#[test]
fn a_bad_clip_is_refused_and_never_panics() {
    let read = |wav: &[u8]| Clip::from_wav(wav);
    assert!(read(&wav(&[0.0; 80_000], 8_000, 1, 8)).is_ok());
    assert_eq!(
        read(&wav(&[0.0; 80_001], 8_000, 1, 8)),
        Err(BadClip::TooLong)
    );
    assert_eq!(read(&wav(&[0.0], 1, 1, 8)), Err(BadClip::SampleRate(1)));
    assert!(matches!(read(b"OggS data 12345"), Err(BadClip::Format(_))));

    for bits in [16, 32] {
        let good = wav(&tone(440.0, 0.5, 0.01, 8_000), 8_000, 2, bits);
        for (at, byte) in (0..80).flat_map(|at| [0, 1, 0x7f, 0xff].map(|byte| (at, byte))) {
            let mut damaged = good.clone();
            damaged[at] = byte;
            for clip in [read(&damaged), read(&good[..at])].into_iter().flatten() {
                assert!(clip.samples().iter().all(|it| it.abs() < 2.0));
            }
        }
    }
}
