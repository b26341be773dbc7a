//! A person for tests, who answers from a script.

use std::collections::VecDeque;

use anyhow::{Context, Result};

use super::Person;

/// Lines to type, and everything that was said on both sides.
pub struct Script {
    lines: VecDeque<String>,
    pub transcript: String,
}

impl Script {
    /// The lines are parted by `|`.
    pub fn new(lines: &str) -> Self {
        Self {
            lines: lines.split('|').map(String::from).collect(),
            transcript: String::new(),
        }
    }

    #[track_caller]
    pub fn assert_told(&self, words: &str) {
        let transcript = &self.transcript;
        assert!(transcript.contains(words), "no {words:?} in\n{transcript}");
    }

    #[track_caller]
    pub fn assert_finished(&self) {
        let Self { lines, transcript } = self;
        assert!(lines.is_empty(), "{lines:?} left after\n{transcript}");
    }
}

impl Person for Script {
    fn tell(&mut self, text: &str) {
        self.transcript += &format!("{text}\n");
    }

    fn redraw(&mut self, view: &str) {
        self.tell(view.lines().next().unwrap());
    }

    fn typed(&mut self, _: bool) -> Result<Option<String>> {
        let line = self.lines.pop_front();
        let line = line.with_context(|| format!("the script ended after\n{}", self.transcript))?;
        self.tell(&format!("> {line}"));
        Ok(Some(line))
    }
}
