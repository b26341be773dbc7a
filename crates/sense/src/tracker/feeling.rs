//! Follows players who find the pieces by touch.
//!
//! Their hands lift and replace far more pieces than they move, and the likeliest story of so many
//! touches is often a move. So no story is told here. A move is what stands on the board, and stays.

use shakmaty::{Bitboard, Chess, Move, Position};

use super::{Sensing, Sink, Tracker};
use crate::Footprint;

/// A piece that is only being felt rests on another square for less than this.
const STAYS_MS: u64 = 1_500;
/// A question does no harm, and comes sooner.
const ASK_MS: u64 = 800;
/// An expected move need only be seen to land.
const EXPECTED_MS: u64 = 300;
/// A piece that has been up for this long is no longer being felt.
const HELD_MS: u64 = 6_000;
/// After this long, a piece that could have gone onto a sensor known to be dead is asked about.
const BLIND_SQUARE_MS: u64 = 3_000;
/// After this long, so is an expected move that one more broken sensor would hide.
const HIDDEN_MS: u64 = 10_000;
/// A move and its reply can be taken back together.
const PLIES_TAKEN_BACK: usize = 2;

impl Tracker {
    pub(super) fn decide_by_touch(&mut self, out: &mut Sink) {
        let Some((m, guessed)) = self.next_move() else {
            self.doubts.next = None;
            return self.take_back_by_touch(out);
        };
        if self.doubts.next.is_none_or(|(next, _)| next != m) {
            self.doubts.next = Some((m, self.now_ms));
        }
        let is_asked = self.needs_a_yes(m)
            || self.sensing == Sensing::Occupancy && self.ledger.needs_a_promotion_choice(m);
        let wait_ms = match self.ledger.expected {
            _ if is_asked => ASK_MS,
            Some(_) if !m.is_capture() || self.sensing == Sensing::Identity => EXPECTED_MS,
            _ => STAYS_MS,
        };
        let due_ms = self.changed_ms(m) + wait_ms;
        if self.now_ms < due_ms {
            self.review_by(due_ms);
        } else if is_asked {
            self.doubts.asked = Some(m);
        } else if !guessed && !self.debouncer.has_news(self.now_ms) {
            self.choose(m, out);
        }
    }

    /// The move that stands on the board, and whether part of it is guessed.
    pub(super) fn move_by_touch(&self) -> Option<(Move, bool)> {
        let plies = self.ledger.called().len();
        let promotion = self.ledger.promotion_at(plies, self.position().turn());
        let moves = self.moves().filter(|m| {
            self.sensing == Sensing::Identity || m.promotion().is_none_or(|role| role == promotion)
        });
        // Of several victims that were touched, the last was taken.
        moves
            .filter_map(|m| Some((m, self.is_a_guess(m)?)))
            .max_by_key(|&(m, guessed)| (!guessed, self.changed_ms(m)))
    }

    /// Whether any of these wrong squares has been so for longer than feeling takes.
    pub(super) fn outlasts_feeling(&self, wrong: Bitboard) -> bool {
        let rested = self.still_for(wrong & self.evidence.occupied, STAYS_MS);
        (rested | self.still_for(wrong, HELD_MS)).any()
    }

    /// None if `m` does not stand on the board at all.
    fn is_a_guess(&self, m: Move) -> Option<bool> {
        let (footprint, evidence) = (Footprint::of(m), &self.evidence);
        let (squares, excused) = (footprint.squares(), self.health.excused);
        let is_expected = self.ledger.expected == Some(m);
        // Some moves change no reading, such as a king and a rook that change places.
        let was_touched = |square| {
            evidence.seen_working.contains(square)
                && evidence.landed_ms(square) > self.start.called_ms
        };
        let is_begun = (squares & self.wrong_squares()).any()
            || is_expected
                && (footprint.targets() & !excused)
                    .into_iter()
                    .all(was_touched);
        if !is_begun {
            return None;
        }
        let after = played(self.position(), m);
        let unexplained = self.unexplained_by(&after);
        let amiss = unexplained & squares;
        let has_landed = self.sensing == Sensing::Identity
            || footprint.victim != Some(m.to())
            || excused.contains(m.to())
            || evidence.landed_ms(m.to()) >= evidence.lifted_ms(footprint.leg.from);
        let may_guess = |after_ms| !self.doubts.is_robots && self.quiet_ms() >= after_ms;
        if amiss.any() || !has_landed {
            let is_victim_up = (amiss & self.position().them() & !evidence.occupied).any();
            let is_hidden = is_expected && !amiss.more_than_one() && !is_victim_up;
            (is_hidden && may_guess(HIDDEN_MS)).then_some(true)
        } else if !(unexplained.is_empty() || is_expected || self.shows_a_reply(&after)) {
            None
        } else if (footprint.targets() & excused).any() {
            may_guess(BLIND_SQUARE_MS).then_some(true)
        } else {
            Some(false)
        }
    }

    /// Whether someone at the board has answered already. A capture could be a piece in the hand.
    fn shows_a_reply(&self, after: &Chess) -> bool {
        let mut replies = after.legal_moves().into_iter().filter(|m| !m.is_capture());
        !self.ledger.settings.remote[after.turn()]
            && replies.any(|m| self.unexplained_by(&played(after, m)).is_empty())
    }

    /// Withdraws moves whose pieces have gone back, and a rook's move that has become castling.
    fn take_back_by_touch(&mut self, out: &mut Sink) {
        let has_put_down = (self.wrong_squares() & self.evidence.occupied).any();
        if self.doubts.is_denied || !has_put_down || self.quiet_ms() < STAYS_MS {
            return;
        }
        let called = self.ledger.called();
        let stands = |position: &Chess| self.unexplained_by(position).is_empty();
        let plies = (1..=PLIES_TAKEN_BACK.min(called.len())).find(|&plies| {
            let before = self.ledger.position_after(&called[..called.len() - plies]);
            let mut castlings = before.legal_moves().into_iter().filter(|m| m.is_castle());
            stands(&before) || plies == 1 && castlings.any(|m| stands(&played(&before, m)))
        });
        if let Some(plies) = plies {
            (0..plies).for_each(|_| self.undo(out));
            self.forget_rivals();
            self.reconsider();
        }
    }

    fn unexplained_by(&self, position: &Chess) -> Bitboard {
        self.evidence.differences(position.board()) & !self.health.excused
    }

    /// When one of the squares of `m` last changed.
    fn changed_ms(&self, m: Move) -> u64 {
        let squares = Footprint::of(m).squares().into_iter();
        squares.fold(0, |ms, square| ms.max(self.evidence.edge_ms(square)))
    }
}

fn played(position: &Chess, m: Move) -> Chess {
    let mut after = position.clone();
    after.play_unchecked(m);
    after
}
