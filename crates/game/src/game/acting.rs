//! Acts out a game that has been played already.

use alloc::vec::Vec;

use shakmaty::Move;

use super::Game;
use super::interlude::Pastime;
use crate::{Ending, HouseRules, Interlude, Record};

/// The moves to act out, and how they end.
pub(super) struct Script {
    moves: Vec<Move>,
    ending: Option<Ending>,
}

impl Script {
    pub fn move_after(&self, plies: usize) -> Option<Move> {
        self.moves.get(plies).copied()
    }

    /// No draw ends the game early, since its players may not have noticed one.
    pub fn ending_after(
        &self,
        plies: usize,
        automatic: impl FnOnce() -> Option<Ending>,
    ) -> Option<Ending> {
        (plies >= self.moves.len()).then(|| self.ending.or_else(automatic))?
    }
}

impl Game {
    /// Begins an interlude that shows `record`.
    ///
    /// Each move is announced as an engine's would be, for the robot or a hand to carry out.
    pub fn act_out(&mut self, now_ms: u64, record: &Record) {
        let script = Script {
            moves: record.moves.clone(),
            ending: record.ending,
        };
        let unplayed = Record::new(record.start.clone(), record.seats, HouseRules::default());
        self.begin_an_interlude(now_ms, unplayed, Pastime::Acting(script));
    }

    /// Whether a game is being acted out.
    pub fn is_acting(&self) -> bool {
        self.interlude() == Some(Interlude::Acting)
    }
}
