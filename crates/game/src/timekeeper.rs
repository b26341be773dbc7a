//! Keeps a clock in step with moves that are called late, revised or taken back.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use adoube_clock::{Clock, Hold, RestoreError, Times};
use adoube_sense::Event;
use shakmaty::{ByColor, Color};

use crate::timing::{colour, player};
use crate::{ClockFace, Correction, Press, Timing};

/// A move that is withdrawn this soon was never finished, and its player has been thinking on.
const SECOND_THOUGHTS_MS: u64 = 5_000;

/// The clock of a game of chess. A [`Game`](crate::Game) has one, and a replay can use one alone.
#[derive(Clone, Debug)]
pub struct Timekeeper {
    timing: Timing,
    clock: Clock,
    /// The times at the start of each completed turn.
    beginnings: Vec<Times>,
    /// When the last move was completed, unless one has been withdrawn since.
    completed_ms: Option<u64>,
    withdrawal: Option<Withdrawal>,
    paused_ms: u64,
}

/// Only the next move tells a takeback from a wrong call: its piece was down already.
#[derive(Clone, Copy, Debug)]
struct Withdrawal {
    at_ms: u64,
    beginning: Times,
    completed_ms: Option<u64>,
}

impl Timekeeper {
    /// A clock that stands at the last of `timing`'s times, in a game that `first` began.
    ///
    /// # Panics
    ///
    /// If the control is one that [`Timing::new`] refuses.
    pub fn new(timing: Timing, first: Color) -> Self {
        let clock = Clock::new(timing.control.clone(), 2, player(first))
            .expect("a game's time control is for two players");
        let mut beginnings = [&[clock.times()], timing.times.as_slice()].concat();
        let present = beginnings.pop().unwrap_or(clock.times());
        Self {
            timing,
            clock: clock.resumed(present),
            beginnings,
            completed_ms: None,
            withdrawal: None,
            paused_ms: 0,
        }
    }

    /// Starts the clock. Without this, the first move does as it lands.
    pub fn start(&mut self, at_ms: u64) {
        self.clock.start(at_ms);
    }

    /// Takes what a tracker concluded at `at_ms`, in a game that goes on past a flag.
    /// Gives the side whose flag had fallen when its move landed.
    pub fn follow(&mut self, at_ms: u64, event: &Event) -> Option<Color> {
        let plies = self.plies();
        match *event {
            Event::Move(_, landed_ms) => {
                self.land(landed_ms);
                let fallen = self.flag(landed_ms);
                self.complete(landed_ms, plies + 1);
                return fallen.map(|(loser, _)| loser);
            }
            Event::Undo => self.withdraw(at_ms, plies.saturating_sub(1)),
            _ => {}
        }
        None
    }

    /// The control, and the times after each move so far.
    pub fn timing(&self) -> &Timing {
        &self.timing
    }

    /// What the clock shows.
    pub fn face(&self, now_ms: u64) -> ClockFace {
        ClockFace {
            dials: ByColor::new_with(|side| self.clock.dial(now_ms, player(side))),
            running: self.clock.is_running().then(|| self.turn()),
            is_paused: self.clock.is_held(Hold::Pause),
            is_started: !self.clock.is_held(Hold::Unstarted),
        }
    }
}

impl Timekeeper {
    /// How many moves have been completed.
    pub(crate) fn plies(&self) -> usize {
        self.timing.times.len()
    }

    /// Whose clock runs when any does.
    pub(crate) fn turn(&self) -> Color {
        colour(self.clock.turn())
    }

    /// Whose flag had fallen by `as_of_ms`, and when.
    pub(crate) fn flag(&self, as_of_ms: u64) -> Option<(Color, u64)> {
        let flag = self.clock.flag(as_of_ms)?;
        Some((colour(flag.player), flag.at_ms))
    }

    pub(crate) fn deadline_ms(&self, now_ms: u64) -> Option<u64> {
        self.clock.deadline_ms(now_ms)
    }

    pub(crate) fn hold(&mut self, at_ms: u64, hold: Hold, is_on: bool) {
        match is_on {
            true => self.clock.hold(at_ms, hold),
            false => self.clock.release(at_ms, hold),
        }
    }

