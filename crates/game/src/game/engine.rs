//! Asks the engine, and takes its answers.

use shakmaty::{Move, Position};

use super::Game;
use crate::{Advice, Effect, Ending, Purpose, Seat, Ticket, laws};

/// The engine accepts a draw when it stands this badly, in centipawns.
const LOSING_SCORE: i32 = -100;
/// It also does when it stands no better than this, once this many plies have been played.
const LEVEL_SCORE: i32 = 20;
const LONG_GAME_PLIES: usize = 60;

impl Game {
    /// Takes the result of a search, with its score in centipawns for the side to move.
    /// One that is no longer wanted is ignored, so a revised move never draws two answers.
    pub fn answer(&mut self, now_ms: u64, ticket: Ticket, best: Move, score: i32) {
        self.advance(now_ms);
        let Some((_, purpose)) = self.search.take_if(|(wanted, _)| *wanted == ticket) else {
            return;
        };
        match (purpose, laws::claimable_draw(&self.positions)) {
            _ if !self.position().is_legal(best) => self.take_advice(purpose, Advice::Nothing),
            (Purpose::Hint, _) => self.take_hint(best),
            (Purpose::Play(_), Some(draw)) if score < 0 => self.end(Ending::Draw(draw)),
            (Purpose::Play(_), _) => {
                self.engine_score = Some(score);
                self.announce(best);
            }
            _ => self.take_advice(purpose, Advice::Nothing),
        }
        self.keep_up();
    }

    /// Whether somebody is waiting for the engine to choose a move.
    pub fn is_thinking(&self) -> bool {
        matches!(self.search, Some((_, Purpose::Play(_) | Purpose::Hint)))
    }

    /// Gets the next move of a side that is not at the board, once the board is ready for it.
    pub(super) fn play_if_due(&mut self) {
        let turn = self.position().turn();
        let is_due = !self.is_person(turn)
            && !self.is_thinking()
            && self.record.ending.is_none()
            && !self.record.awaiting_hand
            && !self.is_held()
            && !self.waits_for_the_coach()
            && !self.is_paused()
            && self.owes_a_press().is_none();
        if !is_due || self.is_arranging() {
            return;
        }
        match (self.interlude(), self.record.seats[turn]) {
            (Some(_), _) if let Some(m) = self.scripted_move() => self.announce(m),
            (None, Seat::Engine { level }) => {
                // It could not begin to think when the piece landed.
                self.with_the_clock(|timekeeper, now_ms| {
                    timekeeper.start(now_ms);
                    timekeeper.restart_turn(now_ms);
                });
                self.think(Purpose::Play(level));
            }
            _ => {}
        }
    }

    /// Adds a move that has yet to be carried out.
    pub(super) fn announce(&mut self, m: Move) {
        self.record.awaiting_hand = true;
        self.push(m);
        self.complete_the_move(self.tracker.now_ms());
        self.submit_the_move();
        self.expect_the_awaited_move();
    }

    pub(super) fn think(&mut self, purpose: Purpose) {
        self.tickets += 1;
        self.search = Some((Ticket(self.tickets), purpose));
        self.effects
            .push_back(Effect::Think(Ticket(self.tickets), purpose));
    }

    pub(super) fn stop_thinking(&mut self) {
        if self.search.take().is_some() {
            self.effects.push_back(Effect::StopThinking);
        }
    }

    pub(super) fn engine_accepts_a_draw(&self) -> bool {
        let is_long = self.record.moves.len() >= LONG_GAME_PLIES;
        self.engine_score
            .is_some_and(|score| score <= if is_long { LEVEL_SCORE } else { LOSING_SCORE })
    }
}
