//! What the two ends say to each other.

use serde::{Deserialize, Serialize};

use crate::{Abilities, Beep, Config, Home, Line, Message, Paint, Pin, Report, Rgb, Text};

/// After this long without a request, a chip stops its motors and lets the magnet go.
pub const SILENCE_MS: u32 = 750;

/// The longest that a host should leave between requests while the gantry has work or holds a
/// piece. Several in a row can then be lost.
pub const KEEP_ALIVE_MS: u32 = 100;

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
    /// Forget any earlier host, stop the gantry and the reports, and describe yourself.
    Hello,
    /// Use these pins, put the LEDs out, and start reporting.
    Configure(Config),
    /// Change some LEDs.
    Paint(Paint),
    /// Nothing, but the host is still there.
    KeepAlive,
    /// Colour the status light. Each part is on if it is at least half of the brightest.
    Status(Rgb),
    /// Sound the buzzer, in place of any earlier beep.
    Beep(Beep),
    /// Replace one row of the display.
    Display(Text),
    /// Queued: find the origin.
    Home(Home),
    /// Queued: move the carriage. A `Home` must have come before, but need not have finished.
    Line(Line),
    /// Queued: grip (`true`) or let go, and wait for the magnet to settle.
    Magnet(bool),
    /// Halt at once: empty the queue, switch the motors off and let the magnet go.
    Stop,
    /// End a halt, after which the gantry is unhomed. Without a halt it does nothing.
    Clear,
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
    /// An LED lies beyond the end of the strips, or beyond what the chip can drive.
    #[error("there is no room for so many LEDs")]
    TooManyLeds,
    /// The firmware has no driver for tag readers.
    #[error("the firmware cannot read tags")]
    NoTagReader,
    /// Not now: the queue is full, or showing LEDs would disturb the motors. The host may send the
    /// command again under a new number, and others meanwhile.
    #[error("the chip is busy")]
    Busy,
    /// The command is for a part that the configuration does not have.
    #[error("the board has no such part")]
    NoSuchPart,
    /// A number lies outside its stated limits.
    #[error("a size, speed or position is out of range")]
    OutOfRange,
    /// A line needs a `Home` first.
    #[error("the gantry has not been homed")]
    NotHomed,
    /// The gantry takes no work until `Clear`.
    #[error("the gantry is halted")]
    Halted,
}
