//! The chip's end of the conversation.

use adoube_wire::{
    Abilities, Command, Config, Decoder, FrameError, MAX_LEDS, Message, Outcome, Refusal, Request,
    Response,
};

use crate::reporter::Reporter;
use crate::strip::Picture;
use crate::{Chip, Mode};

/// All of a firmware's logic, in less than 1 KiB of RAM.
///
/// The main loop calls [`receive`](Self::receive) with whatever bytes have arrived, and
/// [`poll`](Self::poll) at least once every [`SCAN_PERIOD_MS`](crate::SCAN_PERIOD_MS). The clock
/// may start anywhere, and wraps. No pin is touched until the host has said what is wired to it.
#[derive(Debug, Default)]
pub struct Device {
    decoder: Decoder<Request>,
    /// The latest request's number and outcome. `None` until a host says hello.
    answered: Option<(u8, Outcome)>,
    job: Option<Job>,
    picture: Picture,
}

/// What a configured chip is doing.
#[derive(Debug)]
struct Job {
    config: Config,
    reporter: Reporter,
}

impl Device {
    /// Takes bytes from the host, and runs and answers the requests that they complete.
    pub fn receive(&mut self, now_ms: u32, bytes: &[u8], chip: &mut impl Chip) {
        for &byte in bytes {
            match self.decoder.push(byte) {
                Some(Ok(request)) => self.handle(now_ms, &request, chip),
                // The host cannot read this answer either, but learns our version from its frame.
                Some(Err(FrameError::Version(_))) => {
                    answer(0, Outcome::Refused(Refusal::Version), chip);
                }
                Some(Err(FrameError::Damaged | FrameError::Unknown)) | None => {}
            }
        }
    }

    /// Scans the sensors and reports to the host, if either is due.
    pub fn poll(&mut self, now_ms: u32, chip: &mut impl Chip) {
        if let Some(job) = &mut self.job {
            job.reporter.poll(now_ms, chip);
        }
    }

    /// How long the device will send nothing if no sensor changes; `None` until it is configured.
    ///
    /// A caller who knows that the sensors are still need not poll before then.
    pub fn quiet_ms(&self, now_ms: u32) -> Option<u32> {
        Some(self.job.as_ref()?.reporter.quiet_ms(now_ms))
    }

    fn handle(&mut self, now_ms: u32, request: &Request, chip: &mut impl Chip) {
        let Request { sequence, command } = request;
        let outcome = match self.answered {
            // A new host may begin with any number, that of the last one's last request included.
            _ if *command == Command::Hello => self.run(now_ms, command, chip),
            // The command may have been run just before a restart.
            None => return answer(*sequence, Outcome::Refused(Refusal::NotReady), chip),
            Some((last, outcome)) if last == *sequence => outcome,
            Some(_) => self.run(now_ms, command, chip),
        };
        self.answered = Some((*sequence, outcome));
        answer(*sequence, outcome, chip);

        // The host listens to reports from this answer on, and should not have to wait for one.
        if let (Command::Configure(_), Some(job)) = (command, &mut self.job) {
            job.reporter.send(now_ms, chip);
        }
    }

    fn run(&mut self, now_ms: u32, command: &Command, chip: &mut impl Chip) -> Outcome {
        let result = match command {
            Command::Hello => {
                self.stop(chip);
                return Outcome::Described(abilities(chip));
            }
            Command::Configure(config) => self.configure(now_ms, *config, chip),
            Command::Paint(paint) => match &self.job {
                Some(job) => self.picture.paint(paint, job.config.strip, chip),
                None => Err(Refusal::NotReady),
            },
        };
        result.map_or_else(Outcome::Refused, |()| Outcome::Done)
    }

    fn configure(
        &mut self,
        now_ms: u32,
        config: Config,
        chip: &mut impl Chip,
    ) -> Result<(), Refusal> {
        config.check(&abilities(chip))?;
        self.stop(chip);
        self.picture.prepare(config.strip, chip);
        let reporter = Reporter::new(now_ms, config.scanner, chip);
        self.job = Some(Job { config, reporter });
        Ok(())
    }

    /// Lets go of every pin, since the next configuration may give them other jobs.
    fn stop(&mut self, chip: &mut impl Chip) {
        if let Some(job) = self.job.take() {
            for pin in job.config.pins() {
                chip.set_mode(pin, Mode::Floating);
            }
        }
    }
}

fn abilities<C: Chip>(chip: &mut C) -> Abilities {
    Abilities {
        pin_count: C::PIN_COUNT,
        max_leds: MAX_LEDS,
        reads_tags: chip.tag_reader().is_some(),
    }
}

fn answer(sequence: u8, outcome: Outcome, chip: &mut impl Chip) {
    chip.send(&Response::Answer { sequence, outcome }.to_frame());
}
