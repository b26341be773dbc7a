//! One motor's pins, whichever its driver.

use adoube_wire::{Driver, Level, Motor, Pin};

use crate::pins::{make_output, set, turn};
use crate::{Chip, Pins};

/// Enough for a DRV8825, the slowest of the usual drivers.
const STEP_PULSE_US: u32 = 2;

/// An L293D's inputs 1 to 4 at each half step. The even ones are the full steps.
const COILS: [u8; 8] = [
    0b1010, 0b0010, 0b0110, 0b0100, 0b0101, 0b0001, 0b1001, 0b1000,
];

/// Sets up a motor's pins, with its coils off.
pub(crate) fn prepare_motor(motor: &Motor, chip: &mut impl Chip) {
    match motor.driver {
        Driver::StepDirection {
            step,
            direction,
            enable,
        } => {
            make_output(chip, step, Level::Low);
            make_output(chip, direction, Level::Low);
            if let Some(enable) = enable {
                make_output(chip, enable.pin, !enable.on);
            }
        }
        Driver::FourWire { pins, .. } => {
            for pin in pins {
                make_output(chip, pin, Level::Low);
            }
        }
    }
}

/// Switches a motor's coils off.
pub(crate) fn rest_motor(motor: &Motor, pins: &mut impl Pins) {
    match &motor.driver {
        Driver::StepDirection { enable: None, .. } => {}
        Driver::StepDirection {
            enable: Some(enable),
            ..
        } => turn(pins, *enable, false),
        Driver::FourWire { pins: wires, .. } => set_coils(pins, wires, 0, 0b1111),
    }
}

/// A motor, and how far it has turned.
#[derive(Debug)]
pub(super) struct Rotor {
    motor: Motor,
    pub(super) steps: i32,
    is_forwards: bool,
    /// Counts through [`COILS`], and outlasts a rest so that no step is lost.
    half_step: u8,
}

impl Rotor {
    pub(super) fn new(motor: Motor) -> Self {
        Self {
            motor,
            steps: 0,
            is_forwards: true,
            half_step: 0,
        }
    }

    /// Switches the coils on, and chooses the way for the steps that follow.
    pub(super) fn aim(&mut self, is_forwards: bool, pins: &mut impl Pins) {
        self.is_forwards = is_forwards;
        match &self.motor.driver {
            Driver::StepDirection {
                direction, enable, ..
            } => {
                set(pins, *direction, is_forwards != self.motor.reversed);
                if let Some(enable) = *enable {
                    turn(pins, enable, true);
                }
            }
            Driver::FourWire { pins: wires, .. } => set_coils(pins, wires, self.coils(), 0b1111),
        }
    }

    pub(super) fn step(&mut self, pins: &mut impl Pins) {
        self.steps = self
            .steps
            .wrapping_add(if self.is_forwards { 1 } else { -1 });
        match &self.motor.driver {
            Driver::StepDirection { step, .. } => {
                set(pins, *step, true);
                pins.delay_us(STEP_PULSE_US);
                set(pins, *step, false);
            }
            Driver::FourWire {
                pins: wires,
                half_steps,
            } => {
                let old = self.coils();
                let stride = if *half_steps { 1 } else { 2 };
                self.half_step = if self.is_forwards == self.motor.reversed {
                    self.half_step.wrapping_sub(stride)
                } else {
                    self.half_step.wrapping_add(stride)
                };
                let new = self.coils();
                // Off before on, so that a full step passes through its own half step.
                set_coils(pins, wires, new, old & !new);
                set_coils(pins, wires, new, new & !old);
            }
        }
    }

    fn coils(&self) -> u8 {
        COILS[usize::from(self.half_step & 7)]
    }
}

/// Writes the bits of `levels` that are in `mask`.
fn set_coils(pins: &mut impl Pins, wires: &[Pin; 4], levels: u8, mask: u8) {
    let mut bit = 0b1000;
    for &wire in wires {
        if mask & bit != 0 {
            set(pins, wire, levels & bit != 0);
        }
        bit >>= 1;
    }
}
