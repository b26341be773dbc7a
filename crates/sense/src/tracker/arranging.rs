//! Knows when the pieces stand right for play, and when they have been upset.

use shakmaty::{Bitboard, CastlingMode, Chess, Move, Position};

use super::{Phase, Sensing, Sink, Situation, Tracker};
use crate::beam::Beam;
use crate::gestures::HOME_RANKS;
use crate::health::{beyond_a_dead_wire, describe};
use crate::keypad::Keypad;
use crate::ledger::Ledger;
use crate::repair::Belief;
use crate::{Event, Footprint};

/// Two hands and a knock disturb at most this many squares. More is an upset.
const MOST_DISTURBED: usize = 6;
/// A game can start with this many sensors broken, besides one wire.
const MOST_BROKEN_AT_THE_START: usize = 2;
/// The player's word excuses this many sensors, besides one wire.
const MOST_VOUCHED_FOR: usize = 4;

/// What is known of how this game began.
pub(super) struct Start {
    /// The position that setting the pieces up again is taken to mean.
    pub usual: Chess,
    /// Squares that have changed since the pieces were asked for.
    pub stirred: Bitboard,
    /// Whether pieces on their home ranks would mean a new game, and not this one's set-up.
    pub may_start_again: bool,
    /// When the last move was called, or the game began.
    pub called_ms: u64,
    has_moves: bool,
}

impl Start {
    pub fn new(now_ms: u64, start: &Chess) -> Self {
        let is_chess960 = start.castles().mode() == CastlingMode::Chess960
            && start.board().occupied() == HOME_RANKS;
        Self {
            usual: if is_chess960 {
                start.clone()
            } else {
                Chess::default()
            },
            stirred: Bitboard::EMPTY,
            may_start_again: false,
            called_ms: now_ms,
            has_moves: false,
        }
    }
}

impl Tracker {
    pub(super) fn begin(&mut self, start: Chess) {
        self.start = Start::new(self.now_ms, &start);
        self.ledger = Ledger::new(start, self.ledger.settings);
        self.keypad = Keypad::default();
        self.phase = Phase::Arranging;
        if self.sensing == Sensing::Keys {
            self.check_arrangement();
        }
    }

    pub(super) fn add_played(&mut self, m: Move) {
        self.ledger.call(m);
        self.start.has_moves = true;
        if self.sensing != Sensing::Keys {
            self.phase = Phase::Arranging;
        }
    }

    /// Starts following moves once the pieces stand right, or nearly.
    pub(super) fn check_arrangement(&mut self) {
        if self.sensing == Sensing::Keys {
            return self.follow(Phase::Following);
        }
        let occupied = self.evidence.occupied;
        self.start.may_start_again |= self.start.has_moves && (occupied ^ HOME_RANKS).count() >= 4;
        let board = self.ledger.position().board();
        match (self.phase, self.repair()) {
            (Phase::Following, _) if self.wrong_squares().is_empty() => {
                self.belief = Belief::new(board, occupied)
            }
            (Phase::Arranging, None) => self.follow(Phase::Following),
            (Phase::Probation, None) => {
                self.phase = Phase::Following;
                self.start.may_start_again = true;
            }
            (Phase::Arranging, Some(repair)) => {
                let wrong = repair.missing | repair.extra;
                let singles = beyond_a_dead_wire(wrong, occupied);
                // A missing piece and an extra one are a piece on the wrong square.
                let could_be_broken = (repair.missing.is_empty() || repair.extra.is_empty())
                    && (repair.extra & board.occupied()).is_empty()
                    && (wrong & self.start.stirred).is_empty()
                    && singles.count() <= MOST_BROKEN_AT_THE_START;
                if could_be_broken || self.shows_the_expected_move() {
                    self.follow(Phase::Probation);
                }
            }
            _ => {}
        }
    }

    /// Stops following moves when too much is wrong for any hand to be making one.
    pub(super) fn check_for_upset(&mut self) {
        let leader = self.beam.leader();
        let disturbed =
            (leader.disagreements(&self.evidence) | leader.distrusted) & !self.health.excused;
        if disturbed.count() > MOST_DISTURBED
            && beyond_a_dead_wire(disturbed, self.evidence.occupied).count() > MOST_DISTURBED
        {
            self.phase = Phase::Arranging;
            self.health.forget_dropouts();
        }
    }

    /// Whether the player's word could settle what is wrong.
    pub fn can_vouch(&self) -> bool {
        let singles = beyond_a_dead_wire(self.wrong_squares(), self.evidence.occupied);
        matches!(
            self.situation(),
            Situation::Arranging(_) | Situation::Mistake(_)
        ) && self.sensing != Sensing::Keys
            && singles.count() <= MOST_VOUCHED_FOR
    }

    pub(super) fn vouch(&mut self, out: &mut Sink) {
        if !self.can_vouch() {
            return;
        }
        self.health.excused |= self.wrong_squares();
        self.name_broken(self.health.excused, out);
        self.belief = Belief::new(self.ledger.position().board(), self.evidence.occupied);
        self.follow(Phase::Following);
    }

    pub(super) fn name_broken(&mut self, squares: Bitboard, out: &mut Sink) {
        let named = self.health.broken;
        self.health.broken |= squares;
        self.health.excused |= squares;
        for fault in describe(self.health.broken, self.evidence.occupied) {
            if !fault.squares().is_subset(named) {
                out(self.now_ms, Event::Fault(fault));
            }
        }
    }

    fn follow(&mut self, phase: Phase) {
        self.phase = phase;
        self.start.may_start_again |= phase == Phase::Following;
        self.beam = Beam::new(&self.ledger, self.health.excused);
        self.doubts = Default::default();
        self.forked_ms = 0;
    }

    /// Whether the opponent's move was carried out while nobody was watching.
    fn shows_the_expected_move(&self) -> bool {
        self.ledger.expected.is_some_and(|m| {
            let footprint = Footprint::of(m);
            let after =
                self.position().board().occupied() & !footprint.squares() | footprint.targets();
            ((after ^ self.evidence.occupied) & !self.health.excused).is_empty()
        })
    }
}
