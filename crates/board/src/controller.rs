//! A G-code controller that moves the magnet, on a serial port of its own.

use alloc::string::String;

use crate::BAUD;

/// A gantry behind GRBL or Marlin. Pairs are X then Y.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Controller {
    /// The G-code that it reads.
    pub dialect: Dialect,
    /// Its port, unless the command line is to give it.
    pub port: Option<String>,
    /// The speed of that port.
    pub baud: u32,
    /// What switches the magnet.
    pub magnet: MagnetOutput,
    /// How long the magnet takes to grip or to let go.
    pub settle_ms: u16,
    /// How far the carriage can go from where it homes.
    pub travel_mm: [u16; 2],
    /// The end of each of the controller's own axes at which homing leaves the carriage.
    pub homes_to: [End; 2],
    /// The carriage's speed with no piece.
    pub speed_mm_s: u16,
    /// Its speed while it drags one.
    pub drag_speed_mm_s: u16,
    /// The acceleration that the controller is set to. Plans are timed by it.
    pub acceleration_mm_s2: u16,
}

/// A family of G-code firmware.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// GRBL 1.1, grblHAL and FluidNC.
    Grbl,
    /// Marlin.
    Marlin,
}

/// The output of a controller that the magnet is wired to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MagnetOutput {
    /// GRBL's flood coolant: `M8` and `M9`.
    Coolant,
    /// GRBL's spindle: `M3` and `M5`.
    Spindle {
        /// The `S` of `M3`. Full power is the controller's `$30`.
        power: u16,
    },
    /// One of Marlin's fans: `M106` and `M107`.
    Fan {
        /// Which, from 0.
        index: u8,
    },
    /// Any pin of Marlin's: `M42`.
    Pin {
        /// Marlin's number for it.
        number: u8,
    },
    /// A servo that lifts a magnet: `M280`, on Marlin or on grblHAL with its servo plug-in.
    Servo {
        /// Which, from 0.
        index: u8,
        /// The angle at which the magnet grips.
        grip_degrees: u8,
        /// The angle at which it lets go.
        release_degrees: u8,
    },
}

/// One end of a controller's axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Where its coordinate is least, as Marlin usually homes.
    Low,
    /// Where its coordinate is greatest, as GRBL usually homes.
    High,
}

impl Controller {
    /// A controller with the usual settings of its dialect, and no port.
    pub fn new(dialect: Dialect, travel_mm: [u16; 2]) -> Self {
        let (magnet, end) = match dialect {
            Dialect::Grbl => (MagnetOutput::Coolant, End::High),
            Dialect::Marlin => (MagnetOutput::Fan { index: 0 }, End::Low),
        };
        Self {
            dialect,
            port: None,
            baud: BAUD,
            magnet,
            settle_ms: 300,
            travel_mm,
            homes_to: [end; 2],
            speed_mm_s: 80,
            drag_speed_mm_s: 40,
            acceleration_mm_s2: 200,
        }
    }

    /// The controller's X and Y for a place on the gantry, once home has been called X0 Y0.
    ///
    /// A gantry's millimetres count away from home, so an axis that homes high runs negative.
    /// The same call turns the controller's coordinates back.
    pub fn coordinates(&self, gantry_mm: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| match self.homes_to[axis] {
            End::Low => gantry_mm[axis],
            // Unlike a minus sign, this never gives -0.
            End::High => 0.0 - gantry_mm[axis],
        })
    }
}

impl Dialect {
    /// What its makers call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grbl => "GRBL",
            Self::Marlin => "Marlin",
        }
    }

    /// Whether it has the codes for an output.
    pub fn has(self, output: MagnetOutput) -> bool {
        match output {
            MagnetOutput::Coolant | MagnetOutput::Spindle { .. } => self == Self::Grbl,
            MagnetOutput::Fan { .. } | MagnetOutput::Pin { .. } => self == Self::Marlin,
            MagnetOutput::Servo { .. } => true,
        }
    }
}
