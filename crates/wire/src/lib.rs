//! Messages between Adoube and a board's firmware.
//!
//! The host sends [`Request`]s, and the chip sends [`Response`]s. Each travels as one frame, which
//! [`Message::to_frame`] writes and a [`Decoder`] reads. `docs/wire.md` describes the conversation.
//!
//! ```
//! use adoube_wire::{Command, Decoder, Message, Request};
//!
//! let hello = Request { sequence: 0, command: Command::Hello };
//! let mut decoder = Decoder::<Request>::default();
//! let heard = hello.to_frame().into_iter().find_map(|byte| decoder.push(byte));
//! assert_eq!(heard, Some(Ok(hello)));
//! ```
#![no_std]

mod config;
mod frame;
mod lights;
mod message;
mod sensors;

pub use config::{Abilities, Config, Level, Pin, Register, Scanner, Strip};
pub use frame::{Decoder, Frame, FrameError, MAX_FRAME_BYTES, Message, VERSION};
pub use lights::{MAX_LEDS, MAX_RUNS, Paint, Rgb, Run};
pub use message::{Command, HEARTBEAT_MS, Outcome, Refusal, Report, Request, Response};
pub use sensors::{SENSOR_COUNT, Sensors, Switches, Tag, Tags};
