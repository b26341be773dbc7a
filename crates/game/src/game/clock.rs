//! The clock's side of the game: who is charged, and when a flag falls.

use alloc::string::String;

use adoube_clock::{Hold, RestoreError};
use adoube_sense::Input;
use shakmaty::{Color, Position};

use super::Game;
use crate::{ClockFace, Command, Correction, Ending, NotNow, Note, Press, Timekeeper, laws};

/// The longest that a flag waits for the call of a move that may have landed in time.
const LATEST_CALL_MS: u64 = 10_000;

impl Game {
    /// What the clock showed at the last [`advance`](Self::advance), in a timed game. In an
    /// interlude it is the waiting game's. An engine budgets by its side's dial.
    pub fn clock(&self) -> Option<ClockFace> {
        let own = self.kept_timekeeper();
        (own.map(|it| it.face(self.tracker.now_ms()))).or_else(|| self.server_face())
    }

    /// The running time as a line of text. The record has only the times after each move.
    pub fn saved_clock(&self) -> Option<String> {
        Some(self.kept_timekeeper()?.save(self.tracker.now_ms()))
    }

    /// Gives a game that has just been resumed its running time. Without that, or with the time
    /// of another move, the turn begins afresh.
    pub fn restore_clock(&mut self, saved: &str) -> Result<(), RestoreError> {
        if let Some(timekeeper) = &mut self.timekeeper {
            timekeeper.restore(self.tracker.now_ms(), saved)?;
        }
        self.keep_up();
        Ok(())
    }

    /// An arbiter corrects one side of the clock. Time given after a flag revives the game.
    pub fn correct_clock(
        &mut self,
        now_ms: u64,
        side: Color,
        correction: Correction,
    ) -> Result<(), NotNow> {
        self.advance(now_ms);
        let now_ms = self.tracker.now_ms();
        let may_correct = self.record.ending.is_none_or(Ending::is_on_time);
        let timekeeper = self.timekeeper.as_mut().filter(|_| may_correct);
        let timekeeper = timekeeper.ok_or(NotNow)?;
        timekeeper.correct(now_ms, side, correction);
        self.review_the_flag();
        self.announce_a_change();
        self.keep_up();
        Ok(())
    }
}

impl Game {
    /// Sets the clock for a record that has just been started, or resumed.
    pub(super) fn set_the_clock(&mut self, now_ms: u64) {
        let plies = self.record.moves.len();
        let own = (self.record.timing.clone()).filter(|_| !self.record.is_online());
        self.timekeeper = own.map(|mut timing| {
            timing.times.truncate(plies);
            let is_automatic = timing.press == Press::Automatic;
            let mut timekeeper = Timekeeper::new(timing, self.record.start.turn());
            if is_automatic {
                timekeeper.complete(now_ms, plies);
            }
            timekeeper.hold(now_ms, Hold::Unstarted, timekeeper.plies() == 0);
            timekeeper
        });
    }

    /// Has `change` done to the clock, if there is one, at the present time.
    pub(super) fn with_the_clock(&mut self, change: impl FnOnce(&mut Timekeeper, u64)) {
        if let Some(timekeeper) = &mut self.timekeeper {
            change(timekeeper, self.tracker.now_ms());
        }
    }

    /// Stops the clock of whoever made the record's last move.
    pub(super) fn complete_the_move(&mut self, at_ms: u64) {
        let (plies, is_over) = (self.record.moves.len(), self.record.ending.is_some());
        if let Some(timekeeper) = &mut self.timekeeper {
            timekeeper.complete(at_ms, plies);
            timekeeper.hold(at_ms, Hold::Over, is_over);
            self.announce_a_change();
        }
    }

    /// Ends the game if a flag had fallen by `as_of_ms`, and says whether one had.
    pub(super) fn call_the_flag(&mut self, as_of_ms: u64) -> bool {
        let fallen = self.timekeeper.as_ref().and_then(|it| it.flag(as_of_ms));
        if let Some((loser, _)) = fallen {
            self.end(laws::flag_fall(self.position(), loser));
            self.hold_the_clock();
        }
        fallen.is_some()
    }

    /// Calls a flag that has fallen, unless a move that landed in time may still be called.
    pub(super) fn watch_the_flag(&mut self) {
        let now_ms = self.tracker.now_ms();
        let is_due = self.fallen_ms().is_some_and(|fallen_ms| {
            now_ms >= fallen_ms + LATEST_CALL_MS || !self.tracker.may_have_landed_before(fallen_ms)
        });
        if is_due {
            self.call_the_flag(now_ms);
        }
    }

