//! The one request that is under way. It keeps its number however often it is sent, which is how
//! the chip knows not to run it twice.

use alloc::vec::Vec;

use adoube_wire::{Command, Message, Outcome, Request};

/// How long a request waits for its answer before it is sent again.
const RESEND_MS: u64 = 100;

/// The same while the chip would halt on silence: 25 tries then fit into its time-out.
const URGENT_RESEND_MS: u64 = 30;

/// How long a request is repeated before the board counts as deaf.
const GIVE_UP_MS: u64 = 3_000;

/// The most bytes that wait to be taken. Beyond this, requests are lost as on a bad cable.
const MAX_UNSENT_BYTES: usize = 4_096;

#[derive(Debug)]
pub(super) struct Exchange {
    patience: u64,
    /// The number of the latest request.
    sequence: u8,
    pending: Option<Pending>,
    unsent: Vec<u8>,
}

#[derive(Debug)]
struct Pending {
    request: Request,
    /// The chip cannot have heard it before this.
    begun_ms: u64,
    due_ms: u64,
    /// The sum of the waits between its sends, so that a host that slept does not give up.
    tried_ms: u64,
}

impl Exchange {
    pub(super) fn new(patience: u64) -> Self {
        Self {
            patience,
            sequence: 0,
            pending: None,
            unsent: Vec::new(),
        }
    }

    /// Makes a request, in place of any that is under way.
    pub(super) fn begin(&mut self, due_ms: u64, command: Command) {
        self.sequence = self.sequence.wrapping_add(1);
        self.pending = Some(Pending {
            request: Request {
                sequence: self.sequence,
                command,
            },
            begun_ms: due_ms,
            due_ms,
            tried_ms: 0,
        });
    }

    /// Ends the request that this answers, and gives its command and when it was begun.
    pub(super) fn finish(&mut self, sequence: u8, outcome: Outcome) -> Option<(Command, u64)> {
        let pending = self.pending.take_if(|Pending { request, .. }| {
            // An answer to an earlier host may happen to have the same number.
            let is_hello = request.command == Command::Hello;
            request.sequence == sequence && is_hello == matches!(outcome, Outcome::Described(_))
        })?;
        Some((pending.request.command, pending.begun_ms))
    }

    /// When the request under way is next sent, if there is one.
    pub(super) fn due_ms(&self) -> Option<u64> {
        self.pending.as_ref().map(|pending| pending.due_ms)
    }

    /// The command under way, once its last try has gone unanswered.
    pub(super) fn exhausted(&self, now_ms: u64) -> Option<&Command> {
        let pending = self.pending.as_ref()?;
        (pending.due_ms <= now_ms && pending.tried_ms >= GIVE_UP_MS)
            .then_some(&pending.request.command)
    }

    pub(super) fn send_if_due(&mut self, now_ms: u64, is_urgent: bool) {
        let Some(pending) = self.pending.as_mut().filter(|it| it.due_ms <= now_ms) else {
            return;
        };
        let wait_ms = if is_urgent {
            URGENT_RESEND_MS
        } else {
            RESEND_MS
        };
        pending.tried_ms += wait_ms;
        pending.due_ms = now_ms + wait_ms * self.patience;
        let frame = pending.request.to_frame();
        if self.unsent.len() + frame.len() <= MAX_UNSENT_BYTES {
            self.unsent.extend(frame);
        }
    }

    pub(super) fn take_bytes(&mut self) -> Vec<u8> {
        core::mem::take(&mut self.unsent)
    }
}
