//! Two stepper motors, the carriage that they move, its end switches and its magnet.

use adoube_wire::{Driver, Gantry, Level, Magnet, Motor, Pin, Point};

use super::pins::Header;

/// An L293D's inputs 1 to 4 at each half step, going forwards.
const HALF_STEPS: [u8; 8] = [
    0b1010, 0b0010, 0b0110, 0b0100, 0b0101, 0b0001, 0b1001, 0b1000,
];

/// A gantry as it really is, whatever its chip believes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carriage {
    /// Where it is, in steps from where the end switches close. Homing backs away from there.
    pub position: Point,
    /// Whether the magnet grips.
    pub grips: bool,
    /// How many steps each motor has ever turned, forwards or back.
    pub steps_turned: [u64; 2],
}

#[derive(Debug)]
pub(super) struct Mechanism {
    wiring: Gantry,
    rotors: [Rotor; 2],
    grips: bool,
    servo_rose_us: Option<u64>,
}

#[derive(Debug, Default)]
struct Rotor {
    /// How far it has moved its belt from where both end switches close.
    steps: i32,
    turned: u64,
    /// Its place in [`HALF_STEPS`].
    phase: usize,
}

impl Mechanism {
    /// One whose carriage was left away from the origin.
    pub(super) fn new(wiring: Gantry) -> Self {
        let mut mechanism = Self {
            wiring,
            rotors: Default::default(),
            grips: false,
            servo_rose_us: None,
        };
        mechanism.push_to(Point::new(wiring.travel.x / 5, wiring.travel.y / 8));
        mechanism
    }

    pub(super) fn carriage(&self) -> Carriage {
        Carriage {
            position: self.position(),
            grips: self.grips,
            steps_turned: [self.rotors[0].turned, self.rotors[1].turned],
        }
    }

    pub(super) fn push_to(&mut self, position: Point) {
        for (rotor, steps) in self
            .rotors
            .iter_mut()
            .zip(self.wiring.kinematics.motor_steps(position))
        {
            rotor.steps = steps;
        }
    }

    /// Follows a pin that has just changed.
    pub(super) fn follow(&mut self, now_us: u64, header: &Header, pin: Pin) {
        for (rotor, motor) in self.rotors.iter_mut().zip(&self.wiring.motors) {
            if let Driver::StepDirection {
                step,
                direction,
                enable,
            } = motor.driver
                && pin == step
                && header.is_high(step)
                && enable.is_none_or(|enable| header.is_on(enable))
            {
                rotor.turn(motor, if header.is_high(direction) { 1 } else { -1 });
            }
        }
        match self.wiring.magnet {
            Magnet::Electromagnet(coil) => self.grips = header.is_on(coil),
            Magnet::Servo { pin: signal, .. } if pin != signal => {}
            Magnet::Servo { .. } if header.is_high(pin) => self.servo_rose_us = Some(now_us),
            // With no pulses, a servo stays where it is.
            Magnet::Servo {
                grip_us,
                release_us,
                ..
            } => {
                if let (Some(rose_us), Some(_)) = (self.servo_rose_us.take(), header.driven(pin)) {
                    let off_by = |width_us: u16| (now_us - rose_us).abs_diff(width_us.into());
                    self.grips = off_by(grip_us) < off_by(release_us);
                }
            }
        }
    }

    pub(super) fn has_coils(&self) -> bool {
        let is_four_wire = |motor: &Motor| matches!(motor.driver, Driver::FourWire { .. });
        self.wiring.motors.iter().any(is_four_wire)
    }

    /// Lets four-wire motors follow their coils. They are too heavy to follow each pin in turn.
    pub(super) fn settle(&mut self, header: &Header) {
        for (rotor, motor) in self.rotors.iter_mut().zip(&self.wiring.motors) {
            let Driver::FourWire { pins, half_steps } = motor.driver else {
                continue;
            };
            let inputs = pins
                .iter()
                .fold(0, |bits, &pin| bits << 1 | u8::from(header.is_high(pin)));
            // Off, between two full steps, or pulled equally both ways: it stays.
            let phase = HALF_STEPS.iter().position(|&known| known == inputs);
            let Some(phase) = phase.filter(|phase| half_steps || phase % 2 == 0) else {
                continue;
            };
            let halves = [0, 1, 2, 3, 0, -3, -2, -1][(phase + 8 - rotor.phase) % 8];
            if halves != 0 {
                rotor.phase = phase;
                rotor.turn(motor, if half_steps { halves } else { halves / 2 });
            }
        }
    }

    /// The level that a closed end switch holds a pin at.
    pub(super) fn output(&self, pin: Pin) -> Option<Level> {
        let axis = self.wiring.ends.iter().position(|end| end.pin == pin)?;
        let Point { x, y } = self.position();
        ([x, y][axis] <= 0).then_some(self.wiring.ends[axis].closed)
    }

    fn position(&self) -> Point {
        let [first, second] = &self.rotors;
        self.wiring.kinematics.point([first.steps, second.steps])
    }
}

impl Rotor {
    fn turn(&mut self, motor: &Motor, steps: i32) {
        self.steps = self
            .steps
            .wrapping_add(if motor.reversed { -steps } else { steps });
        self.turned += u64::from(steps.unsigned_abs());
    }
}
