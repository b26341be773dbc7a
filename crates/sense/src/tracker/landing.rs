//! When a move was made, as opposed to when it was called.

use shakmaty::Move;

use super::Tracker;
use crate::diary::Allowances;

/// However slow the scan may be, a landing this long before its lift is another piece's.
const OUT_OF_ORDER_MS: u64 = 130;

impl Tracker {
    /// Whether a move that has yet to be called may have landed before `ms`.
    pub fn may_have_landed_before(&self, ms: u64) -> bool {
        let next = self.next_move().map(|(m, _)| m).or(self.keypad.promoting);
        self.is_following() && self.debouncer.has_news_from_before(self.now_ms, ms)
            || next.is_some_and(|m| self.landing_ms(m) < ms)
    }

    /// When `m`, which is about to be called, was complete on the board.
    pub(super) fn landing_ms(&self, m: Move) -> u64 {
        if self.needs_a_yes(m) {
            return self.now_ms;
        }
        let reply = (self.front()).and_then(|it| it.ply(self.ledger.called().len() + 1));
        let allowances = Allowances {
            scan_ms: (self.debouncer.scan_ms().min(OUT_OF_ORDER_MS)).max(self.pace.slow_scan_ms),
            carry_ms: self.pace.carry_ms(),
            blind: self.front().map_or(self.health.excused, |it| it.distrusted),
            previous: self.doubts.previous_landing,
            is_retaken: reply.is_some_and(|(reply, guessed)| reply.to() == m.to() && !guessed),
        };
        let landed_ms = self.evidence.diary.completed_ms(m, allowances);
        landed_ms.map_or(self.now_ms, |ms| ms.min(self.now_ms))
    }
}
