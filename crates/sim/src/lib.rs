//! A virtual sensor chessboard around the real firmware logic.
//!
//! A [`VirtualBoard`] is never told a move, only what a hand does to a piece:
//!
//! ```text
//! gestures -> hands -> pieces -> sensors -> circuit <-> adoube-device <-> wire bytes
//!                                              '-> LEDs, panel, gantry
//! ```
//!
//! Like the firmware it reads no clock. The same seed and the same calls give the same bytes.
//!
//! The [`players`] act out whole games over the same sensors, to put a tracker to the test.

mod circuit;
mod hands;
mod pieces;
pub mod players;
mod rig;
mod routine;
mod sensors;
mod virtual_board;
mod wiring;

pub use adoube_board::Sensing;
pub use circuit::{Carriage, Control};
pub use hands::{Gesture, HandError, MAX_QUEUED_GESTURES};
pub use pieces::{PieceId, PieceView, Place};
pub use rig::{Rig, SensorFault};
pub use virtual_board::VirtualBoard;
pub use wiring::{WiringFault, scrambled};
