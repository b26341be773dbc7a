//! What a mock controller is bolted to.

use alloc::collections::VecDeque;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use adoube_board::{Controller, End, MagnetOutput};
use adoube_motion::Vec2;

/// The share of its top speed at which the carriage homes.
const HOMING_SHARE: f32 = 0.3;

/// How far out a controller's idea of the place is, after steps were missed.
const SLIP_MM: f32 = 3.0;

/// A carriage that moves at a steady speed, and its magnet.
#[derive(Debug)]
pub struct Machine {
    pub(super) now_ms: u64,
    pub(super) printed: Vec<u8>,
    pub(super) trail: Vec<Moment>,
    pub(super) misses_switch: bool,
    /// The share of its speed at which the carriage goes.
    pub(super) throttle: f32,
    pub(super) top_speed_mm_s: f32,
    pub(super) travel_mm: Vec2,
    place_mm: Vec2,
    /// Along each axis, whether the controller counts up or down away from home.
    signs: Vec2,
    /// The controller's machine coordinates at the true origin.
    zero: Vec2,
    /// Where to, and how fast in mm/s.
    moves: VecDeque<(Vec2, f32)>,
    magnet: MagnetOutput,
    grips: bool,
    complaints: Vec<String>,
}

/// The carriage came here in a straight line, and then the magnet was like this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Millimetres from home.
    pub place_mm: Vec2,
    /// Whether the magnet grips.
    pub grips: bool,
}

impl Machine {
    /// Where the carriage is, in millimetres from home.
    pub fn place_mm(&self) -> Vec2 {
        self.place_mm
    }

    /// Whether the magnet grips.
    pub fn grips(&self) -> bool {
        self.grips
    }

    /// Whether moves are queued or under way.
    pub fn is_moving(&self) -> bool {
        !self.moves.is_empty()
    }

    /// What the host did that no host should.
    pub fn complaints(&self) -> &[String] {
        &self.complaints
    }

    pub(super) fn new(controller: &Controller) -> Self {
        let travel_mm = Vec2::from(controller.travel_mm.map(f32::from));
        let sign = |end| if end == End::Low { 1.0 } else { -1.0 };
        Self {
            now_ms: 0,
            printed: Vec::new(),
            trail: Vec::new(),
            misses_switch: false,
            throttle: 1.0,
            top_speed_mm_s: controller.speed_mm_s.into(),
            place_mm: travel_mm * Vec2::new(0.3, 0.2),
            travel_mm,
            signs: controller.homes_to.map(sign).into(),
            zero: Vec2::ZERO,
            moves: VecDeque::new(),
            magnet: controller.magnet,
            grips: false,
            complaints: Vec::new(),
        }
    }

    pub(super) fn tick(&mut self) {
        self.now_ms += 1;
        let Some(&(to_mm, speed_mm_s)) = self.moves.front() else {
            return;
        };
        let stride_mm = speed_mm_s * self.throttle / 1_000.0;
        self.place_mm = self.place_mm.move_towards(to_mm, stride_mm);
        if self.place_mm == to_mm {
            self.moves.pop_front();
            self.mark();
        }
    }

    pub(super) fn mark(&mut self) {
        let Self {
            place_mm, grips, ..
        } = *self;
        self.trail.push(Moment { place_mm, grips });
    }

    pub(super) fn print(&mut self, line: &str, ending: &str) {
        self.printed.extend(line.bytes().chain(ending.bytes()));
    }

    pub(super) fn complain(&mut self, complaint: &str) {
        let complaint = format!("at {} ms, {complaint}", self.now_ms);
        self.complaints.push(complaint);
    }

    /// Where the controller believes that the carriage is.
    pub(super) fn coordinates(&self) -> Vec2 {
        self.zero + self.signs * self.place_mm
    }

    /// Where it believes that the queued moves end.
    pub(super) fn planned(&self) -> Vec2 {
        let end_mm = self.moves.back().map_or(self.place_mm, |last| last.0);
        self.zero + self.signs * end_mm
    }

    /// The nearest coordinates that the carriage can reach.
    pub(super) fn clamp(&self, coordinates: Vec2) -> Vec2 {
        let far = self.zero + self.signs * self.travel_mm;
        coordinates.clamp(self.zero.min(far), self.zero.max(far))
    }

    pub(super) fn queued(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn queue(&mut self, coordinates: Vec2, speed_mm_s: f32) {
        let to_mm = (coordinates - self.zero) * self.signs;
        self.moves.push_back((to_mm, speed_mm_s));
    }

    pub(super) fn seek_home(&mut self) {
        if self.grips {
            self.complain("the carriage homed with the magnet on");
        }
        let speed_mm_s = self.top_speed_mm_s * HOMING_SHARE;
        self.moves.push_back((Vec2::ZERO, speed_mm_s));
    }

    /// Makes the controller's coordinates run up to `top` along both axes.
    pub(super) fn find_home(&mut self, top: Vec2) {
        self.zero = top - self.travel_mm * self.signs.max(Vec2::ZERO);
    }

    /// Drops the moves. Stopping dead loses steps.
    pub(super) fn halt(&mut self) {
        if self.is_moving() && self.throttle > 0.0 {
            self.slip();
        }
        self.moves.clear();
        self.throttle = 1.0;
        self.mark();
    }

    pub(super) fn slip(&mut self) {
        self.zero += SLIP_MM;
    }

    /// The controller starts counting from wherever the carriage is.
    pub(super) fn power_up(&mut self) {
        self.halt();
        self.switch_off();
        self.zero = -self.signs * self.place_mm;
    }

    /// Every output goes low. A servo stays where it is.
    pub(super) fn switch_off(&mut self) {
        if !matches!(self.magnet, MagnetOutput::Servo { .. }) {
            self.set_grip(false);
        }
    }

    /// Sets the output that an `M` code and its `P` name to a level or an angle.
    pub(super) fn set_output(&mut self, code: u16, which: Option<f32>, level: f32) {
        let is = |number: u8| which.unwrap_or(0.0) == f32::from(number);
        match (self.magnet, code) {
            (MagnetOutput::Coolant, 8) => self.set_grip(level > 0.0),
            (MagnetOutput::Spindle { power }, 3) => self.set_grip(level >= f32::from(power)),
            (MagnetOutput::Fan { index }, 106) if is(index) => self.set_grip(level >= 255.0),
            (MagnetOutput::Pin { number }, 42) if is(number) => self.set_grip(level >= 255.0),
            (
                MagnetOutput::Servo {
                    index,
                    release_degrees,
                    ..
                },
                280,
            ) if is(index) => self.set_grip(level != f32::from(release_degrees)),
            _ => {}
        }
    }

    fn set_grip(&mut self, grips: bool) {
        if grips != self.grips {
            self.grips = grips;
            self.mark();
        }
    }
}
