//! Motors that take no time, for games in bulk. The magnet and the pieces are simulated as ever.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use adoube_motion::{Drive, DriveState, Refusal, Step, Vec2, WiredDrive};

use crate::table::Table;

#[derive(Default)]
struct Carriage {
    at: Vec2,
    grips: bool,
    is_homed: bool,
    steps: VecDeque<Step>,
    /// How many more steps it takes before it stalls halfway through one.
    steps_left: Option<u32>,
}

#[derive(Clone, Default)]
pub struct Quick(Arc<Mutex<Carriage>>);

impl Quick {
    /// Attaches a carriage, just switched on, to the table's brain.
    pub fn attach(table: &mut Table) -> Self {
        let quick = Self::default();
        let shared = quick.clone();
        table.brain.attach_drive(Box::new(quick.clone()));
        table.cable = Box::new(move |now_ms, _, board| {
            let mut carriage = shared.0.lock().unwrap();
            let mut due_ms = None;
            while let Some((at, grips)) = carriage.step() {
                board.move_magnet(now_ms, at.into(), grips);
                due_ms = Some(now_ms);
            }
            due_ms
        });
        quick
    }

    pub fn stall_after(&self, steps: u32) {
        self.0.lock().unwrap().steps_left = Some(steps);
    }

    pub fn has_stalled(&self) -> bool {
        self.0.lock().unwrap().steps_left == Some(0)
    }

    /// Where the carriage is.
    pub fn at(&self) -> [f32; 2] {
        self.0.lock().unwrap().at.into()
    }
}

impl Carriage {
    fn step(&mut self) -> Option<(Vec2, bool)> {
        if self.steps_left == Some(0) {
            return None;
        }
        let step = self.steps.pop_front()?;
        self.steps_left = self.steps_left.map(|left| left - 1);
        let stalls = self.steps_left == Some(0);
        match step {
            Step::Travel(to) | Step::Tow(to) if stalls => self.at = self.at.midpoint(to),
            Step::Travel(to) | Step::Tow(to) => self.at = to,
            Step::Grip => self.grips = true,
            Step::Release => self.grips = false,
        }
        Some((self.at, self.grips))
    }
}

impl Drive for Quick {
    fn home(&mut self, _: u64) {
        let mut carriage = self.0.lock().unwrap();
        carriage.steps = [Step::Travel(Vec2::ZERO)].into();
        carriage.is_homed = true;
    }

    fn run(&mut self, _: u64, steps: &[Step]) -> Result<(), Refusal> {
        self.0.lock().unwrap().steps.extend(steps);
        Ok(())
    }

    fn stop(&mut self, _: u64) {
        self.0.lock().unwrap().steps = [Step::Release].into();
    }

    fn state(&self) -> DriveState {
        let carriage = self.0.lock().unwrap();
        match carriage.is_homed {
            false => DriveState::Unhomed,
            true if carriage.steps.is_empty() && carriage.steps_left != Some(0) => {
                DriveState::Ready
            }
            true => DriveState::Moving,
        }
    }
}

impl WiredDrive for Quick {
    fn advance(&mut self, _: u64, _: &[u8]) {}

    fn take_bytes(&mut self) -> Vec<u8> {
        Vec::new()
    }

    fn deadline_ms(&self) -> Option<u64> {
        None
    }
}
