//! How the virtual board is built, as the page asks for it and as it is stored.

use std::ops::RangeInclusive;
use std::str::FromStr;

use adoube_sim::{GantryRig, Rig, Sensing, SensorFault};
use serde::{Deserialize, Serialize};

use super::request::SquareJson;

/// How many times as fast as a real one the virtual robot can be.
const ROBOT_SPEEDS: RangeInclusive<u8> = 1..=5;

/// A weak magnet drops its piece in one of this many drags.
const CLUMSY_ONE_IN: u32 = 5;

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RigJson {
    pub robot: bool,
    pub speed: Speed,
    clumsy: bool,
    sensing: SensingJson,
    bounce: bool,
    slide: bool,
    one_colour: bool,
    pub auto_hand: bool,
    faults: Vec<FaultJson>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum SensingJson {
    Occupancy,
    Identity,
    Keys,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
struct FaultJson {
    square: SquareJson,
    kind: FaultKind,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum FaultKind {
    Dead,
    Stuck,
    Flaky,
}

/// A multiple of a real robot's speed, within its limits.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "u8")]
pub struct Speed(u8);

impl TryFrom<u8> for Speed {
    type Error = String;

    fn try_from(times: u8) -> Result<Self, String> {
        let (least, most) = ROBOT_SPEEDS.into_inner();
        (ROBOT_SPEEDS.contains(&times).then_some(Self(times)))
            .ok_or_else(|| format!("speeds run from {least} to {most}"))
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // What is no number gets the same answer as one that is out of range.
        text.parse().unwrap_or(0).try_into()
    }
}

impl Default for RigJson {
    fn default() -> Self {
        Self {
            robot: true,
            speed: Speed(1),
            clumsy: false,
            sensing: SensingJson::Occupancy,
            bounce: false,
            slide: false,
            one_colour: false,
            auto_hand: false,
            faults: Vec::new(),
        }
    }
}

impl RigJson {
    /// The virtual board that it describes.
    pub fn rig(&self) -> Rig {
        let faults = self.faults.iter().map(|fault| {
            let kind = match fault.kind {
                FaultKind::Dead => SensorFault::Dead,
                FaultKind::Stuck => SensorFault::Stuck,
                FaultKind::Flaky => SensorFault::Flaky,
            };
            (fault.square.0, kind)
        });
        Rig {
            sensing: match self.sensing {
                SensingJson::Occupancy => Sensing::Occupancy,
                SensingJson::Identity => Sensing::Identity,
                SensingJson::Keys => Sensing::Keys,
            },
            bounce: self.bounce,
            one_colour: self.one_colour,
            buttons: true,
            faults: faults.collect(),
            gantry: self.robot.then(|| GantryRig {
                speed_percent: 100 * u16::from(self.speed.0),
                ..GantryRig::default()
            }),
            drop_one_in: if self.clumsy { CLUMSY_ONE_IN } else { 0 },
            ..Rig::default()
        }
    }

    /// The same board with its broken sensors named from the other side.
    pub fn turned_if(mut self, turned: bool) -> Self {
        for fault in self.faults.iter_mut().filter(|_| turned) {
            fault.square.0 = fault.square.0.rotate_180();
        }
        self
    }
}