    pub(crate) fn pause(&mut self, at_ms: u64) {
        self.paused_ms = at_ms;
        self.clock.hold(at_ms, Hold::Pause);
    }

    pub(crate) fn resume(&mut self, at_ms: u64) {
        self.clock.start(at_ms);
        self.clock.release(at_ms, Hold::Pause);
    }

    /// A piece has touched down. Gives when its move was completed, unless that takes a press.
    pub(crate) fn land(&mut self, landed_ms: u64) -> Option<u64> {
        let revised = self.withdrawal.take().filter(|it| landed_ms < it.at_ms);
        if let Some(withdrawal) = revised {
            self.clock.revise(withdrawal.beginning);
        }
        match self.timing.press {
            Press::Automatic => {
                self.go_on(landed_ms);
                Some(landed_ms)
            }
            Press::Manual => revised?.completed_ms.filter(|&ms| ms >= landed_ms),
        }
    }

    /// Completes moves until there are `plies`. Any but the first take no time.
    pub(crate) fn complete(&mut self, at_ms: u64, plies: usize) {
        while self.plies() < plies {
            self.beginnings.push(self.clock.times());
            self.clock.press_regardless(at_ms);
            self.timing.times.push(self.clock.times());
            (self.completed_ms, self.withdrawal) = (Some(at_ms), None);
        }
    }

    /// Withdraws moves until there are `plies`.
    pub(crate) fn withdraw(&mut self, at_ms: u64, plies: usize) {
        let Some(&beginning) = self.beginnings.get(plies) else {
            return;
        };
        self.beginnings.truncate(plies);
        self.timing.times.truncate(plies);
        let completed_ms = self.completed_ms.take();
        match completed_ms.is_some_and(|ms| at_ms <= ms + SECOND_THOUGHTS_MS) {
            true => self.clock.revise(beginning),
            false => self.clock.take_back(at_ms, beginning),
        }
        self.withdrawal = Some(Withdrawal {
            at_ms,
            beginning,
            completed_ms,
        });
    }

    /// Gives back what has been used of this turn.
    pub(crate) fn restart_turn(&mut self, at_ms: u64) {
        self.withdrawal = None;
        self.clock.take_back(at_ms, self.clock.times());
    }

    /// Play at `at_ms` starts the clock, and ends a pause that had begun by then.
    pub(crate) fn go_on(&mut self, at_ms: u64) {
        self.clock.start(at_ms);
        if at_ms >= self.paused_ms {
            self.resume(at_ms);
        }
    }

    pub(crate) fn correct(&mut self, at_ms: u64, side: Color, correction: Correction) {
        match correction {
            Correction::Add(ms) => self.clock.add_time(at_ms, player(side), ms),
            Correction::Set(ms) => self.clock.set_time(at_ms, player(side), ms),
            Correction::Moves(moves) => self.clock.set_moves(player(side), moves),
        }
    }

    /// The clock's own line, then whether it has started, then the moves that it has seen.
    pub(crate) fn save(&self, now_ms: u64) -> String {
        let is_started = self.face(now_ms).is_started;
        format!("{}|{is_started}|{}", self.clock.save(now_ms), self.plies())
    }

    /// Text from another game, or from another move of this one, changes nothing.
    pub(crate) fn restore(&mut self, now_ms: u64, text: &str) -> Result<(), RestoreError> {
        let mut fields = text.trim().split('|');
        let clock = Clock::restore(fields.next().unwrap_or_default())?;
        let is_started = fields.next().and_then(|text| text.parse::<bool>().ok());
        let plies = fields.next().and_then(|text| text.parse::<usize>().ok());
        let (is_started, plies) = is_started.zip(plies).ok_or(RestoreError::Damaged("end"))?;
        let identity = |clock: &Clock| (clock.control().clone(), clock.players(), clock.turn());
        if plies == self.plies() && identity(&clock) == identity(&self.clock) {
            self.clock = clock;
            self.hold(now_ms, Hold::Unstarted, !is_started);
        }
        Ok(())
    }
}
