//! One drag, tried until its piece has arrived or a hand must help.

use alloc::string::ToString;
use alloc::vec::Vec;

use adoube_game::{Reason, Trouble};
use adoube_motion::{Drag, Table};
use shakmaty::{Bitboard, Square, attacks};

use super::{Robot, Turn};

/// A drag that has failed this often is left to a hand.
const MOST_FAILURES: u8 = 4;
/// After this many failures, the magnet feels about for a piece that no sensor shows.
const FAILURES_TO_FEEL_ABOUT: u8 = 2;
/// How often the magnet goes over a stretch where no sensor would show a drop.
const PASSES: usize = 2;
/// The same for a machine that has been seen to drop a piece, and for how many drags.
const WARY_PASSES: usize = 4;
const WARY_DRAGS: u16 = 400;
/// Steps that go missing a few at a time fail no check, so a set-up after this many drags homes.
const DRAGS_BETWEEN_HOMINGS: u16 = 100;

/// How the drags have been going.
#[derive(Default)]
pub(super) struct Attempts {
    /// Of the drag under way.
    failures: u8,
    /// The drag under way has been run to its end, and not yet judged.
    has_run: bool,
    must_home: bool,
    drags_since_homing: u16,
    wary_drags: u16,
}

impl Attempts {
    pub fn has_run(&self) -> bool {
        self.has_run
    }

    pub fn note_homing(&mut self) {
        (self.has_run, self.must_home, self.drags_since_homing) = (false, false, 0);
    }

    pub fn note_interruption(&mut self) {
        self.has_run = false;
    }

    pub fn note_next_drag(&mut self) {
        (self.failures, self.has_run) = (0, false);
    }
}

/// What the sensors say of a drag.
struct Findings {
    has_arrived: bool,
    /// Where its piece shows.
    traces: Bitboard,
    /// The wrong squares that its piece does not explain.
    foreign: Bitboard,
}

impl Robot {
    pub(super) fn begin_a_drag(&mut self, turn: &mut Turn) {
        let attempts = &self.attempts;
        let is_stale = attempts.drags_since_homing > DRAGS_BETWEEN_HOMINGS;
        if attempts.must_home || is_stale && turn.game.record().moves.is_empty() {
            return self.home(turn);
        }
        let drag = self.job.as_mut().and_then(|job| job.drags.pop_front());
        let (Some(drag), Some(table)) = (drag, &mut self.table) else {
            return;
        };
        if let Err(error) = table.begin(&drag) {
            return self.drop_out(Trouble::NoPlan(error.to_string()));
        }
        self.attempts.note_next_drag();
        self.attempts.drags_since_homing = self.attempts.drags_since_homing.saturating_add(1);
        self.attempts.wary_drags = self.attempts.wary_drags.saturating_sub(1);
        self.attempt(&drag, false, turn);
    }

    /// Sees to the drag under way. True once there is none.
    pub(super) fn check_the_drag(&mut self, turn: &mut Turn) -> bool {
        let Some(table) = &self.table else {
            return false;
        };
        let Some(drag) = table.under_way().cloned() else {
            return true;
        };
        let findings = self.examine(table, &drag);
        if self.attempts.has_run && findings.has_arrived {
            self.table.iter_mut().for_each(Table::finish);
            self.attempts.note_next_drag();
            return true;
        }
        if !self.is_sure(turn) {
            return false;
        }
        if self.attempts.has_run {
            self.note_failure(&drag, &findings);
        }
        if findings.foreign.any() {
            self.face(findings.foreign, turn);
        } else if self.attempts.failures >= MOST_FAILURES {
            self.give_up(&drag, turn);
        } else if !self.are_hands_clear(turn) {
        } else if self.attempts.must_home {
            self.home(turn);
        } else {
            self.attempt(&drag, findings.traces.is_empty(), turn);
        }
        false
    }

