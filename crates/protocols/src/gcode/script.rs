//! Steps as lines of G-code.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use adoube_board::{Controller, Dialect, MagnetOutput};
use adoube_motion::{Refusal, Step, Vec2};

/// Millimetres, and places rather than distances.
const MODES: &str = "G21 G90";

/// Homing is given this, and the time to cross both axes at [`SLOWEST_HOMING_MM_S`].
const HOMING_SPARE_MS: u64 = 20_000;

/// GRBL seeks its switches at 8 mm/s unless it is told otherwise.
const SLOWEST_HOMING_MM_S: u64 = 5;

/// One line, without its ending.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub kind: Kind,
    /// Whether the work goes on if the controller refuses it.
    pub may_fail: bool,
}

/// When a line is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// At once.
    Plain,
    /// Once the move is queued. The move itself takes at least this long.
    Move { least_ms: u64 },
    /// When every move has ended.
    Wait,
    /// After this long.
    Dwell { ms: u64 },
    /// When the origin has been found, which takes this long at most.
    Home { most_ms: u64 },
}

/// Writes lines for one controller, and knows where they leave the carriage.
#[derive(Debug)]
pub struct Script {
    pub controller: Controller,
    place_mm: Vec2,
}

impl Line {
    pub fn new(text: impl Into<String>, kind: Kind) -> Self {
        Self {
            text: text.into(),
            kind,
            may_fail: false,
        }
    }

    /// A line that is answered at once, and that the work does not depend on.
    pub fn optional(text: impl Into<String>) -> Self {
        Self {
            may_fail: true,
            ..Self::new(text, Kind::Plain)
        }
    }
}

impl Script {
    pub fn new(controller: &Controller) -> Self {
        Self {
            controller: controller.clone(),
            place_mm: Vec2::ZERO,
        }
    }

    /// Where the lines so far leave the carriage, in the controller's coordinates.
    pub fn target(&self) -> Vec2 {
        self.controller.coordinates(self.place_mm.into()).into()
    }

    /// Lets go, finds the switches, and calls that place X0 Y0.
    pub fn home(&mut self) -> Vec<Line> {
        self.place_mm = Vec2::ZERO;
        let way_mm: u64 = self.controller.travel_mm.map(u64::from).iter().sum();
        let most_ms = HOMING_SPARE_MS + way_mm * 1_000 / SLOWEST_HOMING_MM_S;
        let plain = |text| Line::new(text, Kind::Plain);
        let [release, settle] = self.switch(false);
        match self.controller.dialect {
            Dialect::Grbl => {
                // A controller that stays locked until it has homed refuses these. Its outputs are
                // off in that state, but a servo may well be up.
                let may_fail = !matches!(self.controller.magnet, MagnetOutput::Servo { .. });
                vec![
                    Line::optional("$X"),
                    Line {
                        may_fail,
                        ..release
                    },
                    Line { may_fail, ..settle },
                    Line::new("$H", Kind::Home { most_ms }),
                    plain(MODES),
                    // GRBL's own coordinates put home at the end of its travel, less a pull-off.
                    plain("G92 X0 Y0"),
                ]
            }
            Dialect::Marlin => {
                let mut lines = vec![release, settle];
                // Without the axes, it would home Z too.
                lines.push(Line::new("G28 X Y", Kind::Home { most_ms }));
                // Marlin reads one command a line. `M18 S0` stops its motors from timing out.
                lines.extend(MODES.split(' ').chain(["G92 X0 Y0", "M18 S0"]).map(plain));
                lines
            }
        }
    }

    /// Lines whose last is answered only when all of these steps are done.
    pub fn steps(&mut self, steps: &[Step]) -> Result<Vec<Line>, Refusal> {
        steps.iter().try_for_each(|&step| self.check(step))?;
        let mut lines = Vec::new();
        for &step in steps {
            match step {
                Step::Travel(to) => lines.push(self.go(to, false)),
                Step::Tow(to) => lines.push(self.go(to, true)),
                Step::Grip | Step::Release => {
                    // Some outputs change at once, whatever moves are still queued.
                    lines.push(self.wait());
                    lines.extend(self.switch(step == Step::Grip));
                }
            }
        }
        if matches!(steps.last(), Some(Step::Travel(_) | Step::Tow(_))) {
            lines.push(self.wait());
        }
        Ok(lines)
    }

    /// The code that makes the magnet grip, or let go.
    pub fn magnet(&self, grips: bool) -> String {
        match (self.controller.magnet, grips) {
            (MagnetOutput::Coolant, true) => "M8".into(),
            (MagnetOutput::Coolant, false) => "M9".into(),
            (MagnetOutput::Spindle { power }, true) => format!("M3 S{power}"),
            (MagnetOutput::Spindle { .. }, false) => "M5".into(),
            (MagnetOutput::Fan { index }, true) => format!("M106 P{index} S255"),
            (MagnetOutput::Fan { index }, false) => format!("M107 P{index}"),
            (MagnetOutput::Pin { number }, true) => format!("M42 P{number} S255"),
            (MagnetOutput::Pin { number }, false) => format!("M42 P{number} S0"),
            (
                MagnetOutput::Servo {
                    index,
                    grip_degrees,
                    release_degrees,
                },
                _,
            ) => {
                let degrees = if grips { grip_degrees } else { release_degrees };
                format!("M280 P{index} S{degrees}")
            }
        }
    }

    fn check(&self, step: Step) -> Result<(), Refusal> {
        let travel_mm = Vec2::from(self.controller.travel_mm.map(f32::from));
        let is_in_reach = |to: Vec2| (to.cmpge(Vec2::ZERO) & to.cmple(travel_mm)).all();
        match step {
            Step::Travel(to) | Step::Tow(to) if !is_in_reach(to) => Err(Refusal::OutOfReach(to)),
            _ => Ok(()),
        }
    }

    fn go(&mut self, to_mm: Vec2, tows: bool) -> Line {
        let (code, speed_mm_s) = if tows {
            ("G1", self.controller.drag_speed_mm_s)
        } else {
            ("G0", self.controller.speed_mm_s)
        };
        let least_ms = self.place_mm.distance(to_mm) * 1_000.0 / f32::from(speed_mm_s.max(1));
        self.place_mm = to_mm;
        let Vec2 { x, y } = self.target();
        let mut text = format!("{code} X{x:.3} Y{y:.3}");
        // GRBL's `G0` goes at the controller's own top speed. A feed rate is in mm a minute.
        if tows || self.controller.dialect == Dialect::Marlin {
            text += &format!(" F{}", u32::from(speed_mm_s) * 60);
        }
        let least_ms = least_ms as u64;
        Line::new(text, Kind::Move { least_ms })
    }

    fn wait(&self) -> Line {
        let text = match self.controller.dialect {
            Dialect::Grbl => "G4 P0.01",
            Dialect::Marlin => "M400",
        };
        Line::new(text, Kind::Wait)
    }

    fn switch(&self, grips: bool) -> [Line; 2] {
        let ms = u64::from(self.controller.settle_ms);
        // The same letter means seconds to one, and milliseconds to the other.
        let dwell = match self.controller.dialect {
            Dialect::Grbl => format!("G4 P{}.{:03}", ms / 1_000, ms % 1_000),
            Dialect::Marlin => format!("G4 P{ms}"),
        };
        [
            Line::new(self.magnet(grips), Kind::Plain),
            Line::new(dwell, Kind::Dwell { ms }),
        ]
    }
}
