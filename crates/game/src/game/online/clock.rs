//! The server's clock, counted on from its last ruling. Nothing at the board can stop it.

use adoube_clock::Dial;
use shakmaty::{ByColor, Color, Position};

use super::Post;
use crate::game::Game;
use crate::timing::player;
use crate::{ClockFace, Ruling};

impl Game {
    pub(in crate::game) fn server_face(&self) -> Option<ClockFace> {
        let (record, ruling) = (self.kept_record(), self.server.ruling.as_ref()?);
        let (timing, clock) = (record.timing.as_ref()?, ruling.clock?);
        let used_ms = self.tracker.now_ms().saturating_sub(self.server.ruled_ms);
        let dial = |side: Color| {
            let used_ms = used_ms * u64::from(clock.running == Some(side));
            let left_ms = u64::from(clock.left_ms[side]).saturating_sub(used_ms) as u32;
            let moves = (ruling.moves.len() + usize::from(side == record.start.turn())) / 2;
            Dial {
                left_ms,
                delay_ms: 0,
                to_flag_ms: Some(left_ms),
                per_move_ms: 0,
                moves_to_go: None,
                moves: moves as u16,
                overtime: None,
                is_low: left_ms <= timing.control.of(player(side)).low_ms(),
                is_out: false,
            }
        };
        Some(ClockFace {
            dials: ByColor::new_with(dial),
            running: clock.running,
            is_paused: false,
            is_started: ruling.moves.len() >= 2,
        })
    }

    /// When time becomes low, a move is overdue, or a game can be claimed.
    pub(in crate::game) fn server_deadline_ms(&self) -> Option<u64> {
        let low_ms = || {
            let clock = self.server.ruling.as_ref()?.clock?;
            let (side, timing) = (clock.running?, self.record.timing.as_ref()?);
            let spare_ms =
                clock.left_ms[side].checked_sub(timing.control.of(player(side)).low_ms());
            Some(self.server.ruled_ms + u64::from(spare_ms?))
        };
        let overdue_ms = (self.server.post != Post::Nothing).then_some(self.server.overdue_ms);
        let deadlines = low_ms()
            .into_iter()
            .chain(self.server.absence.flatten())
            .chain(overdue_ms);
        deadlines.filter(|&ms| ms > self.tracker.now_ms()).min()
    }

    pub(super) fn copy_the_times(&mut self, ruling: &Ruling) {
        if let (Some(timing), Some(clock)) = (&mut self.kept_record_mut().timing, ruling.clock) {
            timing.copy(ruling.moves.len(), clock.left_ms);
            self.announce_a_change();
        }
    }
}
