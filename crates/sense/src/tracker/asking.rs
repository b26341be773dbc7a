//! Moves that count only on the player's word: a yes, a no, or the move's name.

use shakmaty::{Move, Position};

use super::{Sensing, Tracker};
use crate::Footprint;
use crate::repair::Belief;

impl Tracker {
    /// Whether `m` may not be called on the sensors' word alone.
    pub(super) fn needs_a_yes(&self, m: Move) -> bool {
        let settings = self.ledger.settings;
        // A captor that is only being held, and a victim that was only felt, read the same.
        let may_be_felt = settings.by_touch
            && self.sensing != Sensing::Identity
            && Footprint::of(m).victim == Some(m.to());
        self.ledger.expected != Some(m) && (settings.confirm || may_be_felt)
    }

    /// Puts the question about a move that is due, if it needs a yes, and says whether it does.
    pub(super) fn asks_about(&mut self, m: Move) -> bool {
        self.doubts.asked = Some(m).filter(|&m| self.needs_a_yes(m));
        self.doubts.asked.is_some()
    }

    /// Drops a question whose move has left the board, and a no whose pieces are back.
    pub(super) fn review_the_question(&mut self) {
        if self.doubts.is_denied && self.wrong_squares().is_empty() {
            self.doubts.is_denied = false;
            self.forget_rivals();
        }
        if self.doubts.asked.is_some() && self.doubts.asked != self.next_move().map(|(m, _)| m) {
            self.doubts.asked = None;
        }
    }

    pub(super) fn deny(&mut self) {
        let Some((m, _)) = self.next_move() else {
            return;
        };
        self.doubts.asked = None;
        // The captor may be on the victim's square or in the hand. Either way it is asked for first.
        if self.sensing == Sensing::Occupancy && Footprint::of(m).victim == Some(m.to()) {
            self.belief = Belief::new(self.position().board(), self.evidence.occupied);
        }
        match self.sensing {
            Sensing::Keys => self.keypad.refused = Some(Footprint::of(m).leg),
            _ => self.doubts.is_denied = true,
        }
    }

    /// A player who names a move overrules whatever else the hands have begun.
    pub(super) fn expect(&mut self, m: Move) {
        let is_local = !self.ledger.settings.remote[self.position().turn()];
        let is_made = self.next_move().is_some_and(|(next, _)| next == m);
        if is_local && self.is_following() && !is_made {
            self.forget_rivals();
        }
        (self.doubts.asked, self.doubts.is_denied) = (None, false);
        (self.ledger.expected, self.ledger.obligation) = (Some(m), None);
    }
}
