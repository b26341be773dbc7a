//! How fast these players' hands are, learnt from their moves.

use shakmaty::Move;

use crate::Footprint;
use crate::evidence::Evidence;
use crate::ramp::Ramp;

/// How long a piece is in the air at an easy pace. Waits are stated for this pace.
const EASY_CARRY_MS: u64 = 540;
/// Hands outside this range are taken to be at its end.
const CARRY_RANGE_MS: (u64, u64) = (150, 1_400);
/// The carrying time is a mean over about this many moves.
const MEMORY_MOVES: u64 = 16;
/// A long rest in mid-slide fades over about this many slides.
const MEMORY_SLIDES: u64 = 32;
/// How long a sliding piece may rest, by the carrying time. People in a hurry do not rest.
const SLIDE_REST_MS: Ramp = Ramp(&[(310, 220), (430, 960), (600, 960), (1_400, 2_700)]);
/// Longer rests than this are second thoughts, not a habit to wait for.
const LONGEST_HABIT_MS: u64 = 2_000;

pub(crate) struct Pace {
    carry_ms: u64,
    carries: u64,
    /// The longest recent rest in the middle of a slide.
    pause_ms: u64,
    /// The longest recent time from a castling rook's landing to its king's lift.
    castling_gap_ms: u64,
    /// The shortest time for which a capture has left its square empty.
    quickest_swap_ms: u64,
    /// The time between scans on a board that reads tags, and so may be slower than a hand.
    pub slow_scan_ms: u64,
}

impl Pace {
    pub fn new() -> Self {
        Self {
            carry_ms: EASY_CARRY_MS,
            carries: 1,
            pause_ms: 0,
            castling_gap_ms: 0,
            quickest_swap_ms: u64::MAX,
            slow_scan_ms: 0,
        }
    }

    /// Learns from a move that has just been called.
    pub fn learn(&mut self, evidence: &Evidence, m: Move, guessed: bool) {
        let footprint = Footprint::of(m);
        let leg = footprint.leg;
        let (lifted_ms, landed_ms) = (evidence.lifted_ms(leg.from), evidence.landed_ms(leg.to));
        if footprint.victim == Some(leg.to)
            && (!guessed || evidence.seen_working.contains(leg.from))
        {
            let swap_ms = landed_ms.saturating_sub(evidence.lifted_ms(leg.to));
            self.quickest_swap_ms = self.quickest_swap_ms.min(if guessed { 0 } else { swap_ms });
        }
        if guessed {
            return;
        }
        if let Some(rook) = footprint.second_leg {
            let gap_ms = lifted_ms.saturating_sub(evidence.landed_ms(rook.to));
            self.castling_gap_ms = self.castling_gap_ms.max(gap_ms.min(LONGEST_HABIT_MS));
            return;
        }
        let crossed = leg
            .path()
            .into_iter()
            .filter(|&square| evidence.landed_ms(square) >= lifted_ms);
        let rests = crossed.map(|square| {
            evidence
                .lifted_ms(square)
                .saturating_sub(evidence.landed_ms(square))
        });
        match rests.max() {
            Some(rest_ms) if rest_ms <= LONGEST_HABIT_MS => {
                self.pause_ms = rest_ms.max(self.pause_ms - self.pause_ms / MEMORY_SLIDES);
            }
            None if !m.is_capture()
                && !evidence.was_slid_onto(leg.to, leg.behind(), self.slide_gap_ms()) =>
            {
                self.learn_carry(landed_ms.saturating_sub(lifted_ms));
            }
            _ => {}
        }
    }

    /// How long a piece is usually in the air.
    pub fn carry_ms(&self) -> u64 {
        self.carry_ms
    }

    /// A time that takes `easy_ms` at an easy pace, at these players' pace.
    pub fn scale(&self, easy_ms: u64) -> u64 {
        easy_ms * self.carry_ms / EASY_CARRY_MS
    }

    /// The same, but never shorter.
    pub fn stretch(&self, easy_ms: u64) -> u64 {
        self.scale(easy_ms).max(easy_ms)
    }

    /// The longest that a sliding piece spends between two sensors.
    pub fn slide_gap_ms(&self) -> u64 {
        self.stretch(130)
            .max(self.slow_scan_ms + self.slow_scan_ms / 8)
    }

    /// How long a carried piece may trip a sensor that it passes over. Hands that have always
    /// lifted cleanly are not waited for any longer just because they are slow.
    pub fn brush_ms(&self) -> u64 {
        const BRUSH_MS: u64 = 130;
        let usual_ms = if self.pause_ms > 0 {
            self.stretch(BRUSH_MS)
        } else {
            BRUSH_MS
        };
        usual_ms.max(self.slow_scan_ms + self.slow_scan_ms / 8)
    }

    /// How long a sliding piece may rest before it goes on.
    pub fn slide_rest_ms(&self) -> u64 {
        let usual_ms = SLIDE_REST_MS.at(self.carry_ms) as u64;
        // A hand that has outstayed the usual once will probably do so by more.
        if self.pause_ms > usual_ms {
            self.pause_ms + self.pause_ms / 4
        } else {
            usual_ms
        }
    }

    /// How long after a rook lands its king may follow.
    pub fn castling_gap_ms(&self) -> u64 {
        self.scale(950)
            .max(475)
            .max(self.castling_gap_ms + self.castling_gap_ms / 4)
    }

    /// Whether these hands have come close to making a capture between two scans.
    pub fn can_outrun_the_scan(&self, scan_ms: u64) -> bool {
        self.quickest_swap_ms <= 2 * scan_ms.min(50)
    }

    fn learn_carry(&mut self, sample_ms: u64) {
        // A piece held while thinking says nothing about the hand.
        if sample_ms > 3 * self.carry_ms {
            return;
        }
        self.carries = MEMORY_MOVES.min(self.carries + 1);
        let mean_ms = (self.carry_ms * (self.carries - 1) + sample_ms) / self.carries;
        self.carry_ms = mean_ms.clamp(CARRY_RANGE_MS.0, CARRY_RANGE_MS.1);
    }
}
