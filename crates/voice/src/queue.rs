//! What is said next, and what is no longer worth saying.

use std::collections::VecDeque;

/// Something to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// Plain words. Markup in them is not obeyed.
    pub text: String,
    /// A newer phrase replaces one on the same topic that is still waiting.
    pub topic: &'static str,
    /// It cuts off what is being said and drops what waits, but for what must be heard.
    pub interrupts: bool,
    /// Only a newer phrase on its own topic may cut it off or drop it.
    pub must_be_heard: bool,
}

/// The phrase that is being said, and those that wait for it.
#[derive(Debug, Default)]
pub struct Queue {
    current: Option<Phrase>,
    waiting: VecDeque<Phrase>,
}

impl Queue {
    /// The most phrases that wait. Then the oldest goes, and passing talk before the rest.
    pub const CAPACITY: usize = 16;

    /// Adds a phrase, and drops those that it makes stale.
    pub fn push(&mut self, phrase: Phrase) {
        let is_ousted = |older: &Phrase| {
            phrase.interrupts && (older.topic == phrase.topic || !older.must_be_heard)
        };
        self.current.take_if(|older| is_ousted(older));
        self.waiting
            .retain(|older| older.topic != phrase.topic && !is_ousted(older));
        if self.waiting.len() >= Self::CAPACITY {
            let passing = self.waiting.iter().position(|it| !it.must_be_heard);
            self.waiting.remove(passing.unwrap_or(0));
        }
        self.waiting.push_back(phrase);
    }

    /// The phrase that should be sounding. There is none once it has been cut off.
    pub fn current(&self) -> Option<&Phrase> {
        self.current.as_ref()
    }

    /// Makes the next phrase the current one.
    pub fn advance(&mut self) -> Option<&Phrase> {
        self.current = self.waiting.pop_front();
        self.current()
    }

    /// The current phrase is over.
    pub fn finish(&mut self) {
        self.current = None;
    }

    /// Cuts off the current phrase. One that must be heard starts again later, unless it is stale.
    pub fn postpone(&mut self) {
        if let Some(phrase) = self.current.take()
            && phrase.must_be_heard
            && self.waiting.iter().all(|newer| newer.topic != phrase.topic)
            && self.waiting.len() < Self::CAPACITY
        {
            self.waiting.push_front(phrase);
        }
    }

    /// Whether everything has been said.
    pub fn is_empty(&self) -> bool {
        self.current.is_none() && self.waiting.is_empty()
    }
}
