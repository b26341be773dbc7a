//! The game, and how it keeps step with the board.

mod acting;
mod board;
mod commands;
mod engine;
mod lights;
mod prompt;
mod robot;

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use adoube_sense::{Event, Input, Settings, Tracker};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, Color, Move, Position};

use self::acting::Script;
use self::board::Connection;
use self::robot::{Cue, Robot};
use crate::{Effect, Ending, Purpose, Record, Seat, Ticket, laws};

/// For this long after a move ends the game it can still be revised by hand. After that, pieces
/// that are being cleared away must not rewrite it.
const LAST_MOVE_OPEN_MS: u64 = 4_000;
/// The same for a promotion, whose piece may not have been chosen yet.
const LAST_PROMOTION_OPEN_MS: u64 = 15_000;

/// One board and the game on it.
///
/// After each call that changes it, drain [`poll_effect`](Self::poll_effect), and call
/// [`advance`](Self::advance) when [`deadline_ms`](Self::deadline_ms) comes.
pub struct Game {
    record: Record,
    /// The start, and the position after each move of the record.
    positions: Vec<Chess>,
    tracker: Tracker,
    /// The input that tells a fresh tracker what the board is like now.
    board: Option<Input>,
    connection: Connection,
    /// The ready switch is on, or there is none.
    is_ready: bool,
    effects: VecDeque<Effect>,
    tickets: u64,
    search: Option<(Ticket, Purpose)>,
    /// How the engine last rated its own position, in centipawns.
    engine_score: Option<i32>,
    hint: Option<Move>,
    offer: Offer,
    closing: Closing,
    robot: Option<Robot>,
    cue: Cue,
    /// The game that is being acted out.
    script: Option<Script>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Offer {
    None,
    From(Color),
    Declined,
}

/// Whether hands can still change the record.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Closing {
    Open,
    /// Until this time.
    DueAt(u64),
    /// No longer, but the tracker has yet to be told.
    Due,
    Closed,
}

impl Game {
    /// Starts `record`, or carries on with it. `turned` is what [`Tracker::is_turned`] last said.
    pub fn new(now_ms: u64, record: Record, turned: bool) -> Self {
        let mut game = Self {
            tracker: Tracker::new(now_ms, record.start.clone(), Settings::default()),
            positions: Vec::new(),
            record: record.clone(),
            board: None,
            connection: Connection::Awaited,
            is_ready: true,
            effects: VecDeque::new(),
            tickets: 0,
            search: None,
            engine_score: None,
            hint: None,
            offer: Offer::None,
            closing: Closing::Open,
            robot: None,
            cue: Cue::Jump,
            script: None,
        };
        if turned {
            game.tell(now_ms, Input::Turn);
            game.effects.clear();
        }
        game.start(now_ms, record);
        game
    }

    /// Replaces the game with `record`. The trace effects that follow make a trace of their own.
    /// If the board has not answered yet, its pieces are expected as the old game left them.
    pub fn start(&mut self, now_ms: u64, record: Record) {
        self.begin(now_ms, record, None);
    }

    fn begin(&mut self, now_ms: u64, record: Record, script: Option<Script>) {
        let now_ms = now_ms.max(self.tracker.now_ms());
        // What the old game concludes at the last moment must not reach the new one.
        self.tracker.advance(now_ms, &mut |_, _| {});
        self.positions = record.positions().collect();
        (self.record, self.script) = (record, script);
        self.engine_score = None;
        if self.tracker.is_turned() {
            self.effects.push_back(Effect::Trace(now_ms, Input::Turn));
        }
        if self.tracker.is_lent() {
            self.effects.push_back(Effect::Trace(now_ms, Input::Robot));
        }
        self.lead_to_the_position(now_ms);
        self.effects
            .extend(self.board.clone().map(|board| Effect::Trace(now_ms, board)));
    }

    /// Lets time pass.
    pub fn advance(&mut self, now_ms: u64) {
        let mut events = Vec::new();
        self.tracker
            .advance(now_ms, &mut |_, event| events.push(event));
        self.follow(events);
        self.keep_up();
    }

    /// When time alone could next change something.
    pub fn deadline_ms(&self) -> Option<u64> {
        let closing_ms = match self.closing {
            Closing::DueAt(ms) => Some(ms),
            _ => None,
        };
        self.tracker
            .deadline_ms()
            .into_iter()
            .chain(closing_ms)
            .min()
    }

    /// The oldest effect not yet carried out.
    pub fn poll_effect(&mut self) -> Option<Effect> {
        self.effects.pop_front()
    }

    /// The game so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The position after the record's last move, carried out or not.
    pub fn position(&self) -> &Chess {
        self.positions.last().unwrap_or(&self.record.start)
    }

    /// What follows the board. Its position lags while a move awaits a hand.
    pub fn tracker(&self) -> &Tracker {
        &self.tracker
    }

    /// The side that the only person plays, if there is just one.
    pub fn lone_person(&self) -> Option<Color> {
        Color::ALL
            .into_iter()
            .find(|&colour| self.is_person(colour) && !self.is_person(!colour))
    }

    fn is_person(&self, colour: Color) -> bool {
        self.record.seats[colour] == Seat::Person && !self.is_acting()
    }

    /// The engine's move that a hand has yet to make.
    fn awaited(&self) -> Option<Move> {
        self.record
            .moves
            .last()
            .copied()
            .filter(|_| self.record.awaiting_hand)
    }

    /// How the game ended, once the board shows it too.
    fn ending(&self) -> Option<Ending> {
        self.record.ending.filter(|_| !self.record.awaiting_hand)
    }

