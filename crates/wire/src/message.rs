//! What the two ends say to each other.

use serde::{Deserialize, Serialize};

use crate::{Abilities, Config, Message, Paint, Pin, Sensors};

/// The longest that a configured chip goes without sending a [`Report`].
pub const HEARTBEAT_MS: u32 = 250;

/// From the host to the chip.
///
/// The host has one request under way at a time, and sends it again until it is answered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// One more than that of the request before, wrapping. The chip answers a repeated number
    /// without running the command again.
    pub sequence: u8,
    /// What to do.
    pub command: Command,
}

impl Message for Request {
    const SENDER: u8 = b'H';
}

/// Something for the chip to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Forget any earlier host, and describe yourself.
    Hello,
    /// Use these pins, put the LEDs out, and start reporting.
    Configure(Config),
    /// Change some LEDs.
    Paint(Paint),
}

/// From the chip to the host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Response {
    /// The answer to a [`Request`].
    Answer {
        /// The number of that request.
        sequence: u8,
        /// What became of it.
        outcome: Outcome,
    },
    /// What the sensors feel. Sent unasked, and never acknowledged.
    Report(Report),
}

impl Message for Response {
    const SENDER: u8 = b'C';
}

/// What became of a [`Command`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The answer to [`Command::Hello`].
    Described(Abilities),
    /// It was carried out.
    Done,
    /// Nothing was changed.
    Refused(Refusal),
}

/// Why a chip does not carry out a [`Command`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    /// The request is of another version of the protocol.
    #[error("the firmware speaks another version of the protocol")]
    Version,
    /// The command needs a `Hello` or a `Configure` first, so the chip has probably restarted.
    #[error("the chip has not been set up since it started")]
    NotReady,
    /// The chip has no such pin.
    #[error("the chip has no pin {}", .0.0)]
    NoSuchPin(Pin),
    /// One pin has two jobs.
    #[error("pin {} is used twice", .0.0)]
    PinUsedTwice(Pin),
    /// An LED lies beyond the end of the strip, or beyond what the chip can drive.
    #[error("there is no room for so many LEDs")]
    TooManyLeds,
    /// The firmware has no driver for tag readers.
    #[error("the firmware cannot read tags")]
    NoTagReader,
}

/// The state of every sensor, so that any one report makes up for all those lost before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// When the report was sent, by the chip's clock, which wraps.
    pub sent_ms: u32,
    /// How long before that a scan first found this state.
    pub age_ms: u32,
    /// The state, with no debouncing.
    pub sensors: Sensors,
}
