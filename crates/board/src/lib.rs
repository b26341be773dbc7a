//! The checked description of a sensor chessboard.
//!
//! A [`Layout`] says how a machine is built, and may be wrong. A [`Board`] is a layout that has
//! passed its checks, and translates between squares and the numbers of sensors and LEDs.
#![no_std]

extern crate alloc;

mod board;
mod check;
mod gantry;
mod layout;
mod lights;
mod limits;
mod order;
mod pins;

pub use board::Board;
pub use check::BoardError;
pub use gantry::{Gantry, Gearing, OutOfReach};
pub use layout::{BAUD, Connection, Hints, Layout, Sensing};
pub use lights::{Lights, MAX_LEDS_PER_SQUARE, USB_CURRENT_MA};
pub use order::{Corner, Direction, Walk};
pub use pins::{abilities, pin_name, pin_named, usable_pins};
