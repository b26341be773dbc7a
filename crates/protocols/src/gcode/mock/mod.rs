//! Stand-ins for GRBL and Marlin, with a carriage and a magnet.
//!
//! They share no code with the drives. They answer as the firmware does, and what would go wrong on
//! a real machine goes wrong on theirs.
//!
//! ```
//! use adoube_board::{Controller, Dialect};
//! use adoube_protocols::gcode::mock;
//!
//! let mut grbl = mock::controller(&Controller::new(Dialect::Grbl, [400, 400]));
//! grbl.advance(2_000, b"$X\nM8\n");
//! grbl.advance(2_010, b"");
//! assert!(grbl.machine().grips());
//! ```

mod grbl;
mod machine;
mod marlin;
mod words;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use adoube_board::{Controller, Dialect};

pub use grbl::{Flavour, GrblBuild};
pub use machine::{Machine, Moment};
pub use marlin::MarlinBuild;

/// A controller that has just been switched on, at time 0.
pub struct Mock {
    firmware: Box<dyn Firmware>,
    machine: Machine,
    silent_until_ms: u64,
}

/// Something that happens to a controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    /// Its power dips, and it starts afresh.
    PowerCut,
    /// A limit switch closes.
    LimitSwitch,
    /// The next homing does not find its switch. Marlin then needs a power cut.
    MissingSwitch,
    /// Somebody presses GRBL's feed hold button. Marlin has none.
    HoldButton,
    /// No byte gets through either way, while it carries on.
    Silence {
        /// For how long.
        ms: u64,
    },
}

trait Firmware: Send {
    /// What the serial interrupt does.
    fn receive(&mut self, machine: &mut Machine, byte: u8);
    /// What the main loop does in a millisecond.
    fn tick(&mut self, machine: &mut Machine);
    fn suffer(&mut self, machine: &mut Machine, mishap: Mishap);
}

/// The stock firmware of a controller's dialect, on the machine that it describes.
pub fn controller(controller: &Controller) -> Mock {
    match controller.dialect {
        Dialect::Grbl => Mock::grbl(controller, GrblBuild::default()),
        Dialect::Marlin => Mock::marlin(controller, MarlinBuild::default()),
    }
}

impl Mock {
    /// GRBL or one of its kin.
    pub fn grbl(controller: &Controller, build: GrblBuild) -> Self {
        let mut machine = Machine::new(controller);
        Self {
            firmware: Box::new(grbl::Grbl::power_up(&mut machine, build)),
            machine,
            silent_until_ms: 0,
        }
    }

    /// Marlin.
    pub fn marlin(controller: &Controller, build: MarlinBuild) -> Self {
        let mut machine = Machine::new(controller);
        Self {
            firmware: Box::new(marlin::Marlin::power_up(&mut machine, build)),
            machine,
            silent_until_ms: 0,
        }
    }

    /// Lets time pass, and then takes bytes from the host.
    pub fn advance(&mut self, now_ms: u64, bytes: &[u8]) {
        while self.machine.now_ms < now_ms {
            self.machine.tick();
            self.firmware.tick(&mut self.machine);
            if self.machine.now_ms < self.silent_until_ms {
                self.machine.printed.clear();
            }
        }
        if now_ms >= self.silent_until_ms {
            for &byte in bytes {
                self.firmware.receive(&mut self.machine, byte);
            }
        }
    }

    /// The bytes for the host since the last call.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        mem::take(&mut self.machine.printed)
    }

    /// Makes something happen to it.
    pub fn suffer(&mut self, mishap: Mishap) {
        match mishap {
            Mishap::Silence { ms } => self.silent_until_ms = self.machine.now_ms + ms,
            Mishap::MissingSwitch => self.machine.misses_switch = true,
            _ => self.firmware.suffer(&mut self.machine, mishap),
        }
    }

    /// The carriage and the magnet, as they really are.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Each turn of the carriage and change of the magnet since the last call, and then the present.
    pub fn take_trail(&mut self) -> Vec<Moment> {
        self.machine.mark();
        mem::take(&mut self.machine.trail)
    }
}
