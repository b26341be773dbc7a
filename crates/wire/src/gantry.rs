//! How a gantry is wired.

use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{MAX_TRAVEL_STEPS, Output, Pin, PinList, Point, Switch};

/// The pulse widths that a servo can be given.
pub const SERVO_PULSE_US: RangeInclusive<u16> = 400..=2_600;

/// Two motors that move a magnet under the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gantry {
    /// The first and second motor: x and y, or A and B of a CoreXY.
    pub motors: [Motor; 2],
    /// How they move the carriage.
    pub kinematics: Kinematics,
    /// The switches at the low ends of x and of y.
    pub ends: [Switch; 2],
    /// What grips a piece.
    pub magnet: Magnet,
    /// How long the queue waits after the magnet has changed.
    pub settle_ms: u16,
    /// The corner opposite the origin, at most [`MAX_TRAVEL_STEPS`] each way. No line goes beyond.
    pub travel: Point,
}

impl Gantry {
    pub(crate) fn list_pins(&self, pins: &mut PinList) {
        let mut listed_enable = None;
        for motor in &self.motors {
            match motor.driver {
                Driver::StepDirection {
                    step,
                    direction,
                    enable,
                } => {
                    pins.extend([step, direction]);
                    if enable != listed_enable {
                        pins.extend(enable.map(|enable| enable.pin));
                    }
                    listed_enable = enable;
                }
                Driver::FourWire { pins: wires, .. } => pins.extend(wires),
            }
        }
        pins.extend(self.ends.map(|end| end.pin));
        pins.push(match self.magnet {
            Magnet::Electromagnet(Output { pin, .. }) | Magnet::Servo { pin, .. } => pin,
        });
    }

    pub(crate) fn is_in_range(&self) -> bool {
        let magnet_is_in_range = match self.magnet {
            Magnet::Electromagnet(_) => true,
            Magnet::Servo {
                grip_us,
                release_us,
                ..
            } => SERVO_PULSE_US.contains(&grip_us) && SERVO_PULSE_US.contains(&release_us),
        };
        let limit = Point::new(MAX_TRAVEL_STEPS, MAX_TRAVEL_STEPS);
        magnet_is_in_range && self.travel.is_within(limit)
    }
}

/// A stepper motor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motor {
    /// What powers its coils.
    pub driver: Driver,
    /// Whether it is wired or mounted so that it turns the other way.
    pub reversed: bool,
}

/// What stands between the chip and a motor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Driver {
    /// An A4988, DRV8825, TMC2209 or the like.
    StepDirection {
        /// A high pulse of at least 2 µs is one step.
        step: Pin,
        /// High for forwards.
        direction: Pin,
        /// What switches the coils on. Both motors may have the same.
        enable: Option<Output>,
    },
    /// An L293D, with one coil on its outputs 1 and 2, and the other on 3 and 4.
    FourWire {
        /// Its inputs 1 to 4. Forwards is `1010`, `0110`, `0101`, `1001`, and all low is off.
        pins: [Pin; 4],
        /// Whether a step is half of that, with one coil off in between.
        half_steps: bool,
    },
}

/// How the motors' steps add up to the carriage's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kinematics {
    /// The first motor moves x and the second y.
    Cartesian,
    /// The first motor moves x + y and the second x − y.
    CoreXy,
}

impl Kinematics {
    /// The steps of each motor that move the carriage so far.
    pub fn motor_steps(self, Point { x, y }: Point) -> [i32; 2] {
        match self {
            Self::Cartesian => [x, y],
            Self::CoreXy => [x.wrapping_add(y), x.wrapping_sub(y)],
        }
    }

    /// How far so many steps of each motor move the carriage, rounded down.
    pub fn point(self, [a, b]: [i32; 2]) -> Point {
        match self {
            Self::Cartesian => Point::new(a, b),
            Self::CoreXy => Point::new(a.wrapping_add(b) >> 1, a.wrapping_sub(b) >> 1),
        }
    }
}

/// What grips a piece from below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Magnet {
    /// A coil behind a transistor or relay.
    Electromagnet(Output),
    /// A permanent magnet that a hobby servo lifts. Both widths lie within [`SERVO_PULSE_US`].
    Servo {
        /// The servo's signal, pulsed every 20 ms.
        pin: Pin,
        /// The pulse that raises the magnet.
        grip_us: u16,
        /// The pulse that lowers it.
        release_us: u16,
    },
}
