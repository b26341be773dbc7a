//! The strokes that find the origin.

use adoube_wire::{Axis, Gantry, Halt, Home, Point, Switch};

use crate::Pins;
use crate::pins::is_closed;
use crate::pulser::{Guards, Ramp, Stroke};

/// How many times the carriage backs away from a switch that is closed from the start. A switch
/// that is broken or of the other polarity so cannot run it into the far end.
const MAX_LEAVES: u8 = 4;

#[derive(Debug)]
pub(super) struct Homing {
    order: Home,
    started_ms: u32,
    axis: Axis,
    leg: Leg,
}

#[derive(Clone, Copy, Debug)]
enum Leg {
    /// Getting clear of both switches, with so many strokes made on each axis.
    Leave([u8; 2]),
    Seek,
    BackOff,
}

impl Homing {
    pub(super) fn new(now_ms: u32, order: Home) -> Self {
        Self {
            order,
            started_ms: now_ms,
            axis: Axis::X,
            leg: Leg::Leave([0; 2]),
        }
    }

    pub(super) fn check_time(&self, now_ms: u32) -> Result<(), Halt> {
        if now_ms.wrapping_sub(self.started_ms) >= self.order.timeout_ms {
            return Err(Halt::HomingTimedOut(self.axis));
        }
        Ok(())
    }

    /// The first stroke, or the one after a stroke that ended so. `None` at the origin.
    pub(super) fn next(
        &mut self,
        tripped: Option<Halt>,
        wiring: &Gantry,
        stop: Option<Switch>,
        pins: &mut impl Pins,
    ) -> Result<Option<Stroke>, Halt> {
        let mut is_at_end = |axis: Axis| is_closed(pins, wiring.ends[axis as usize]);
        (self.leg, self.axis) = match (self.leg, tripped) {
            (Leg::Seek, Some(Halt::EndSwitch(axis))) if axis == self.axis => (Leg::BackOff, axis),
            (_, Some(halt)) => return Err(halt),
            (Leg::Seek, None) => return Err(Halt::HomingTimedOut(self.axis)),
            (Leg::Leave(mut made), None) => match Axis::ALL.into_iter().find(|&it| is_at_end(it)) {
                Some(axis) if made[axis as usize] == MAX_LEAVES => {
                    return Err(Halt::EndSwitchStuck(axis));
                }
                Some(axis) => {
                    made[axis as usize] += 1;
                    (Leg::Leave(made), axis)
                }
                None => (Leg::Seek, Axis::X),
            },
            (Leg::BackOff, None) if is_at_end(self.axis) => {
                return Err(Halt::EndSwitchStuck(self.axis));
            }
            (Leg::BackOff, None) if self.axis == Axis::X => (Leg::Seek, Axis::Y),
            (Leg::BackOff, None) => return Ok(None),
        };
        Ok(Some(self.stroke(wiring, stop)))
    }

    fn stroke(&self, wiring: &Gantry, stop: Option<Switch>) -> Stroke {
        let mut ends = wiring.ends.map(Some);
        let mut steps = i32::from(self.order.back_off_steps);
        match self.leg {
            Leg::Leave(_) => ends = [None; 2],
            Leg::Seek => {
                // A switch that is missing must not leave the motor grinding for long.
                let travel = match self.axis {
                    Axis::X => wiring.travel.x,
                    Axis::Y => wiring.travel.y,
                };
                steps = -(travel + travel / 4 + steps * i32::from(MAX_LEAVES));
            }
            Leg::BackOff => ends[self.axis as usize] = None,
        }
        let distance = match self.axis {
            Axis::X => Point::new(steps, 0),
            Axis::Y => Point::new(0, steps),
        };
        let ramp = Ramp::steady(self.order.speed);
        Stroke::new(
            wiring.kinematics.motor_steps(distance),
            ramp,
            Guards { stop, ends },
        )
    }
}
