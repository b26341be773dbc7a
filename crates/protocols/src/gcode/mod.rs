//! A gantry behind a G-code controller.
//!
//! Both drives send one line and wait for its answer. Whatever goes wrong, they stop the carriage,
//! let the magnet go and get back in step with the controller by themselves. They never move again
//! until they have been told to home.

mod grbl;
mod marlin;
#[cfg(feature = "mock")]
pub mod mock;
mod script;
mod work;

use alloc::boxed::Box;
use alloc::string::String;

use adoube_board::{Controller, Dialect};
use adoube_motion::{Refusal, Step, WiredDrive};

pub use grbl::Grbl;
pub use marlin::Marlin;
use script::Script;

/// The drive that speaks a controller's dialect. It connects as soon as it is advanced.
pub fn drive(controller: &Controller) -> Box<dyn WiredDrive> {
    match controller.dialect {
        Dialect::Grbl => Box::new(Grbl::new(controller)),
        Dialect::Marlin => Box::new(Marlin::new(controller)),
    }
}

/// A program for any G-code sender, which lets the magnet go, homes, and does these steps.
///
/// It is plain ASCII with no comments, and each line ends in LF alone.
pub fn program(controller: &Controller, steps: &[Step]) -> Result<String, Refusal> {
    let mut script = Script::new(controller);
    let mut lines = script.home();
    lines.extend(script.steps(steps)?);
    Ok(lines.into_iter().map(|line| line.text + "\n").collect())
}