    fn uci(&self, m: Move) -> UciMove {
        m.to_uci(self.record.start.castles().mode())
    }

    fn tell(&mut self, at_ms: u64, input: Input) {
        let mut events = Vec::new();
        self.tracker
            .advance(at_ms, &mut |_, event| events.push(event));
        self.follow(core::mem::take(&mut events));
        let at_ms = self.tracker.now_ms();
        // A move can be stale by now. The tracker then ignores it, and so does the trace.
        if self
            .tracker
            .handle(at_ms, input.clone(), &mut |_, event| events.push(event))
            .is_ok()
        {
            self.effects.push_back(Effect::Trace(at_ms, input));
        }
        self.follow(events);
    }

    /// Has the tracker start afresh from the record, and so lead the pieces there.
    fn lead_to_the_position(&mut self, now_ms: u64) {
        self.closing = Closing::Open;
        self.cue = Cue::Jump;
        self.call_the_robot(now_ms);
        self.tell(now_ms, Input::Settings(self.settings()));
        self.tell(now_ms, Input::Begin(self.record.start.clone()));
        for index in 0..self.record.moves.len() - usize::from(self.awaited().is_some()) {
            self.tell(now_ms, Input::Played(self.uci(self.record.moves[index])));
        }
        self.offer = Offer::None;
        self.record_changed();
        self.expect_the_awaited_move();
        self.keep_up();
    }

    fn follow(&mut self, events: Vec<Event>) {
        let was_undone = events.contains(&Event::Undo);
        for event in events {
            match event {
                Event::SetUpAgain(start) => {
                    // What the tracker concludes from here on belongs to the next game.
                    self.closing = Closing::Closed;
                    self.effects.push_back(Effect::SetUpAgain(start));
                }
                _ if matches!(self.closing, Closing::Due | Closing::Closed) => {}
                Event::Move(m) => self.moved(m),
                Event::Undo => self.undone(),
                Event::Result(outcome) => self.end(self.ending().unwrap_or(Ending::Shown(outcome))),

                // These are read from the tracker when they are shown.
                Event::Fault(_) | Event::Turned => {}
            }
        }
        if was_undone {
            self.expect_the_awaited_move();
        }
    }

    fn moved(&mut self, m: Move) {
        self.cue = Cue::Move;
        if self.connection == Connection::Back {
            self.connection = Connection::Up;
        }
        if self.awaited() == Some(m) {
            self.record.awaiting_hand = false;
            self.announce_a_change();
        } else if self.ending().is_none() {
            self.withdraw_the_awaited_move();
            self.push(m);
        } else {
            // The players have gone on past a draw that they did not notice.
            self.closing = Closing::Due;
        }
    }

    fn undone(&mut self) {
        self.cue = Cue::Undo;
        self.withdraw_the_awaited_move();
        self.closing = Closing::Open;
        if self.is_person(!self.position().turn()) {
            self.pop();
        } else {
            // The engine stands by its move until the one before it is taken back too.
            self.record.awaiting_hand = true;
            self.record_changed();
        }
    }

    fn push(&mut self, m: Move) {
        let mut position = self.position().clone();
        if self.offer != Offer::From(position.turn()) && self.is_person(position.turn()) {
            self.offer = Offer::None;
        }
        position.play_unchecked(m);
        self.positions.push(position);
        self.record.moves.push(m);
        self.record_changed();
    }

    fn pop(&mut self) {
        if self.record.moves.pop().is_some() {
            self.positions.pop();
        }
        (self.record.awaiting_hand, self.record.ending) = (false, None);
        (self.offer, self.engine_score) = (Offer::None, None);
        self.record_changed();
    }

    fn withdraw_the_awaited_move(&mut self) {
        if self.record.awaiting_hand {
            self.pop();
        }
    }

    fn expect_the_awaited_move(&mut self) {
        if let Some(m) = self.awaited() {
            self.tell(self.tracker.now_ms(), Input::Expect(self.uci(m)));
        }
    }

    /// Ends the game by the players' word.
    fn end(&mut self, ending: Ending) {
        self.withdraw_the_awaited_move();
        self.record.ending = Some(ending);
        self.offer = Offer::None;
        self.closing = Closing::Due;
        self.record_changed();
    }

    fn record_changed(&mut self) {
        let automatic = || laws::automatic_ending(&self.positions);
        self.record.ending = match &self.script {
            Some(script) => script.ending_after(self.record.moves.len(), automatic),
            None => self.record.ending.or_else(automatic),
        };
        self.hint = None;
        self.stop_thinking();
        self.announce_a_change();
    }

    fn announce_a_change(&mut self) {
        if !self.is_acting() {
            self.effects.push_back(Effect::Changed);
        }
    }

    /// Does what the state of the game calls for. Every public change ends here.
    fn keep_up(&mut self) {
        let now_ms = self.tracker.now_ms();
        if self.closing == Closing::Open && self.ending().is_some() {
            let promoted = self.record.moves.last().is_some_and(|m| m.is_promotion());
            let open_ms = match promoted {
                true => LAST_PROMOTION_OPEN_MS,
                false => LAST_MOVE_OPEN_MS,
            };
            self.closing = Closing::DueAt(now_ms + open_ms);
        }
        if self.closing == Closing::Due
            || matches!(self.closing, Closing::DueAt(due_ms) if due_ms <= now_ms)
        {
            self.closing = Closing::Closed;
            self.tell(now_ms, Input::Finish);
        }
        self.play_if_due();
    }
}
