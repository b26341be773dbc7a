//! Motion on its way to the chip: in order, at most once, and never past a halt.

use alloc::collections::VecDeque;

use adoube_wire::{Command, Halt, Motion, MotionState, Point};

/// The most homings, lines and changes of the magnet that wait for room on the chip.
pub const MAX_WAITING_MOTIONS: usize = 256;

/// How a gantry is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GantryStatus {
    /// What it is doing. After a reconnection it is unhomed.
    pub state: MotionState,
    /// Where the carriage was last reported, in steps.
    pub position: Point,
    /// Whether the magnet grips.
    pub magnet: bool,
    /// Whether nothing is left to do. Unless the state is idle, some of it may have been dropped.
    pub is_done: bool,
}

/// Why a motion is not taken.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum MotionError {
    /// The board's description has no gantry.
    #[error("the board has no gantry")]
    NoGantry,
    /// Motion is not kept for later, since nobody could foresee when it would start.
    #[error("the board is not connected")]
    NotConnected,
    /// A line needs a homing before it, finished or not.
    #[error("the gantry has not been homed")]
    NotHomed,
    /// The halt must be cleared first.
    #[error("the gantry has halted, because {0}")]
    Halted(Halt),
    /// The target is beyond the gantry's travel.
    #[error(transparent)]
    OutOfReach(#[from] adoube_board::OutOfReach),
    /// [`MAX_WAITING_MOTIONS`] are waiting already.
    #[error("too many moves are waiting for the gantry")]
    TooMany,
}

#[derive(Debug, Default)]
pub(super) struct Gantry {
    /// What the chip has not yet taken.
    waiting: VecDeque<Command>,
    /// Whether the first of those is the request under way.
    is_first_sent: bool,
    /// The latest report, but for a stop or a clearing that came after it.
    motion: Motion,
    /// Whether the chip has answered a command since that report.
    is_stale: bool,
    /// Where the carriage will be when all is done, if a homing has come since the last halt.
    destination: Option<Point>,
    /// Whether a homing has been asked for, and no report has shown its end.
    is_homing: bool,
}

impl Gantry {
    pub(super) fn status(&self) -> GantryStatus {
        GantryStatus {
            state: self.motion.state,
            position: self.motion.position,
            magnet: self.motion.magnet,
            is_done: self.waiting.is_empty() && !self.is_stale && self.motion.pending == 0,
        }
    }

    pub(super) fn is_homing(&self) -> bool {
        self.is_homing
    }

    /// How many more motions can wait.
    pub(super) fn room(&self) -> usize {
        MAX_WAITING_MOTIONS.saturating_sub(self.waiting.len())
    }

    /// Where the next line will start.
    pub(super) fn destination(&self) -> Point {
        self.destination.unwrap_or_default()
    }

    /// Queues a homing, a line or a change of the magnet.
    pub(super) fn push(&mut self, command: Command) -> Result<(), MotionError> {
        if let MotionState::Halted(cause) = self.motion.state {
            return Err(MotionError::Halted(cause));
        }
        if matches!(command, Command::Line(_)) && self.destination.is_none() {
            return Err(MotionError::NotHomed);
        }
        if self.room() == 0 {
            return Err(MotionError::TooMany);
        }
        match command {
            Command::Home(_) => (self.destination, self.is_homing) = (Some(Point::default()), true),
            Command::Line(line) => self.destination = Some(line.target),
            _ => {}
        }
        self.waiting.push_back(command);
        Ok(())
    }

    pub(super) fn stop(&mut self) {
        self.drop_all();
        self.waiting.push_back(Command::Stop);
        if !self.is_halted() {
            self.motion.state = MotionState::Halted(Halt::Asked);
        }
    }

    /// Does nothing without a halt, so that none is cleared before the caller could see it.
    pub(super) fn clear(&mut self) {
        if self.is_halted() {
            self.waiting.push_back(Command::Clear);
            self.motion.state = MotionState::Unhomed;
        }
    }

    /// Whether a stop has yet to reach the chip.
    pub(super) fn is_stopping(&self) -> bool {
        self.waiting.front() == Some(&Command::Stop)
    }

    pub(super) fn next_command(&mut self) -> Option<Command> {
        let command = self.waiting.front()?.clone();
        self.is_first_sent = true;
        Some(command)
    }

    /// The chip has taken the command under way.
    pub(super) fn handle_done(&mut self) {
        if core::mem::take(&mut self.is_first_sent) {
            self.waiting.pop_front();
        }
        self.is_stale = true;
    }

    /// The chip has no room for the command under way, which stays first.
    pub(super) fn handle_busy(&mut self) {
        self.is_first_sent = false;
    }

    /// The chip refused the command under way because of a halt. Its next report says which.
    pub(super) fn handle_halted(&mut self) {
        if self.is_first_sent {
            self.drop_all();
        }
        self.is_stale = true;
    }

    pub(super) fn handle_report(&mut self, motion: Motion) {
        // Until a stop or a clearing is answered, a report may be from before it.
        if matches!(self.waiting.front(), Some(Command::Stop | Command::Clear)) {
            return;
        }
        self.motion = motion;
        self.is_stale = false;
        self.is_homing &= motion.state == MotionState::Homing
            || (self.waiting.iter()).any(|command| matches!(command, Command::Home(_)))
            || motion.state == MotionState::Unhomed && motion.pending > 0;
        if self.is_halted() {
            self.drop_all();
        }
    }

    fn is_halted(&self) -> bool {
        matches!(self.motion.state, MotionState::Halted(_))
    }

    fn drop_all(&mut self) {
        self.waiting.clear();
        self.is_first_sent = false;
        (self.destination, self.is_homing) = (None, false);
    }
}
