//! The thread that records and recognises, one clip at a time.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use adoube_dialogue::{Heard, Sayable};
use adoube_voice::{Clip, Hold, Recorder};
use anyhow::{Context, Result};

use super::ListeningOptions;
use super::recogniser::{self, Recognise};

/// A way to that thread, which ends when this is dropped.
pub struct Ears {
    jobs: mpsc::Sender<Job>,
    state: State,
    /// Ends the recording that is being made.
    is_enough: Arc<AtomicBool>,
}

/// What the thread has to tell. Each must be given to [`Ears::note`].
pub enum Hearing {
    /// The model is ready.
    Ready,
    /// It cannot be had.
    Deaf(anyhow::Error),
    /// The recorder has ended.
    Recorded(Result<Clip>),
    /// A clip has been listened to.
    Heard(Heard),
}

enum Job {
    /// The hold keeps our own voice out of the recording.
    Record(Option<Hold>),
    Recognise(Clip, &'static str, Vec<Sayable>),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Deaf,
    Idle,
    Recording,
    Recognising,
}

impl Ears {
    /// Begins to load the model, if the options name one. The game does not wait for that.
    pub fn start(
        options: ListeningOptions,
        tell: impl Fn(Hearing) + Send + 'static,
    ) -> io::Result<Option<Self>> {
        let ListeningOptions { listen, recorder } = options;
        let recorder = recorder.map(Recorder).or_else(Recorder::find);
        let start = |model: String| Self::spawn(move || recogniser::load(&model), recorder, tell);
        listen.map(start).transpose()
    }

    /// Whether the model has been loaded.
    pub fn can_listen(&self) -> bool {
        self.state != State::Deaf
    }

    /// Whether it is busy with a clip.
    pub fn is_recognising(&self) -> bool {
        self.state == State::Recognising
    }

    /// Opens the microphone, or closes it if it is open.
    pub fn record(&mut self, hold: impl FnOnce() -> Option<Hold>) {
        let is_idle = self.state == State::Idle;
        self.is_enough.store(!is_idle, Ordering::SeqCst);
        if is_idle {
            self.begin(State::Recording, Job::Record(hold()));
        }
    }

    /// Begins to listen to `clip`. Gives false if it is busy with another.
    pub fn recognise(
        &mut self,
        clip: Clip,
        language: &'static str,
        vocabulary: Vec<Sayable>,
    ) -> bool {
        let is_idle = self.state == State::Idle;
        if is_idle {
            self.begin(
                State::Recognising,
                Job::Recognise(clip, language, vocabulary),
            );
        }
        is_idle
    }

    /// Takes note that the thread has finished something.
    pub fn note(&mut self, hearing: &Hearing) {
        self.state = match hearing {
            Hearing::Deaf(_) => State::Deaf,
            _ => State::Idle,
        };
    }

    fn begin(&mut self, state: State, job: Job) {
        self.state = self.jobs.send(job).map_or(State::Deaf, |()| state);
    }

    fn spawn(
        load: impl FnOnce() -> Result<Recognise> + Send + 'static,
        recorder: Option<Recorder>,
        tell: impl Fn(Hearing) + Send + 'static,
    ) -> io::Result<Self> {
        let (jobs, waiting) = mpsc::channel();
        let is_enough = Arc::<AtomicBool>::default();
        let theirs = Arc::clone(&is_enough);
        thread::Builder::new().name("ears".into()).spawn(move || {
            let recognise = match load() {
                Ok(recognise) => recognise,
                Err(error) => return tell(Hearing::Deaf(error)),
            };
            tell(Hearing::Ready);
            for job in waiting {
                tell(match job {
                    Job::Record(hold) => {
                        hold.iter().for_each(Hold::wait_for_quiet);
                        Hearing::Recorded(record(recorder.as_ref(), &theirs))
                    }
                    Job::Recognise(clip, language, vocabulary) => {
                        Hearing::Heard(recognise(&clip, language, vocabulary))
                    }
                });
            }
        })?;
        Ok(Self {
            jobs,
            state: State::Deaf,
            is_enough,
        })
    }
}

impl Drop for Ears {
    fn drop(&mut self) {
        self.is_enough.store(true, Ordering::SeqCst);
    }
}

fn record(recorder: Option<&Recorder>, is_enough: &AtomicBool) -> Result<Clip> {
    let recorder = recorder.context("install arecord or sox, or name a --recorder")?;
    Ok(recorder.record(|| is_enough.load(Ordering::SeqCst))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A header, and no sound.
    const SILENCE: &[u8] =
        b"RIFF$\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80>\0\0\0}\0\0\x02\0\x10\0data\0\0\0\0";

    #[test]
    fn one_clip_is_heard_at_a_time_and_none_before_the_model_is_ready() {
        let (tell, told) = mpsc::channel();
        let parrot = || Ok(Box::new(|_: &Clip, code: &str, _| Heard::Sure(code.into())) as _);
        let mut ears = Ears::spawn(parrot, None, move |it| drop(tell.send(it))).unwrap();
        let offer =
            |ears: &mut Ears| ears.recognise(Clip::from_wav(SILENCE).unwrap(), "de", vec![]);
        assert!(!offer(&mut ears));

        ears.note(&told.recv().unwrap());
        assert!(offer(&mut ears) && !offer(&mut ears));
        let heard = told.recv().unwrap();
        assert!(matches!(&heard, Hearing::Heard(Heard::Sure(line)) if line == "de"));

        ears.note(&heard);
        ears.record(|| None);
        let Ok(Hearing::Recorded(Err(error))) = told.recv() else {
            panic!("there is no recorder");
        };
        assert!(error.to_string().contains("--recorder"));
    }
}