    /// Holds the clock while the player to move cannot play.
    pub(super) fn hold_the_clock(&mut self) {
        if self.timekeeper.is_none() {
            return;
        }
        let is_unready =
            self.is_arranging() || self.is_held() || self.tracker.awaits_promotion_choice();
        let is_unheard = !self.connection.is_up();
        let holds = [
            (Hold::SetUp, is_unready),
            (Hold::Robot, self.is_robot_at_work()),
            (Hold::Carrying, self.record.awaiting_hand),
            (Hold::Advice, self.waits_for_the_coach()),
            (Hold::Link, is_unheard),
            (Hold::Over, self.record.ending.is_some()),
        ];
        for (hold, is_on) in holds {
            self.with_the_clock(|timekeeper, now_ms| timekeeper.hold(now_ms, hold, is_on));
        }
    }

    /// A silence is noticed only once it has lasted, and a flag may have fallen meanwhile.
    pub(super) fn excuse_the_silence(&mut self, since_ms: u64) {
        let had_fallen = self.is_flag_down();
        self.with_the_clock(|timekeeper, _| timekeeper.hold(since_ms, Hold::Link, true));
        if had_fallen {
            self.review_the_flag();
        }
    }

    pub(super) fn clock_deadline_ms(&self) -> Option<u64> {
        let next_ms = self.timekeeper.as_ref()?.deadline_ms(self.tracker.now_ms());
        next_ms.or(self.fallen_ms().map(|ms| ms + LATEST_CALL_MS))
    }

    /// The side that has moved, and has yet to press.
    pub(super) fn owes_a_press(&self) -> Option<Color> {
        let timekeeper = self.live_timekeeper()?;
        (timekeeper.plies() < self.record.moves.len()).then(|| timekeeper.turn())
    }

    pub(super) fn is_paused(&self) -> bool {
        self.live_face().is_some_and(|face| face.is_paused)
    }

    /// The person to move, if their time is low.
    pub(super) fn short_of_time(&self) -> Option<Color> {
        let (side, face) = match self.live_timekeeper() {
            Some(timekeeper) => (timekeeper.turn(), self.live_face()?),
            None => self.server_face().and_then(|it| Some((it.running?, it)))?,
        };
        (self.is_person(side) && face.is_started && face.dials[side].is_low).then_some(side)
    }

    pub(super) fn clock_note(&self) -> Option<Note> {
        let paused = self.is_paused().then_some(Note::Paused);
        paused.or(self.short_of_time().map(Note::LowTime))
    }

    pub(super) fn clock_commands(&self) -> impl Iterator<Item = Command> + use<> {
        let switch = self
            .live_face()
            .map(|face| match face.is_paused || !face.is_started {
                true => Command::Resume,
                false => Command::Pause,
            });
        let press = self
            .owes_a_press()
            .or(self.may_press_for_an_uncalled_move());
        press.map(Command::Press).into_iter().chain(switch)
    }

    /// Completes `side`'s move, and any that were made while its clock was left running.
    pub(super) fn press(&mut self, side: Color) {
        let now_ms = self.tracker.now_ms();
        if self.owes_a_press().is_none() {
            self.tell(now_ms, Input::Confirm);
        }
        if self.owes_a_press().is_some() && !self.call_the_flag(now_ms) {
            let is_answered = self.position().turn() == side;
            let plies = self.record.moves.len() - usize::from(is_answered);
            self.with_the_clock(|timekeeper, now_ms| {
                timekeeper.go_on(now_ms);
                timekeeper.complete(now_ms, plies);
            });
        }
    }

    /// A hand is quicker than a call, and its press says that the move is finished.
    fn may_press_for_an_uncalled_move(&self) -> Option<Color> {
        let timekeeper = self.live_timekeeper()?;
        let is_manual = timekeeper.timing().press == Press::Manual;
        let has_moved = || !self.record.awaiting_hand && self.tracker.unconfirmed().is_some();
        (is_manual && has_moved()).then(|| timekeeper.turn())
    }

    /// Lets a game go on that was lost on time, if the time is there after all.
    fn review_the_flag(&mut self) {
        if self.record.ending.is_some_and(Ending::is_on_time) && !self.is_flag_down() {
            self.record.ending = None;
            self.lead_to_the_position(self.tracker.now_ms());
        }
    }

    fn is_flag_down(&self) -> bool {
        let now_ms = self.tracker.now_ms();
        (self.timekeeper.as_ref()).is_some_and(|it| it.flag(now_ms).is_some())
    }

    /// When a flag fell that has yet to be called.
    fn fallen_ms(&self) -> Option<u64> {
        let (_, fallen_ms) = self.live_timekeeper()?.flag(self.tracker.now_ms())?;
        Some(fallen_ms)
    }

    /// The clock of a game that is on the board, and not over.
    fn live_timekeeper(&self) -> Option<&Timekeeper> {
        (self.timekeeper.as_ref()).filter(|_| self.record.ending.is_none())
    }

    fn live_face(&self) -> Option<ClockFace> {
        Some(self.live_timekeeper()?.face(self.tracker.now_ms()))
    }
}
