//! The table's time, in milliseconds since it opened.

use std::time::Instant;

/// The virtual board's time stands still once the table is this late.
const MOST_LATE_MS: u64 = 100;

/// The virtual chip runs on the table's own thread. If time went on while a busy computer held
/// both up, the chip would take the host for dead and halt its robot. No hand can move meanwhile,
/// so it is fair that the chess clock stands too.
pub struct Time {
    started: Instant,
    is_virtual: bool,
    skipped_ms: u64,
    has_stalled: bool,
    /// When the table last meant to wake.
    due_ms: u64,
}

impl Time {
    pub fn start(is_virtual: bool) -> Self {
        Self {
            started: Instant::now(),
            is_virtual,
            skipped_ms: 0,
            has_stalled: false,
            due_ms: 0,
        }
    }

    pub fn now_ms(&mut self) -> u64 {
        let elapsed_ms = u64::try_from(self.started.elapsed().as_millis()).unwrap_or(u64::MAX);
        if self.is_virtual {
            let late_ms = (elapsed_ms - self.skipped_ms).saturating_sub(self.due_ms);
            self.skipped_ms += late_ms.saturating_sub(MOST_LATE_MS);
            self.has_stalled |= late_ms > MOST_LATE_MS;
        }
        elapsed_ms - self.skipped_ms
    }

    /// Whether time has stood still since this was last asked.
    pub fn take_stall(&mut self) -> bool {
        std::mem::take(&mut self.has_stalled)
    }

    /// Says when the table means to wake. Any later than that, it has been held up.
    pub fn wake_at(&mut self, due_ms: u64) {
        self.due_ms = due_ms;
    }
}
