//! Lends the board to something other than the game, and leads it home again.
//!
//! The game's record and clock are put aside, and a record that is never stored takes their
//! place. So the tracker, the lights and the robot work as they always do.

use alloc::boxed::Box;

use adoube_clock::Hold;
use shakmaty::{Chess, Move, Position};

use super::Game;
use super::acting::Script;
use super::puzzle::Trial;
use crate::{Analysis, Command, Effect, Ending, Interlude, Record, Timekeeper, laws};

/// The game that waits, and what it waits for.
pub(super) struct Aside {
    record: Record,
    timekeeper: Option<Timekeeper>,
    pastime: Pastime,
    /// Hands have set the pieces up for a game from this position.
    set_up_again: Option<Chess>,
}

pub(super) enum Pastime {
    Acting(Script),
    Analysis(Analysis),
    Puzzle(Box<Trial>),
}

impl Game {
    /// What the board is being used for, if not for the game.
    pub fn interlude(&self) -> Option<Interlude> {
        Some(match self.pastime()? {
            Pastime::Acting(_) => Interlude::Acting,
            Pastime::Analysis(_) => Interlude::Analysis,
            Pastime::Puzzle(_) => Interlude::Puzzle,
        })
    }

    /// The record that is to be stored. Outside an interlude it is [`record`](Self::record).
    pub fn kept_record(&self) -> &Record {
        self.aside.as_ref().map_or(&self.record, |it| &it.record)
    }
}

impl Game {
    /// Puts `record` on the board. One interlude can follow another while the same game waits.
    pub(super) fn begin_an_interlude(&mut self, now_ms: u64, mut record: Record, pastime: Pastime) {
        self.advance(now_ms);
        self.with_the_clock(|timekeeper, now_ms| timekeeper.hold(now_ms, Hold::SetUp, true));
        let (kept, timekeeper) = match self.aside.take() {
            Some(aside) => (aside.record, aside.timekeeper),
            None => (self.record.clone(), self.timekeeper.take()),
        };
        (record.rules.by_touch, record.rules.confirm) = (kept.rules.by_touch, kept.rules.confirm);
        self.aside = Some(Aside {
            record: kept,
            timekeeper,
            pastime,
            set_up_again: None,
        });
        self.effects.push_back(Effect::Interlude(self.interlude()));
        self.record = record;
        self.begin(now_ms);
    }

    pub(super) fn return_to_the_game(&mut self, now_ms: u64) {
        if let Some(aside) = self.aside.take() {
            (self.record, self.timekeeper) = (aside.record, aside.timekeeper);
            self.effects.push_back(Effect::Interlude(None));
            self.begin(now_ms);
        }
    }

    /// Has the pieces led to the position after `moves`.
    pub(super) fn jump_to(&mut self, moves: &[Move]) {
        self.record.moves = moves.to_vec();
        (self.record.awaiting_hand, self.record.ending) = (false, None);
        self.positions = self.record.positions().collect();
        self.lead_to_the_position(self.tracker.now_ms());
    }

    /// Pieces that are set up again ask for a new game, but must not cost the one that waits.
    pub(super) fn note_a_set_up(&mut self, start: Chess) {
        match &mut self.aside {
            Some(aside) if !matches!(aside.pastime, Pastime::Acting(_)) => {
                aside.set_up_again = Some(start);
            }
            _ => self.effects.push_back(Effect::SetUpAgain(start)),
        }
    }

    pub(super) fn tend_the_interlude(&mut self) {
        let set_up = self.aside.as_mut().and_then(|it| it.set_up_again.take());
        match set_up {
            Some(start) if start.board() == self.record.start.board() => self.jump_to(&[]),
            Some(_) => self.return_to_the_game(self.tracker.now_ms()),
            None => {
                self.tend_the_analysis();
                self.tend_the_puzzle();
            }
        }
    }

    /// The next move of a side that nobody at the board plays.
    pub(super) fn scripted_move(&self) -> Option<Move> {
        let moves = &self.record.moves;
        let next = match self.pastime()? {
            Pastime::Acting(script) => script.move_after(moves.len()),
            Pastime::Analysis(_) => None,
            Pastime::Puzzle(trial) => trial.move_after(moves),
        };
        next.filter(|&m| self.position().is_legal(m))
    }

    /// Whether hands only carry out what they are told to, for both sides.
    pub(super) fn is_a_showing(&self) -> bool {
        self.is_acting() || self.trial().is_some_and(Trial::is_shown)
    }

    /// How the record's moves end, if they do. A line that is being tried stops only where it must.
    pub(super) fn ending_of_the_record(&self) -> Option<Ending> {
        let automatic = || laws::automatic_ending(&self.positions);
        match self.pastime() {
            None if self.record.is_online() => self.record.ending,
            None => self.record.ending.or_else(automatic),
            Some(Pastime::Acting(script)) => {
                script.ending_after(self.record.moves.len(), automatic)
            }
            Some(_) => automatic().filter(|_| self.position().legal_moves().is_empty()),
        }
    }

    pub(super) fn interlude_commands(&self) -> impl Iterator<Item = Command> + use<> {
        let way = match self.aside {
            Some(_) => Some(Command::Return),
            None => (!self.is_advice_forbidden()).then_some(Command::Analyse),
        };
        let own = self
            .analysis_commands()
            .into_iter()
            .chain(self.puzzle_commands());
        own.chain(way)
    }

    pub(super) fn pastime(&self) -> Option<&Pastime> {
        self.aside.as_ref().map(|aside| &aside.pastime)
    }

    pub(super) fn pastime_mut(&mut self) -> Option<&mut Pastime> {
        self.aside.as_mut().map(|aside| &mut aside.pastime)
    }

    pub(super) fn kept_record_mut(&mut self) -> &mut Record {
        (self.aside.as_mut()).map_or(&mut self.record, |it| &mut it.record)
    }

    pub(super) fn kept_timekeeper(&self) -> Option<&Timekeeper> {
        (self.aside.as_ref()).map_or(self.timekeeper.as_ref(), |it| it.timekeeper.as_ref())
    }
}
