//! When to scan, and when to tell the host.

use adoube_wire::{HEARTBEAT_MS, Message, Report, Response, Scanner};

use crate::{Chip, scan};

/// The time from one scan of all the sensors to the next.
pub const SCAN_PERIOD_MS: u32 = 5;

/// A change is sent again after this long, and then at twice its age until the heartbeat takes
/// over. Even a brief key press so gets several chances to cross a noisy cable.
const FIRST_REPEAT_MS: u32 = 10;

/// Scans the sensors, and reports each change at once and the same state ever more rarely.
#[derive(Debug)]
pub(crate) struct Reporter {
    scanner: Scanner,
    scanned_ms: u32,
    last: Report,
}

impl Reporter {
    /// Sets up the pins and scans for the first time. The caller sends the first report.
    pub(crate) fn new(now_ms: u32, scanner: Scanner, chip: &mut impl Chip) -> Self {
        scan::prepare(&scanner, chip);
        Self {
            scanner,
            scanned_ms: now_ms,
            last: Report {
                sent_ms: now_ms,
                age_ms: 0,
                sensors: scan::scan(&scanner, chip),
            },
        }
    }

    pub(crate) fn poll(&mut self, now_ms: u32, chip: &mut impl Chip) {
        // Fixed slots, so that one late scan does not delay all the later ones.
        if now_ms / SCAN_PERIOD_MS == self.scanned_ms / SCAN_PERIOD_MS {
            return;
        }
        self.scanned_ms = now_ms;
        let sensors = scan::scan(&self.scanner, chip);
        if sensors != self.last.sensors {
            self.last = Report {
                sent_ms: now_ms,
                age_ms: 0,
                sensors,
            };
            self.send(now_ms, chip);
        } else if self.quiet_ms(now_ms) == 0 {
            self.send(now_ms, chip);
        }
    }

    /// Reports the state that the latest scan found.
    pub(crate) fn send(&mut self, now_ms: u32, chip: &mut impl Chip) {
        let waited_ms = now_ms.wrapping_sub(self.last.sent_ms);
        self.last.age_ms = self.last.age_ms.saturating_add(waited_ms);
        self.last.sent_ms = now_ms;
        chip.send(&Response::Report(self.last).to_frame());
    }

    /// How long until the next repeat.
    pub(crate) fn quiet_ms(&self, now_ms: u32) -> u32 {
        let gap_ms = self.last.age_ms.clamp(FIRST_REPEAT_MS, HEARTBEAT_MS);
        gap_ms.saturating_sub(now_ms.wrapping_sub(self.last.sent_ms))
    }
}
