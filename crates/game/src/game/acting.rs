//! Acts out a game that has been played already.

use alloc::vec::Vec;

use shakmaty::{Move, Position};

use super::Game;
use crate::{Ending, HouseRules, Record};

/// The moves to act out, and how they end.
pub(super) struct Script {
    moves: Vec<Move>,
    ending: Option<Ending>,
}

impl Script {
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
    /// Replaces the game with a showing of `record`, until the next [`start`](Self::start).
    ///
    /// Each move is announced as an engine's would be, for the robot or a hand to carry out.
    /// Nothing is to be stored, so no [`Effect::Changed`](crate::Effect::Changed) comes.
    pub fn act_out(&mut self, now_ms: u64, record: &Record) {
        let script = Script {
            moves: record.moves.clone(),
            ending: record.ending,
        };
        let unplayed = Record::new(record.start.clone(), record.seats, HouseRules::default());
        self.begin(now_ms, unplayed, Some(script));
    }

    /// Whether the game is only being acted out.
    pub fn is_acting(&self) -> bool {
        self.script.is_some()
    }

    pub(super) fn next_in_the_script(&self) -> Option<Move> {
        let next = self.script.as_ref()?.moves.get(self.record.moves.len());
        next.copied().filter(|&m| self.position().is_legal(m))
    }
}
