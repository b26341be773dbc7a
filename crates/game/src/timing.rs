//! What there is to keep and to show of a game's clock.

use alloc::vec::Vec;

use adoube_clock::{Clock, Dial, PlayersError, TimeControl, Times};
use shakmaty::{ByColor, Color};

/// How a game is timed, and how the times have gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timing {
    /// The time that each side is given. Odds are for two players.
    pub control: TimeControl,
    /// What completes a move.
    pub press: Press,
    /// The times after each move. A move that has yet to be pressed has none.
    pub times: Vec<Times>,
}

/// What stops a player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Press {
    /// The piece touching down.
    #[default]
    Automatic,
    /// The player's hand, by [`Command::Press`](crate::Command::Press).
    Manual,
}

/// What the clock shows at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockFace {
    /// Each side's time.
    pub dials: ByColor<Dial>,
    /// Who is being charged, if anyone is.
    pub running: Option<Color>,
    /// Whether the players have paused it.
    pub is_paused: bool,
    /// False until the first move, or [`Command::Resume`](crate::Command::Resume).
    pub is_started: bool,
}

/// What an arbiter can do to one side of the clock. A takeback does not undo a change of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Correction {
    /// Give this many milliseconds, or take them.
    Add(i32),
    /// Make it show this many milliseconds.
    Set(u32),
    /// Set the count of moves, by which later periods begin.
    Moves(u16),
}

impl Timing {
    /// For a game that has not begun. Time odds for more than two players are refused.
    pub fn new(control: TimeControl, press: Press) -> Result<Self, PlayersError> {
        Clock::new(control.clone(), 2, 0)?;
        Ok(Self {
            control,
            press,
            times: Vec::new(),
        })
    }

    /// The same, for the next game.
    pub fn afresh(&self) -> Self {
        Self {
            control: self.control.clone(),
            press: self.press,
            times: Vec::new(),
        }
    }

    /// Keeps the times that a server showed after `plies` moves, unless earlier ones are missing.
    pub(crate) fn copy(&mut self, plies: usize, left_ms: ByColor<u32>) {
        self.times.truncate(plies);
        if self.times.len() + 1 == plies
            && let Ok(mut clock) = Clock::new(self.control.clone(), 2, 0)
        {
            for colour in Color::ALL {
                clock.synchronise(0, player(colour), left_ms[colour]);
            }
            self.times.push(clock.times());
        }
    }

    /// What each side showed after the move at index `ply`, its increment included.
    pub fn left_ms(&self, ply: usize) -> Option<ByColor<u32>> {
        let times = self.times.get(ply)?;
        let left_ms = |colour| times.dial(&self.control, player(colour)).left_ms;
        Some(ByColor::new_with(left_ms))
    }
}

/// A side's number on the clock.
pub(crate) fn player(colour: Color) -> usize {
    colour.fold_wb(0, 1)
}

/// The side with this number.
pub(crate) fn colour(player: usize) -> Color {
    Color::from_white(player == 0)
}
