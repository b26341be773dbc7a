//! Looks away while a robot has the board.
//!
//! Its drags look like slides, its nudges like knocks, and its magnet like a piece. None of that
//! may reach the explanations, the sensors' health or the players' pace.

use shakmaty::{Bitboard, Board, Position};

use super::{Phase, Sensing, Sink, Situation, Tracker};
use crate::evidence::{Evidence, differences};
use crate::keypad::Keypad;
use crate::repair::Belief;
use crate::{Event, Reading};

/// The board, while a robot has it.
#[derive(Default)]
pub(super) struct Loan {
    latest: Option<Reading>,
}

impl Loan {
    pub fn note(&mut self, reading: Reading) {
        if !matches!(reading, Reading::Press(_)) {
            self.latest = Some(reading);
        }
    }
}

impl Tracker {
    /// Whether a robot has the board.
    pub fn is_lent(&self) -> bool {
        self.loan.is_some()
    }

    /// Whether the board has keys, and so cannot say where its pieces are.
    pub fn has_keys(&self) -> bool {
        self.sensing == Sensing::Keys
    }

    /// Whether the pieces are known to stand as in the position, with no hand at work on them.
    pub fn is_at_rest(&self) -> bool {
        self.situation() == Situation::InOrder
            && self.phase != Phase::Arranging
            && (self.has_keys() || self.wrong_squares().is_empty() && self.next_move().is_none())
    }

    /// The sensors whose word is not taken.
    pub fn distrusted(&self) -> Bitboard {
        self.health.excused | self.health.drops_out()
    }

    /// How an earlier game left the pieces, until the board has been read.
    pub fn left_as(&self) -> Option<&Board> {
        self.start.left_as.as_ref()
    }

    pub(super) fn lend(&mut self) {
        self.loan.get_or_insert_default();
    }

    pub(super) fn take_back(&mut self, left: Option<Board>, out: &mut Sink) {
        let Some(Loan { latest }) = self.loan.take() else {
            return;
        };
        self.keypad = Keypad::default();
        let made = self.ledger.expected.filter(|&m| {
            let mut after = self.position().clone();
            after.play_unchecked(m);
            left.as_ref() == Some(after.board())
        });
        if let Some(m) = made {
            self.ledger.call(m);
            self.start.called_ms = self.now_ms;
            out(self.now_ms, Event::Move(m));
        }
        match left {
            Some(left) if made.is_some() || self.phase == Phase::Arranging => {
                self.start_from(&left, latest, out);
            }
            // A move that the robot has left half made can be finished by hand.
            _ => {
                self.doubts.is_robots = self.ledger.expected.is_some();
                if let Some(reading) = latest {
                    self.read(reading, out);
                }
            }
        }
    }

    /// Forgets what the hands did before the robot came, but not what was learnt from them.
    fn start_from(&mut self, left: &Board, latest: Option<Reading>, out: &mut Sink) {
        self.start.left_as = None;
        if let Some(reading) = latest.clone().filter(|_| self.sensing == Sensing::Unread) {
            self.read(reading, out);
        }
        let (occupied, pieces) = match latest.map(|reading| self.facing(reading)) {
            Some(Reading::Occupancy(occupied)) => (occupied, None),
            Some(Reading::Pieces(pieces)) => (pieces.occupied(), Some(pieces)),
            _ if self.has_keys() => (self.position().board().occupied(), None),
            _ => (self.debouncer.raw(), self.raw_pieces.take()),
        };
        self.debouncer = self.debouncer.resume(self.now_ms, occupied);
        let seen_working = self.evidence.seen_working;
        self.evidence = Evidence::new(self.now_ms, occupied, pieces.clone());
        self.evidence.seen_working = seen_working;
        self.raw_pieces = pieces;
        self.belief = Belief::new(left, occupied);
        // What the robot has left undone is no sensor's fault.
        self.start.stirred = differences(left, self.position().board());
        if self.phase != Phase::Over && self.sensing != Sensing::Unread {
            self.phase = Phase::Arranging;
            self.check_arrangement();
        }
    }
}
