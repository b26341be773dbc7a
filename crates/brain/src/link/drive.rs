//! Our own firmware as a robot's motors.

use alloc::string::ToString;

use adoube_motion::{Drive, DriveState, Halt, Refusal, Step};
use adoube_wire::MotionState;

use super::Link;

impl Drive for Link {
    fn home(&mut self, now_ms: u64) {
        self.clear(now_ms);
        // Offline, there is nothing to do.
        let _ = Link::home(self, now_ms);
    }

    fn run(&mut self, now_ms: u64, steps: &[Step]) -> Result<(), Refusal> {
        let has_room = (self.connection.as_ref()).is_some_and(|it| it.gantry.room() >= steps.len());
        let is_ready = has_room && matches!(self.state(), DriveState::Ready | DriveState::Moving);
        let gantry = self.board.gantry().filter(|_| is_ready);
        let gantry = gantry.ok_or(Refusal::NotReady)?;
        for step in steps {
            if let Step::Travel(to) | Step::Tow(to) = *step {
                (gantry.point(to.x, to.y)).map_err(|_| Refusal::OutOfReach(to))?;
            }
        }
        let taken = steps.iter().try_for_each(|step| match *step {
            Step::Travel(to) => self.line_to(now_ms, to.x, to.y, false),
            Step::Tow(to) => self.line_to(now_ms, to.x, to.y, true),
            Step::Grip => self.magnet(now_ms, true),
            Step::Release => self.magnet(now_ms, false),
        });
        taken.map_err(|_| Refusal::NotReady)
    }

    fn stop(&mut self, now_ms: u64) {
        Link::stop(self, now_ms);
    }

    fn state(&self) -> DriveState {
        let (Some(status), Some(connection)) = (self.motion(), &self.connection) else {
            return DriveState::Offline;
        };
        match status.state {
            MotionState::Halted(adoube_wire::Halt::Asked | adoube_wire::Halt::StopButton) => {
                DriveState::Halted(Halt::Asked)
            }
            MotionState::Halted(cause) => DriveState::Halted(Halt::Fault(cause.to_string())),
            _ if connection.gantry.is_homing() => DriveState::Homing,
            MotionState::Unhomed => DriveState::Unhomed,
            MotionState::Idle if status.is_done => DriveState::Ready,
            _ => DriveState::Moving,
        }
    }
}
