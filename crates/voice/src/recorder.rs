//! The microphone, through a program that writes what it hears as WAV.

use std::io::{self, BufReader, Read};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use crate::clip::{self, BadClip, Clip};
use crate::process::{Halt, Process, Trouble};
use crate::program::Program;

const RECORDERS: [&str; 2] = [
    "arecord -q -t wav -f S16_LE -r 16000 -c 1",
    "sox -q -d -t wav -b 16 -r 16000 -c 1 -",
];

/// A recorder that has not filled a clip by then has stalled.
const LIMIT: Duration = Duration::from_secs(Clip::MAX_SECONDS as u64 + 5);

const LAST_WORDS: Duration = Duration::from_millis(500);

/// Loudness is judged in frames, this many a second.
const FRAME_RATE: usize = 50;

/// The shortest sound that is a word and not a click.
const WORD_FRAMES: usize = FRAME_RATE * 3 / 20;

/// The pause that ends speech.
const PAUSE_FRAMES: usize = FRAME_RATE * 4 / 5;

/// How long we wait for a first word.
const PATIENCE_FRAMES: usize = FRAME_RATE * 5;

/// Speech is this many times as loud as the room, and never fainter than `FAINTEST`.
const CONTRAST: f32 = 3.0;
const FAINTEST: f32 = 0.005;

/// A program that writes the microphone's sound to its standard output, as WAV.
#[derive(Clone, Debug)]
pub struct Recorder(pub Program);

impl Recorder {
    /// arecord or sox, on the usual microphone.
    pub fn find() -> Option<Self> {
        Program::first_of(&RECORDERS).map(Self)
    }

    /// Records until a pause after speech, until `is_enough`, or until the clip is full.
    pub fn record(&self, is_enough: impl Fn() -> bool) -> Result<Clip, Trouble> {
        let (sound, stdout) = io::pipe()?;
        let process = Process::start(self.0.command(), Stdio::null(), Some(stdout.into()))?;
        let name = process.name().to_owned();
        // Lent, so that the program does not die of a closed pipe before we have stopped it.
        let mut sound = BufReader::new(sound);
        thread::scope(|scope| {
            let listener = scope.spawn(|| {
                // A program that is failing gets a moment to say why.
                listen(&mut sound).inspect_err(|_| thread::sleep(LAST_WORDS))
            });
            let ending = process.finish(LIMIT, &|| listener.is_finished() || is_enough());
            let heard = listener.join().expect("listening does not panic");
            match (ending, heard) {
                (Err(Halt::Trouble(trouble)), _) => Err(trouble),
                (_, Ok(clip)) => Ok(clip),
                (_, Err(_)) if is_enough() => Ok(Clip::resampled(&[], Clip::SAMPLE_RATE)),
                (_, Err(bad)) => Err(Trouble::Failed(name, bad.to_string())),
            }
        })
    }
}

fn listen(sound: impl Read) -> Result<Clip, BadClip> {
    let (rate, mut stream) = clip::stream(sound)?;
    let frame_length = rate as usize / FRAME_RATE;
    let (mut samples, mut levels) = (Vec::new(), Vec::new());
    while levels.len() < Clip::MAX_SECONDS as usize * FRAME_RATE && !is_over(&levels) {
        let frame: Vec<_> = stream.by_ref().take(frame_length).collect();
        if frame.len() < frame_length {
            break;
        }
        levels.push(loudness(&frame));
        samples.extend(frame);
    }
    Ok(Clip::resampled(&samples, rate))
}

/// Whether a pause has followed speech, or nobody has spoken at all.
fn is_over(levels: &[f32]) -> bool {
    let has_speech_over = |room: f32| {
        let is_loud = |level: &&f32| **level > FAINTEST.max(CONTRAST * room);
        levels.iter().filter(is_loud).count() >= WORD_FRAMES
    };
    let loudest = |levels: &[f32]| levels.iter().copied().fold(0.0, f32::max);
    let mean = levels.iter().sum::<f32>() / levels.len() as f32;
    let pause = levels.last_chunk::<PAUSE_FRAMES>();
    pause.is_some_and(|pause| has_speech_over(loudest(pause)))
        || levels.len() == PATIENCE_FRAMES && loudest(levels) < FAINTEST.max(CONTRAST / 2.0 * mean)
}

/// Cheap microphones sit off centre, so this is measured from the frame's own mean.
fn loudness(frame: &[f32]) -> f32 {
    let length = frame.len() as f32;
    let mean = frame.iter().sum::<f32>() / length;
    (frame.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / length).sqrt()
}
