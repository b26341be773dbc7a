//! The thread that speaks.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::{io, mem};

use crate::manner::Manner;
use crate::process::{Halt, Trouble};
use crate::queue::{Phrase, Queue};
use crate::text;
use crate::voice::Voices;

/// Says phrases on a thread of its own. Dropping it cuts the speech off.
pub struct Speaker {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

/// Keeps a [`Speaker`] quiet until it is dropped. What is said meanwhile waits.
pub struct Hold(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    queue: Queue,
    manner: Manner,
    holds: usize,
    /// What is said as a hold begins.
    cue: Option<String>,
    is_closed: bool,
}

impl Speaker {
    /// Starts the thread. `report` hears of trouble once, and not again until a phrase has been
    /// said without any. Every phrase is tried afresh.
    pub fn start(
        voices: Voices,
        manner: Manner,
        report: impl FnMut(Trouble) + Send + 'static,
    ) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            state: Mutex::new(State {
                queue: Queue::default(),
                manner,
                holds: 0,
                cue: None,
                is_closed: false,
            }),
            changed: Condvar::new(),
        });
        let theirs = Arc::clone(&shared);
        let thread = thread::Builder::new()
            .name("speaker".into())
            .spawn(move || theirs.run(voices, report))?;
        Ok(Self {
            shared,
            thread: Some(thread),
        })
    }

    /// Has `phrase` said in its turn. Never waits.
    pub fn say(&self, mut phrase: Phrase) {
        phrase.text = text::plain(&phrase.text);
        if text::has_words(&phrase.text) {
            self.shared.change(|state| state.queue.push(phrase));
        }
    }

    /// Changes the language and the rate, from the next phrase on. Never waits.
    pub fn set_manner(&self, manner: Manner) {
        self.shared.change(|state| state.manner = manner);
    }

    /// Cuts the speech off, and forgets what was waiting. Never waits.
    pub fn hush(&self) {
        self.shared.change(|state| state.queue = Queue::default());
    }

    /// Cuts the speech off and says only `cue`, as before a microphone opens. Never waits.
    pub fn hold(&self, cue: &str) -> Hold {
        self.shared.change(|state| {
            state.cue = Some(text::plain(cue));
            state.holds += 1;
            state.queue.postpone();
        });
        Hold(Arc::clone(&self.shared))
    }

    /// Waits until everything has been said, or has failed.
    pub fn finish(&self) {
        drop(self.shared.wait_for(|state| state.queue.is_empty()));
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.hush();
        self.shared.change(|state| state.is_closed = true);
        // The thread ends its programs as it goes, which takes a moment.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Hold {
    /// Waits until the cue has been said.
    pub fn wait_for_quiet(&self) {
        drop(
            self.0
                .wait_for(|state| state.cue.is_none() || state.is_closed),
        );
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.0.change(|state| state.holds -= 1);
    }
}

impl Shared {
    fn run(&self, mut voices: Voices, mut report: impl FnMut(Trouble)) {
        let mut prepared = None;
        let mut is_troubled = false;
        loop {
            let may_speak = |state: &State| state.holds == 0 && !state.queue.is_empty();
            let mut state = self.wait_for(|state| {
                let has_words = state.cue.is_some() || may_speak(state);
                state.is_closed || has_words || prepared.as_ref() != Some(&state.manner)
            });
            if state.is_closed {
                return;
            }
            let manner = prepared.insert(state.manner.clone());
            if let Some(cue) = state.cue.clone() {
                drop(state);
                // The next phrase meets any trouble too, and reports it.
                let _ = voices.speak(&cue, manner, &|| self.lock().is_closed);
                self.change(|state| state.cue = None);
                continue;
            }
            let next = may_speak(&state).then(|| state.queue.advance().cloned());
            drop(state);

            let Some(phrase) = next.flatten() else {
                voices.prepare(manner);
                continue;
            };
            let is_cut = || self.lock().queue.current().is_none();
            match voices.speak(&phrase.text, manner, &is_cut) {
                Ok(()) => is_troubled = false,
                Err(Halt::Cut) => {}
                Err(Halt::Trouble(trouble)) => {
                    if !mem::replace(&mut is_troubled, true) {
                        report(trouble);
                    }
                }
            }
            self.change(|state| state.queue.finish());
        }
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn wait_for(&self, is_so: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_while(self.lock(), |state| !is_so(state));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
