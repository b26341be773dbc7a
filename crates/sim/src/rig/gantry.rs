//! The gantry that a rig can have.

use std::ops::RangeInclusive;

use adoube_board::{Gantry, Gearing, Layout, Length, Robot};
use adoube_wire::{Driver, Kinematics, Level, Magnet, Motor, Output, Pin, StatusLight, Switch};

use crate::surface::Surface;

/// Room for two columns of the widest pieces.
const PARKING_MM: f32 = 70.0;

/// How far the carriage can go beyond the squares and the parking.
const OVERRUN_MM: f32 = 10.0;

/// Half a millimetre a step. Each step is simulated, so finer ones would only cost time.
const GEARING: Gearing = Gearing {
    steps_per_turn: 200,
    microsteps: 1,
    um_per_turn: 100_000,
};

/// Enough for two pieces that are each most of a step from where they were sent.
const CLEARANCE_MM: f32 = 1.5;

/// The most that a description allows.
const MAX_SPEED_MM_S: u32 = 1_000;
const MAX_ACCELERATION_MM_S2: u32 = 20_000;

/// A calibrated gantry under 50 mm squares, with a stop button and a status light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GantryRig {
    /// How fast it works, held within [`SPEEDS_PERCENT`](Self::SPEEDS_PERCENT). At 100 it tows at
    /// 200 mm/s and travels at 400, and it never goes above 1,000.
    pub speed_percent: u16,
    /// Whether it has a permanent magnet that a servo lifts, in place of an electromagnet.
    pub servo: bool,
    /// Whether there is room for two columns of parked pieces on each side.
    pub parking: bool,
}

impl Default for GantryRig {
    fn default() -> Self {
        Self {
            speed_percent: 100,
            servo: false,
            parking: true,
        }
    }
}

impl GantryRig {
    /// The slowest and the fastest that it can be set to.
    pub const SPEEDS_PERCENT: RangeInclusive<u16> = 25..=1_000;

    /// Adds it to a machine, on pins 30 to 40.
    pub(super) fn fit(&self, layout: &mut Layout) {
        let surface = Surface::CLUB;
        let origin_mm = [PARKING_MM + OVERRUN_MM, OVERRUN_MM];
        let travel_mm = origin_mm.map(|mm| (surface.side_mm() + 2.0 * mm) as u16);
        layout.gantry = Some(self.gantry(travel_mm));
        layout.robot = Some(Robot {
            bases: surface.base_mm.map(Length::from_mm),
            clearance: Length::from_mm(CLEARANCE_MM),
            parking: [Length::from_mm(if self.parking { PARKING_MM } else { 0.0 }); 2],
            ..Robot::aligned(surface.square_mm, surface.base_mm.king, origin_mm)
        });
        layout.panel.stop = Some(switch(37));
        layout.panel.status = Some(StatusLight {
            red: Pin(38),
            green: Pin(39),
            blue: Pin(40),
        });
    }

    fn gantry(&self, travel_mm: [u16; 2]) -> Gantry {
        let (slowest, fastest) = Self::SPEEDS_PERCENT.into_inner();
        let percent = u32::from(self.speed_percent.clamp(slowest, fastest));
        let scaled = |usual: u32, most: u32| (usual * percent / 100).min(most) as u16;
        // A servo hears of a change only with its next pulse.
        let least_settle_ms = if self.servo { 30 } else { 0 };
        Gantry {
            kinematics: Kinematics::Cartesian,
            motors: [motor(30, 31), motor(32, 33)],
            gearing: [GEARING; 2],
            ends: [switch(34), switch(35)],
            travel_mm,
            back_off_mm: 2,
            speed_mm_s: scaled(400, MAX_SPEED_MM_S),
            drag_speed_mm_s: scaled(200, MAX_SPEED_MM_S),
            homing_speed_mm_s: scaled(300, MAX_SPEED_MM_S),
            acceleration_mm_s2: scaled(2_500, MAX_ACCELERATION_MM_S2),
            magnet: self.magnet(Pin(36)),
            settle_ms: (10_000 / percent).max(least_settle_ms) as u16,
        }
    }

    fn magnet(&self, pin: Pin) -> Magnet {
        if self.servo {
            Magnet::Servo {
                pin,
                grip_us: 2_000,
                release_us: 1_000,
            }
        } else {
            Magnet::Electromagnet(Output {
                pin,
                on: Level::High,
            })
        }
    }
}

fn motor(step: u8, direction: u8) -> Motor {
    Motor {
        driver: Driver::StepDirection {
            step: Pin(step),
            direction: Pin(direction),
            enable: None,
        },
        reversed: false,
    }
}

pub(super) fn switch(pin: u8) -> Switch {
    Switch {
        pin: Pin(pin),
        closed: Level::Low,
    }
}