    /// Runs the whole path, which meets the piece wherever it lies on it.
    fn attempt(&mut self, drag: &Drag, is_lost: bool, turn: &mut Turn) {
        let Some(table) = &self.table else { return };
        let is_sensed = self.sensed_end(table, drag).is_some();
        let passes = match self.attempts.wary_drags {
            0 => PASSES,
            _ => WARY_PASSES,
        };
        let mut paths: Vec<Drag> = Vec::new();
        for stray in self.strays.drain(..) {
            let square = self.layout.square_at(stray);
            let square = square.filter(|&square| table.occupied().contains(square));
            paths.extend(square.map(|square| [stray, self.layout.centre(square)].into()));
        }
        paths.push(drag.clone());
        if is_lost && is_sensed && self.attempts.failures >= FAILURES_TO_FEEL_ABOUT {
            paths.extend(self.strokes.spokes(drag));
        }
        let blind = match is_sensed {
            true => self.strokes.last_stretch(drag),
            false => drag.clone(),
        };
        paths.extend(self.strokes.sweeps(blind, passes - 1));
        self.attempts.has_run = true;
        self.run(turn, &self.strokes.steps(&paths));
    }

    fn examine(&self, table: &Table, drag: &Drag) -> Findings {
        let (mut arrived, mut others) = (table.clone(), table.clone());
        arrived.finish();
        others.lose(drag[0]);
        let lane = self.strokes.lane(drag) & !others.occupied();
        let unexplained = self.eyes.disagreements(&others);
        let in_the_lane = unexplained & lane;
        // One piece can trip two sensors side by side, but no more.
        let ends = [drag.last(), drag.first()].into_iter().flatten();
        let mut likeliest = ends.filter_map(|&at| self.layout.square_at(at)).chain(lane);
        let piece = likeliest.find(|&square| in_the_lane.contains(square));
        let around = piece.map_or(Bitboard::EMPTY, |at| attacks::king_attacks(at).with(at));
        let traces = in_the_lane & around;
        let amiss = self.eyes.disagreements(&arrived);
        Findings {
            has_arrived: match self.sensed_end(table, drag) {
                Some(end) => !amiss.contains(end),
                None => (amiss & lane).is_empty(),
            },
            traces,
            foreign: unexplained & !traces,
        }
    }

    /// The square on which a drag ends, if its sensor can be believed.
    fn sensed_end(&self, table: &Table, drag: &Drag) -> Option<Square> {
        let mut others = table.clone();
        others.lose(drag[0]);
        let trusted = self.eyes.trusted() & !others.blurred();
        self.end_square(drag).filter(|&end| trusted.contains(end))
    }

    fn end_square(&self, drag: &Drag) -> Option<Square> {
        let &end = drag.last()?;
        (self.layout.square_at(end)).filter(|&square| self.layout.centre(square) == end)
    }

    /// Only a piece that lies on a square along the way proves that the carriage is on course.
    fn note_failure(&mut self, drag: &Drag, findings: &Findings) {
        let origin: Bitboard = self.layout.square_at(drag[0]).into_iter().collect();
        let attempts = &mut self.attempts;
        attempts.must_home = (findings.traces & !origin).is_empty() || findings.foreign.any();
        attempts.failures += 1;
        (attempts.has_run, attempts.wary_drags) = (false, WARY_DRAGS);
    }

    /// Has a hand put the piece on its square, or else take it away. A parked piece that was only
    /// passing through may never have been there, and is asked for when it is needed.
    fn give_up(&mut self, drag: &Drag, turn: &mut Turn) {
        let was_parked = self.layout.square_at(drag[0]).is_none();
        let is_wanted = |end| !was_parked || self.goal.occupied().contains(end);
        let is_for_a_square = self.end_square(drag).is_some_and(is_wanted);
        let Some(table) = &mut self.table else { return };
        match is_for_a_square {
            true => table.finish(),
            false => table.lose(drag[0]),
        }
        let remedy = (self.eyes).remedy(&table.shown(), self.eyes.disagreements(table));
        self.asked = remedy.map(|step| (Reason::Dropped, step));
        self.attempts.note_next_drag();
        (self.job, self.due_ms) = (None, Some(turn.now_ms));
    }
}
