//! What is to be said at one moment, and when to look again.

use alloc::string::String;
use alloc::vec::Vec;

use crate::{Topic, Utterance};

pub(super) struct Script {
    pub now_ms: u64,
    utterances: Vec<Utterance>,
    deadline_ms: Option<u64>,
}

/// A value, and since when it has been so.
pub(super) struct Steady<T>(Option<(T, u64)>);

impl Script {
    pub fn new(now_ms: u64) -> Self {
        Self {
            now_ms,
            utterances: Vec::new(),
            deadline_ms: None,
        }
    }

    /// Sentences on one topic are joined, or the later would make the earlier stale.
    pub fn say(&mut self, topic: Topic, text: String) {
        match self.utterances.iter_mut().find(|it| it.topic == topic) {
            Some(utterance) => utterance.text.extend([" ", &text]),
            None => self.utterances.push(Utterance::new(topic, text)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.utterances.is_empty()
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.utterances.iter().any(|it| it.topic == topic)
    }

    /// Whether `at_ms` has come. If not, the narrator looks again when it does.
    pub fn has_reached(&mut self, at_ms: u64) -> bool {
        if at_ms > self.now_ms {
            self.deadline_ms = Some(self.deadline_ms.map_or(at_ms, |ms| ms.min(at_ms)));
        }
        at_ms <= self.now_ms
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        self.deadline_ms
    }

    pub fn into_utterances(mut self) -> Vec<Utterance> {
        self.utterances.sort_by_key(|it| it.topic);
        self.utterances
    }
}

impl<T: PartialEq> Steady<T> {
    /// Since when it has been `value`.
    pub fn since_ms(&mut self, value: T, now_ms: u64) -> u64 {
        self.0.take_if(|(held, _)| *held != value);
        self.0.get_or_insert((value, now_ms)).1
    }
}

impl<T> Default for Steady<T> {
    fn default() -> Self {
        Self(None)
    }
}
