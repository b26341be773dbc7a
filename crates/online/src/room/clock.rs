//! A room's Fischer clock. It starts once both sides have moved, so that each can settle first.

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::{ClockState, Refusal, Side};
use crate::Pace;

const MOST_BASE_S: u32 = 180 * 60;
const MOST_INCREMENT_S: u32 = 180;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    base_s: u32,
    increment_s: u32,
    /// White's time and Black's, as the turn began.
    left_ms: [u32; 2],
    /// Whose time runs, and since when.
    running: Option<(Side, u64)>,
}

impl Clock {
    pub fn new(pace: Pace) -> Result<Option<Self>, Refusal> {
        match pace {
            Pace::Untimed => Ok(None),
            Pace::Timed {
                base_s: base_s @ 1..=MOST_BASE_S,
                increment_s: increment_s @ ..=MOST_INCREMENT_S,
            } => Ok(Some(Self {
                base_s,
                increment_s,
                left_ms: [base_s * 1_000; 2],
                running: None,
            })),
            _ => Err(Refusal::Clock),
        }
    }

    pub fn reset(&mut self) {
        (self.left_ms, self.running) = ([self.base_s.saturating_mul(1_000); 2], None);
    }

    /// Charges whoever is running, and then runs the time of `next`, if anybody's.
    pub fn switch(&mut self, now_ms: u64, next: Option<Color>) {
        self.left_ms = self.shown_ms(now_ms);
        self.running = next.map(|it| (it.into(), now_ms));
    }

    /// The same after a move, which earns its increment if its time ran.
    pub fn press(&mut self, now_ms: u64, next: Option<Color>) {
        let mover = self.running;
        self.switch(now_ms, next);
        if let Some((side, _)) = mover {
            let left_ms = &mut self.left_ms[side as usize];
            *left_ms = left_ms.saturating_add(self.increment_s.saturating_mul(1_000));
        }
    }

    /// Gives back what has been used of this turn.
    pub fn restart_turn(&mut self, now_ms: u64) {
        self.running = self.running.map(|(side, _)| (side, now_ms));
    }

    /// Whose flag falls next, and when.
    pub fn flag(&self) -> Option<(Color, u64)> {
        let (side, since_ms) = self.running?;
        Some((
            side.into(),
            since_ms + u64::from(self.left_ms[side as usize]),
        ))
    }

    pub fn state(&self, now_ms: u64) -> ClockState {
        let [white_ms, black_ms] = self.shown_ms(now_ms);
        ClockState {
            base_s: self.base_s,
            increment_s: self.increment_s,
            white_ms,
            black_ms,
            running: self.running.map(|(side, _)| side),
        }
    }

    fn shown_ms(&self, now_ms: u64) -> [u32; 2] {
        let mut left_ms = self.left_ms;
        if let Some((side, since_ms)) = self.running {
            let used_ms = u32::try_from(now_ms.saturating_sub(since_ms)).unwrap_or(u32::MAX);
            left_ms[side as usize] = left_ms[side as usize].saturating_sub(used_ms);
        }
        left_ms
    }
}
