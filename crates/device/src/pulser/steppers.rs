//! Two motors that turn together, one stroke at a time.

use adoube_wire::{Axis, Halt, Motor, Switch};

use super::Ramp;
use super::motor::Rotor;
use crate::Pins;
use crate::pins::is_firmly_closed;

/// From switching the coils on to the first step: 2 ms, for a driver to wake and a rotor to settle.
const LEAD_IN_TICKS: u8 = 20;

/// The switches that forbid a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guards {
    pub(crate) stop: Option<Switch>,
    pub(crate) ends: [Option<Switch>; 2],
}

impl Guards {
    /// The first of them that is closed.
    pub(crate) fn check(&self, pins: &mut impl Pins) -> Option<Halt> {
        let mut is_closed = |guard: Option<_>| guard.is_some_and(|it| is_firmly_closed(pins, it));
        if is_closed(self.stop) {
            Some(Halt::StopButton)
        } else if is_closed(self.ends[0]) {
            Some(Halt::EndSwitch(Axis::X))
        } else if is_closed(self.ends[1]) {
            Some(Halt::EndSwitch(Axis::Y))
        } else {
            None
        }
    }
}

/// A straight move from rest to rest.
///
/// The motor with further to go leads, and the other keeps up by Bresenham's rule.
#[derive(Debug)]
pub(crate) struct Stroke {
    is_forwards: [bool; 2],
    second_leads: bool,
    leader_steps: u32,
    follower_steps: u32,
    steps_left: u32,
    /// How far the follower is behind, in `leader_steps` to the step.
    lag: u32,
    lead_in_ticks: u8,
    ramp: Ramp,
    guards: Guards,
}

impl Stroke {
    pub(crate) fn new(motor_steps: [i32; 2], ramp: Ramp, guards: Guards) -> Self {
        let [first, second] = motor_steps.map(i32::unsigned_abs);
        let leader_steps = first.max(second);
        Self {
            is_forwards: motor_steps.map(|steps| steps >= 0),
            second_leads: second > first,
            leader_steps,
            follower_steps: first.min(second),
            steps_left: leader_steps,
            lag: leader_steps / 2,
            lead_in_ticks: LEAD_IN_TICKS,
            ramp,
            guards,
        }
    }
}

/// How the latest stroke is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Turning,
    Finished,
    /// It ended early at one of its guards.
    Tripped(Halt),
}

#[derive(Debug)]
pub(crate) struct Steppers {
    rotors: [Rotor; 2],
    stroke: Option<Stroke>,
    tripped: Option<Halt>,
}

impl Steppers {
    pub(crate) fn new(motors: [Motor; 2]) -> Self {
        Self {
            rotors: motors.map(Rotor::new),
            stroke: None,
            tripped: None,
        }
    }

    pub(crate) fn start(&mut self, stroke: Stroke) {
        self.stroke = Some(stroke);
        self.tripped = None;
    }

    /// After this the interrupt leaves the motors' pins alone.
    pub(crate) fn abort(&mut self) {
        self.stroke = None;
        self.tripped = None;
    }

    pub(crate) fn progress(&self) -> Progress {
        match self.stroke {
            Some(_) => Progress::Turning,
            None => self.tripped.map_or(Progress::Finished, Progress::Tripped),
        }
    }

    /// How far each motor is from the origin.
    pub(crate) fn steps(&self) -> [i32; 2] {
        [self.rotors[0].steps, self.rotors[1].steps]
    }

    pub(crate) fn set_origin(&mut self) {
        for rotor in &mut self.rotors {
            rotor.steps = 0;
        }
    }

    /// Whether another tick is needed.
    pub(super) fn tick(&mut self, pins: &mut impl Pins) -> bool {
        let Some(stroke) = &mut self.stroke else {
            return false;
        };
        let [first, second] = &mut self.rotors;
        if stroke.steps_left == 0 {
            self.stroke = None;
        } else if stroke.lead_in_ticks > 0 {
            if stroke.lead_in_ticks == LEAD_IN_TICKS {
                first.aim(stroke.is_forwards[0], pins);
                second.aim(stroke.is_forwards[1], pins);
            }
            stroke.lead_in_ticks -= 1;
        } else if stroke.ramp.tick(stroke.steps_left) {
            self.tripped = stroke.guards.check(pins);
            if self.tripped.is_some() {
                self.stroke = None;
                return false;
            }
            let (leader, follower) = if stroke.second_leads {
                (second, first)
            } else {
                (first, second)
            };
            leader.step(pins);
            stroke.steps_left -= 1;
            stroke.lag += stroke.follower_steps;
            if stroke.lag >= stroke.leader_steps {
                stroke.lag -= stroke.leader_steps;
                follower.step(pins);
            }
        }
        self.stroke.is_some()
    }
}
