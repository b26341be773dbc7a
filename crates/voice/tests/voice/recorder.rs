//! When a recording ends.

use std::fs;
use std::time::{Duration, Instant};

use adoube_voice::{Clip, Recorder};

use crate::clips::{LENGTH, tone, wav};

/// The seconds that are kept of these stretches, each a level and its seconds. Like a microphone,
/// the program never ends by itself.
fn recorded(stretches: &[(f32, f32)], is_enough: impl Fn() -> bool) -> f32 {
    let sound = |&(level, seconds)| tone(200.0, level, seconds, Clip::SAMPLE_RATE);
    let off_centre: Vec<_> = (stretches.iter().flat_map(sound).map(|it| it + 0.1)).collect();
    let mut wav = wav(&off_centre, Clip::SAMPLE_RATE, 1, 16);
    wav[LENGTH].fill(0xff);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, wav).unwrap();

    let line = format!("sh -c 'cat \"$0\"; sleep 600' '{}'", file.path().display());
    let clip = Recorder(line.parse().unwrap()).record(is_enough).unwrap();
    clip.samples().len() as f32 / Clip::SAMPLE_RATE as f32
}

#[test]
fn a_pause_after_speech_ends_it_in_a_quiet_room_or_a_noisy_one() {
    for room in [0.0, 0.05] {
        let breath = [
            (room, 1.0),
            (0.3, 0.5),
            (room, 0.4),
            (0.3, 0.5),
            (room, 3.0),
        ];
        assert_eq!(recorded(&breath, || false), 3.2, "{room}");
    }
}

#[test]
fn a_click_is_not_speech() {
    let sound = [(0.8, 0.04), (0.0, 1.96), (0.3, 1.0), (0.0, 3.0)];
    assert_eq!(recorded(&sound, || false), 3.8);
}

#[test]
fn silence_and_endless_talk_have_their_limits() {
    assert_eq!(recorded(&[(0.02, 12.0)], || false), 5.0);
    let chatter = [(0.3, 0.2), (0.01, 0.3)].repeat(24);
    assert_eq!(recorded(&chatter, || false), Clip::MAX_SECONDS as f32);
}

#[test]
fn a_second_press_ends_it() {
    let press = Instant::now() + Duration::from_millis(300);
    assert!(recorded(&[(0.3, 1.0)], || Instant::now() > press) <= 1.0);
}

#[test]
fn a_recorder_that_fails_says_why() {
    let problem = |line: &str| {
        let recorder = Recorder(line.parse().unwrap());
        recorder.record(|| false).unwrap_err().to_string()
    };
    let deaf = problem("sh -c 'echo no microphone >&2; exit 1'");
    assert_eq!(deaf, "sh failed: no microphone");
    assert!(problem("yes").starts_with("yes failed: this is not a WAV file"));
}
