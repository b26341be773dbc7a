//! Moving the magnet, whether the chip turns the motors or a G-code controller does.

use adoube_brain::Link;
use adoube_motion::{Drive, DriveState, Step};
use adoube_protocols::gcode;
use adoube_wire::MotionState;
use anyhow::{Result, bail};

use super::{ANSWER_MS, Bench, GLANCE_MS};

/// Enough for GRBL to slow down, be reset and be told to let go. They are counted and not timed,
/// so that a computer that is held up still says it all.
const LET_GO_GLANCES: u32 = 150;

/// What a shell reports for a program that Ctrl+C has ended.
const INTERRUPTED: i32 = 130;

/// A gantry has stopped short, for this cause.
#[derive(Debug, thiserror::Error)]
#[error("the gantry has halted, because {0}")]
pub struct Halted(pub String);

impl Bench<'_> {
    /// Waits for the controller to answer, if there is one. By then its magnet is off.
    pub fn connect_controller(&mut self) -> Result<()> {
        let Some(controller) = self.board().controller().cloned() else {
            return Ok(());
        };
        let end_ms = self.now_ms() + 2 * ANSWER_MS * u64::from(self.board().patience());
        while self.drive().state() == DriveState::Offline {
            if let Some(trouble) = self.machine.controller_trouble() {
                bail!(trouble);
            }
            if self.now_ms() >= end_ms {
                bail!(
                    "The controller's port opens, but nothing answers as {} at {} baud. Check its \
                     power, and `dialect`, `port` and `baud` in [controller].",
                    controller.dialect.name(),
                    controller.baud,
                );
            }
            self.turn();
        }
        Ok(())
    }

    /// Finds the origin, and waits. A halt is a [`Halted`].
    pub fn home(&mut self) -> Result<()> {
        self.connect_controller()?;
        let now_ms = self.now_ms();
        self.drive().home(now_ms);
        self.finish_steps()
    }

    /// Carries out steps, and waits. A halt is a [`Halted`].
    pub fn carry_out(&mut self, steps: &[Step]) -> Result<()> {
        // A halt from before is a better cause than the refusal that it would bring.
        self.finish_steps()?;
        let now_ms = self.now_ms();
        self.drive().run(now_ms, steps)?;
        self.finish_steps()
    }

    /// Gives the board's controller a drive and a cable, or takes them away if it has none.
    pub(super) fn plug_controller(&mut self) {
        self.let_go();
        let controller = self.link.board().controller();
        self.machine.plug_controller(controller);
        self.controller = controller.map(gcode::drive);
    }

    /// Carries bytes both ways, and passes on a press of the stop button or of Ctrl+C.
    pub(super) fn tend_controller(&mut self) {
        if self.machine.take_interrupt() {
            self.let_go();
            std::process::exit(INTERRUPTED);
        }
        let now_ms = self.now_ms();
        let Some(drive) = &mut self.controller else {
            return;
        };
        let is_stopped = |link: &Link| link.report().is_some_and(|it| it.controls.stop);
        if is_stopped(&self.link)
            && !matches!(drive.state(), DriveState::Halted(_) | DriveState::Offline)
        {
            drive.stop(now_ms);
        }
        let heard = self.machine.talk_to_controller(&drive.take_bytes());
        drive.advance(now_ms, &heard);
    }

    /// Stops a controller that may be moving or gripping. Unlike our chip, it would go on for ever.
    pub(super) fn let_go(&mut self) {
        let now_ms = self.now_ms();
        let Some(drive) = self.controller.as_mut().filter(|_| self.may_be_live) else {
            return;
        };
        drive.stop(now_ms);
        for _ in 0..LET_GO_GLANCES {
            self.pause(GLANCE_MS);
        }
        self.may_be_live = false;
        if self.drive().state() == DriveState::Offline {
            self.say("The controller does not answer, so its magnet may be on. Cut its power.");
        }
    }

    /// The drives' own time-outs bound the wait.
    fn finish_steps(&mut self) -> Result<()> {
        self.may_be_live = true;
        loop {
            match self.drive().state() {
                DriveState::Homing | DriveState::Moving => self.turn(),
                DriveState::Ready => return Ok(()),
                DriveState::Halted(halt) => {
                    // Our own chip knows more of the cause.
                    let cause = match self.link.motion().map(|it| it.state) {
                        Some(MotionState::Halted(own)) => own.to_string(),
                        _ => halt.to_string(),
                    };
                    bail!(Halted(cause));
                }
                DriveState::Offline | DriveState::Unhomed => {
                    bail!("the gantry was lost before it had finished; check its cable and power")
                }
            }
        }
    }

    fn drive(&mut self) -> &mut dyn Drive {
        match &mut self.controller {
            Some(controller) => controller.as_mut(),
            None => &mut self.link,
        }
    }
}

impl Drop for Bench<'_> {
    fn drop(&mut self) {
        self.let_go();
    }
}
