//! Firmware logic for sensor chessboards, over embedded-hal.
//!
//! A firmware implements [`Chip`] for its microcontroller, and hands that to a [`Device`] with the
//! time and the host's bytes. The virtual board does the same with models of the parts.
#![no_std]

mod chip;
mod device;
mod reporter;
mod scan;
mod strip;

pub use chip::{Chip, Mode, TagReader};
pub use device::Device;
pub use reporter::SCAN_PERIOD_MS;
