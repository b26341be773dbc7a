//! What a robot asks of whatever turns its motors.

use alloc::string::String;
use alloc::vec::Vec;

use glam::Vec2;

/// A gantry's controller: our own firmware, or one that reads G-code.
///
/// No call waits. Give it work, and watch [`state`](Self::state).
pub trait Drive {
    /// Ends any halt, lets the magnet go and finds the origin. Does nothing while offline.
    fn home(&mut self, now_ms: u64);

    /// Takes all of these steps or none, to be done after any that are under way.
    fn run(&mut self, now_ms: u64, steps: &[Step]) -> Result<(), Refusal>;

    /// Stops at once, drops what is left to do and lets the magnet go.
    fn stop(&mut self, now_ms: u64);

    /// How it is getting on. Each call above shows here at once.
    fn state(&self) -> DriveState;
}

/// A drive at the end of a cable of its own.
pub trait WiredDrive: Drive + Send {
    /// Takes the bytes that have come from the controller, if any, and lets time pass.
    fn advance(&mut self, now_ms: u64, bytes: &[u8]);

    /// The bytes for the controller since the last call.
    fn take_bytes(&mut self) -> Vec<u8>;

    /// When time alone could next change something.
    fn deadline_ms(&self) -> Option<u64>;
}

/// One thing for a gantry to do. Places are the gantry's own, in millimetres from its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Go straight there, with no piece.
    Travel(Vec2),
    /// Take hold, and wait for the magnet to settle.
    Grip,
    /// Go straight there, at the speed for towing a piece.
    Tow(Vec2),
    /// Let go, and wait for the magnet to settle.
    Release,
}

/// What a drive is doing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DriveState {
    /// It does not answer. Whatever it was given is dropped.
    Offline,
    /// It answers, but does not know where the carriage is.
    Unhomed,
    /// It is finding the origin.
    Homing,
    /// Every step is done, and not only queued.
    Ready,
    /// Steps are under way.
    Moving,
    /// It has stopped with the magnet off, and must be homed again.
    Halted(Halt),
}

/// Why a drive stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// Somebody stopped it, by a command or a button.
    #[error("it was stopped")]
    Asked,
    /// Something went wrong. The cause is a clause that can follow "because".
    #[error("{0}")]
    Fault(String),
}

/// Why steps were not taken.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// The drive is offline, unhomed or halted.
    #[error("the gantry is not ready")]
    NotReady,
    /// A place is beyond the gantry's travel.
    #[error("the gantry cannot reach {0:.0} mm")]
    OutOfReach(Vec2),
}

impl Step {
    /// The steps of one drag: there, take hold, along, let go.
    pub fn of_drag(path: impl IntoIterator<Item = Vec2>) -> Vec<Self> {
        let mut path = path.into_iter();
        let Some(first) = path.next() else {
            return Vec::new();
        };
        [Self::Travel(first), Self::Grip]
            .into_iter()
            .chain(path.map(Self::Tow))
            .chain([Self::Release])
            .collect()
    }
}
