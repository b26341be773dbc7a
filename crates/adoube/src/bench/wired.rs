//! A real board, in real time.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Awaited, Machine, Person};
use crate::cable::Cable;

/// The most reads that wait for the bench. Beyond this they are lost, as on a bad cable.
const MAX_WAITING_READS: usize = 1_024;

/// A board at the end of a cable.
pub struct Wired {
    cable: Cable,
    reads: Receiver<Vec<u8>>,
    opened: Instant,
}

impl Wired {
    /// Opens the named port, or else the one that looks like a board's.
    pub fn open(port: Option<String>, baud: u32) -> Self {
        let (sender, reads) = mpsc::sync_channel(MAX_WAITING_READS);
        Self {
            cable: Cable::open(port, baud, move |bytes| drop(sender.try_send(bytes))),
            reads,
            opened: Instant::now(),
        }
    }
}

impl Machine for Wired {
    fn now_ms(&self) -> u64 {
        self.opened.elapsed().as_millis() as u64
    }

    fn send(&mut self, bytes: &[u8]) {
        self.cable.send(bytes);
    }

    fn receive(&mut self, until_ms: u64, _: &mut dyn Person) -> Vec<u8> {
        let wait = Duration::from_millis(until_ms.saturating_sub(self.now_ms()));
        self.reads.recv_timeout(wait).unwrap_or_default()
    }

    fn listen(&mut self, _: Awaited, person: &mut dyn Person) -> Result<Option<String>> {
        person.typed(false)
    }

    fn trouble(&self) -> Option<String> {
        self.cable.trouble()
    }
}
