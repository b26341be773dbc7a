//! The chip's times, by the host's clock.

/// A chip's clock may lose one part in this many. A ceramic resonator loses about half as much.
const DRIFT_PARTS: u64 = 100;

/// Works out when reports were sent.
///
/// A report can be held up but cannot come early, so the quickest one sets the clock. Nor can it
/// be older than a request whose answer came before it, which mends the clock after a stall.
#[derive(Debug)]
pub(super) struct Clock {
    patience: u64,
    /// When the latest report was sent, by the chip's clock and by the host's.
    latest: Option<(u32, u64)>,
    earliest_ms: u64,
}

impl Clock {
    pub(super) fn new(patience: u64) -> Self {
        Self {
            patience,
            latest: None,
            earliest_ms: 0,
        }
    }

    /// The chip has answered a request that was made at this time.
    pub(super) fn note_answer(&mut self, asked_ms: u64) {
        self.earliest_ms = asked_ms;
    }

    /// When a report that has just arrived was sent. Reports must be given in order.
    pub(super) fn sent_ms(&mut self, now_ms: u64, chip_ms: u32) -> u64 {
        let expected_ms = self.latest.map_or(now_ms, |(latest_chip_ms, latest_ms)| {
            let elapsed_ms = u64::from(chip_ms.wrapping_sub(latest_chip_ms)) * self.patience;
            latest_ms + elapsed_ms + elapsed_ms / DRIFT_PARTS
        });
        let sent_ms = expected_ms.max(self.earliest_ms).min(now_ms);
        self.latest = Some((chip_ms, sent_ms));
        sent_ms
    }
}
