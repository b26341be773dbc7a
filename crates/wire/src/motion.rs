//! What a gantry is asked to do, and how it is getting on.

use serde::{Deserialize, Serialize};

/// The fastest that a motor turns, in steps a second.
pub const MAX_SPEED: u16 = 8_000;

/// The hardest that a motor accelerates, in steps a second per second.
pub const MAX_ACCELERATION: u32 = 1_000_000;

/// The longest axis.
pub const MAX_TRAVEL_STEPS: i32 = 1_000_000;

/// How many commands can wait behind the one that is being carried out.
pub const MAX_QUEUED: usize = 8;

/// A place or a distance, in steps along x and y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    /// Away from the first end switch.
    pub x: i32,
    /// Away from the second.
    pub y: i32,
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Whether it lies in the rectangle from the origin to a corner, edges included.
    pub fn is_within(self, corner: Self) -> bool {
        (0..=corner.x).contains(&self.x) && (0..=corner.y).contains(&self.y)
    }
}

/// A direction of the carriage, and so an end switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    /// The first.
    X,
    /// The second.
    Y,
}

/// Lets the magnet go, and then for x and for y runs into the end switch and backs off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Home {
    /// Steps a second, from 1 to [`MAX_SPEED`]. There is no ramp, so it should be slow.
    pub speed: u16,
    /// How long all of it may take.
    pub timeout_ms: u32,
    /// How far the origin lies from where each switch closes: at least 1, and enough for the
    /// switch to open again, such as 2 mm.
    pub back_off_steps: u16,
}

/// A straight move from rest to rest. Its rates are those of the motor with further to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Where it ends, within the gantry's travel.
    pub target: Point,
    /// Steps a second, from 1 to [`MAX_SPEED`].
    pub speed: u16,
    /// Steps a second per second, from 1 to [`MAX_ACCELERATION`].
    pub acceleration: u32,
}

/// The gantry as it is when a report is sent. So a report that follows an answer takes account
/// of that command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    /// What it is doing.
    pub state: MotionState,
    /// Where the carriage is, by counting steps. It means nothing until homing has finished.
    pub position: Point,
    /// Whether the magnet is told to grip.
    pub magnet: bool,
    /// How many commands are unfinished, the one under way included. At 0, all is done.
    pub pending: u8,
}

/// What a gantry is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MotionState {
    /// At rest, and it does not know where.
    #[default]
    Unhomed,
    /// Finding the origin.
    Homing,
    /// Homed, with nothing to do.
    Idle,
    /// Homed, and working through lines and changes of the magnet.
    Moving,
    /// Stopped, with the motors off and the magnet let go, until the host clears it.
    Halted(Halt),
}

/// Why a gantry halted. It keeps the first cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Halt {
    /// The host sent `Stop`.
    #[error("it was told to stop")]
    Asked,
    /// The stop button was pressed.
    #[error("the stop button was pressed")]
    StopButton,
    /// The host fell silent while the gantry had work or held a piece.
    #[error("the computer fell silent")]
    HostSilent,
    /// An end switch closed when the carriage should not have been there.
    #[error("the {} end switch closed unexpectedly", .0.name())]
    EndSwitch(Axis),
    /// Homing ran out of time on this axis.
    #[error("homing did not reach the {} end switch in time", .0.name())]
    HomingTimedOut(Axis),
    /// An end switch stayed closed when homing backed away from it.
    #[error("the {} end switch does not open", .0.name())]
    EndSwitchStuck(Axis),
}

impl Axis {
    /// Both, in the order that they are homed and listed.
    pub const ALL: [Self; 2] = [Self::X, Self::Y];

    /// Its letter.
    pub fn name(self) -> char {
        match self {
            Self::X => 'x',
            Self::Y => 'y',
        }
    }
}
