//! When to scan, and when to tell the host.

use core::mem;

use adoube_wire::{
    Config, Controls, HEARTBEAT_MS, Message, Motion, Report, Response, ScanRate, Sensors,
};

use crate::{Chip, scan};

/// The time from one scan of all the sensors to the next.
///
/// It leaves 200 scans a second with room to spare, and an AVR divides by it with two shifts.
pub const SCAN_PERIOD_MS: u32 = 4;

/// News is sent again after this long, and then whenever its age has grown by a quarter, until the
/// heartbeat takes over. Even a brief key press so gets many chances to cross a noisy cable.
const FIRST_REPEAT_MS: u32 = 2 * SCAN_PERIOD_MS;

/// The longest between reports while the gantry has work, so that a view can follow it.
const WORKING_REPEAT_MS: u32 = 48;

/// Scans the switches, and reports each change at once and the same state ever more rarely.
#[derive(Debug)]
pub(crate) struct Reporter {
    /// As it was last sent, but with the latest scan.
    report: Report,
    /// How old the latest change of any kind was then.
    news_age_ms: u32,
    has_news: bool,
    meter: Meter,
}

impl Reporter {
    /// Scans for the first time. The caller sends the first report.
    pub(crate) fn new(now_ms: u32, config: &Config, chip: &mut impl Chip) -> Self {
        let (sensors, controls) = read(config, chip);
        Self {
            report: Report {
                sent_ms: now_ms,
                age_ms: 0,
                sensors,
                controls,
                motion: None,
                scan_rate: ScanRate::default(),
            },
            news_age_ms: 0,
            has_news: true,
            meter: Meter::new(now_ms),
        }
    }

    /// Scans have fixed slots, so that one late scan does not delay all the later ones.
    pub(crate) fn is_scan_due(&self, now_ms: u32) -> bool {
        now_ms / SCAN_PERIOD_MS != self.meter.scanned_ms / SCAN_PERIOD_MS
    }

    pub(crate) fn is_scan_late(&self, now_ms: u32) -> bool {
        now_ms.wrapping_sub(self.meter.scanned_ms) > SCAN_PERIOD_MS
    }

    /// Reads every switch, and sends a report if there is news or one is due.
    pub(crate) fn scan(
        &mut self,
        now_ms: u32,
        config: &Config,
        motion: Option<Motion>,
        chip: &mut impl Chip,
    ) {
        if let Some(rate) = self.meter.count_scan(now_ms) {
            self.report.scan_rate = rate;
        }
        let (sensors, controls) = read(config, chip);
        if sensors != self.report.sensors || controls != self.report.controls {
            self.report.sensors = sensors;
            self.report.controls = controls;
            self.report.sent_ms = now_ms;
            self.report.age_ms = 0;
            self.has_news = true;
        }
        if self.is_news(motion) || self.quiet_ms(now_ms) == 0 {
            self.send(now_ms, motion, chip);
        }
    }

    /// Reports what the latest scan found, and the gantry as it is now.
    pub(crate) fn send(&mut self, now_ms: u32, motion: Option<Motion>, chip: &mut impl Chip) {
        let waited_ms = now_ms.wrapping_sub(self.report.sent_ms);
        self.news_age_ms = if self.has_news || self.is_news(motion) {
            0
        } else {
            self.news_age_ms.saturating_add(waited_ms)
        };
        self.has_news = false;
        self.report.age_ms = self.report.age_ms.saturating_add(waited_ms);
        self.report.sent_ms = now_ms;
        self.report.motion = motion;
        chip.send(&Response::Report(self.report).to_frame());
    }

    /// Has the next scan reported, and repeated, whatever it finds.
    pub(crate) fn expect_news(&mut self) {
        self.has_news = true;
    }

    /// How long until the next report.
    pub(crate) fn quiet_ms(&self, now_ms: u32) -> u32 {
        if self.has_news {
            return 0;
        }
        let is_working = self.report.motion.is_some_and(|motion| motion.pending > 0);
        // Repeats go out with a scan, so the last slot before the heartbeat is the one to take.
        let longest_ms = if is_working {
            WORKING_REPEAT_MS
        } else {
            HEARTBEAT_MS - SCAN_PERIOD_MS
        };
        let gap_ms = (self.news_age_ms / 4).clamp(FIRST_REPEAT_MS, longest_ms);
        gap_ms.saturating_sub(now_ms.wrapping_sub(self.report.sent_ms))
    }

    /// A new position alone is not news: it changes all the time.
    fn is_news(&self, motion: Option<Motion>) -> bool {
        let gist = |motion: Motion| (motion.state, motion.magnet, motion.pending);
        motion.map(gist) != self.report.motion.map(gist)
    }
}

fn read(config: &Config, chip: &mut impl Chip) -> (Sensors, Controls) {
    (
        scan::scan(&config.scanner, chip),
        scan::controls(config, chip),
    )
}

/// Measures the scans, a second at a time.
#[derive(Debug)]
struct Meter {
    started_ms: u32,
    scanned_ms: u32,
    so_far: ScanRate,
    /// The time before the first scan went on setting up, and is no gap.
    has_scanned: bool,
}

impl Meter {
    fn new(now_ms: u32) -> Self {
        Self {
            started_ms: now_ms,
            scanned_ms: now_ms,
            so_far: ScanRate::default(),
            has_scanned: false,
        }
    }

    /// Gives the figures if this scan completes a second.
    fn count_scan(&mut self, now_ms: u32) -> Option<ScanRate> {
        let gap_ms = now_ms
            .wrapping_sub(self.scanned_ms)
            .try_into()
            .unwrap_or(u8::MAX);
        self.scanned_ms = now_ms;
        self.so_far.per_second = self.so_far.per_second.saturating_add(1);
        if mem::replace(&mut self.has_scanned, true) {
            self.so_far.longest_gap_ms = self.so_far.longest_gap_ms.max(gap_ms);
        }
        (now_ms.wrapping_sub(self.started_ms) >= 1_000).then(|| {
            self.started_ms = now_ms;
            mem::take(&mut self.so_far)
        })
    }
}
