//! A synthesiser that is too slow to start for each phrase, and so is kept.

use std::process::Command;
use std::sync::mpsc::Sender;
use std::time::Duration;

use crate::process::{Halt, IsCut, Process, Trouble};

/// A program that answers each line that it is sent with a line, in turn, and ignores a blank one.
pub struct Resident {
    process: Process,
    input: Sender<String>,
    unanswered: usize,
}

impl Resident {
    pub fn start(command: Command) -> Result<Self, Trouble> {
        let (process, input) = Process::converse(command)?;
        Ok(Self {
            process,
            input,
            unanswered: 0,
        })
    }

    /// Sends a line without waiting for its answer.
    pub fn tell(&mut self, line: &str) {
        self.unanswered += usize::from(!line.is_empty());
        // A program that has stopped reading is found out by its silence.
        let _ = self.input.send(line.into());
    }

    /// Waits for the answers to earlier lines, so that no stale work piles up, and then asks.
    /// `read` picks the answers out from its other talk.
    pub fn ask<T>(
        &mut self,
        line: &str,
        limit: Duration,
        is_cut: IsCut,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Halt> {
        while self.unanswered > 0 {
            self.process.answer(limit, is_cut, &read)?;
            self.unanswered -= 1;
        }
        self.tell(line);
        let answer = self.process.answer(limit, is_cut, &read)?;
        self.unanswered = 0;
        Ok(answer)
    }
}
