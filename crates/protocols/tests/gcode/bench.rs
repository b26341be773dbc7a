//! A drive and a mock controller, with a cable between them and a clock.

use std::collections::VecDeque;

use adoube_board::{Controller, Dialect, End, MagnetOutput};
use adoube_motion::{DriveState, Halt, Step, Vec2, WiredDrive};
use adoube_protocols::gcode;
use adoube_protocols::gcode::mock::{self, Flavour, GrblBuild, MarlinBuild, Mock, Moment};
use fastrand::Rng;

/// Longer than any honest wait.
const PATIENCE_MS: u64 = 400_000;

pub const SERVO: MagnetOutput = MagnetOutput::Servo {
    index: 1,
    grip_degrees: 90,
    release_degrees: 10,
};

pub struct Bench {
    pub controller: Controller,
    pub drive: Box<dyn WiredDrive>,
    pub mock: Mock,
    pub now_ms: u64,
    pub rng: Rng,
    /// All that each has sent.
    pub sent: Vec<u8>,
    pub printed: Vec<u8>,
    pub to_mock: Wire,
    pub to_drive: Wire,
}

/// One way of the cable.
#[derive(Default)]
pub struct Wire {
    /// One byte in so many is changed or lost. 0 is none.
    pub garbles_every: u32,
    waiting: VecDeque<u8>,
    carried: u32,
}

pub fn described(dialect: Dialect) -> Controller {
    Controller {
        speed_mm_s: 200,
        drag_speed_mm_s: 100,
        ..Controller::new(dialect, [300, 200])
    }
}

pub fn grbl(magnet: MagnetOutput, change: impl FnOnce(&mut GrblBuild)) -> Bench {
    let mut controller = described(Dialect::Grbl);
    controller.magnet = magnet;
    let mut build = GrblBuild::default();
    change(&mut build);
    Bench::new(Mock::grbl(&controller, build), controller)
}

pub fn marlin(magnet: MagnetOutput, change: impl FnOnce(&mut MarlinBuild)) -> Bench {
    let mut controller = described(Dialect::Marlin);
    controller.magnet = magnet;
    let mut build = MarlinBuild::default();
    change(&mut build);
    Bench::new(Mock::marlin(&controller, build), controller)
}

/// Machines that all ought to work.
pub fn every_machine() -> Vec<Bench> {
    let fan = MagnetOutput::Fan { index: 1 };
    let mut benches = vec![
        grbl(MagnetOutput::Coolant, |it| it.blank_eeprom = true),
        grbl(MagnetOutput::Coolant, |it| it.laser_mode = true),
        grbl(MagnetOutput::Spindle { power: 12_000 }, |it| {
            it.reports_inches = true;
        }),
        grbl(SERVO, |it| it.flavour = Flavour::Hal),
        grbl(MagnetOutput::Coolant, |it| {
            (it.flavour, it.must_home) = (Flavour::Hal, true);
        }),
        grbl(MagnetOutput::Coolant, |it| {
            (it.flavour, it.reports_work_place) = (Flavour::FluidNc, true);
        }),
        marlin(SERVO, |it| it.emergency_parser = true),
        marlin(MagnetOutput::Pin { number: 44 }, |it| {
            it.starts_unheard = true;
        }),
        marlin(fan, |it| it.is_minimal = true),
    ];
    for dialect in [Dialect::Grbl, Dialect::Marlin] {
        let mut controller = described(dialect);
        controller.homes_to = [End::Low, End::High];
        benches.push(Bench::new(mock::controller(&controller), controller));
    }
    benches
}

pub fn path(points: &[[f32; 2]]) -> Vec<Vec2> {
    points.iter().map(|&point| point.into()).collect()
}

impl Bench {
    pub fn new(mock: Mock, controller: Controller) -> Self {
        Self {
            drive: gcode::drive(&controller),
            controller,
            mock,
            now_ms: 0,
            rng: Rng::with_seed(0),
            sent: Vec::new(),
            printed: Vec::new(),
            to_mock: Wire::default(),
            to_drive: Wire::default(),
        }
    }

    /// Two milliseconds, in which any number of the waiting bytes arrive.
    ///
    /// The drive is woken only by bytes or by its deadline, as in the program.
    pub fn tick(&mut self) {
        self.now_ms += 2;
        let bytes = self.drive.take_bytes();
        self.sent.extend(&bytes);
        self.to_mock.waiting.extend(bytes);
        let bytes = self.to_mock.deliver(&mut self.rng);
        self.mock.advance(self.now_ms, &bytes);

        let bytes = self.mock.take_bytes();
        self.printed.extend(&bytes);
        self.to_drive.waiting.extend(bytes);
        let bytes = self.to_drive.deliver(&mut self.rng);
        if !bytes.is_empty() || self.drive.deadline_ms().is_some_and(|it| it <= self.now_ms) {
            self.drive.advance(self.now_ms, &bytes);
            assert!(self.drive.deadline_ms() > Some(self.now_ms), "it spins");
        }
    }

    pub fn wait(&mut self, ms: u64) {
        let end_ms = self.now_ms + ms;
        self.until(|bench| bench.now_ms >= end_ms);
    }

    /// Gives how long that took.
    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> u64 {
        let start_ms = self.now_ms;
        while !is_so(self) {
            assert!(self.now_ms < start_ms + PATIENCE_MS, "{}", self.story());
            self.tick();
        }
        self.now_ms - start_ms
    }

    /// The state in which the work ends.
    #[track_caller]
    pub fn finish(&mut self) -> DriveState {
        self.until(|it| !matches!(it.drive.state(), DriveState::Homing | DriveState::Moving));
        self.drive.state()
    }

    #[track_caller]
    pub fn connect(&mut self) {
        self.until(|bench| bench.drive.state() != DriveState::Offline);
    }

    #[track_caller]
    pub fn try_homing(&mut self) -> DriveState {
        self.connect();
        self.drive.home(self.now_ms);
        self.finish()
    }

    #[track_caller]
    pub fn home(&mut self) {
        assert_eq!(self.try_homing(), DriveState::Ready, "{}", self.story());
        assert_eq!(self.mock.machine().place_mm(), Vec2::ZERO);
    }

    pub fn start(&mut self, path: &[Vec2]) {
        let steps = Step::of_drag(path.iter().copied());
        self.drive.run(self.now_ms, &steps).unwrap();
    }

    /// Homes, and gets a piece some way along a drag of three seconds.
    pub fn start_long_drag(&mut self) {
        self.home();
        self.start(&path(&[[10.0, 10.0], [290.0, 10.0], [290.0, 30.0]]));
        self.until(|bench| bench.mock.machine().place_mm().x > 40.0);
        assert!(self.mock.machine().grips());
    }

    #[track_caller]
    pub fn drag(&mut self, path: &[Vec2]) {
        self.mock.take_trail();
        self.start(path);
        assert_eq!(self.finish(), DriveState::Ready, "{}", self.story());
        self.assert_dragged(path);
    }

    /// The magnet gripped along this path and nowhere else, and all is at rest.
    #[track_caller]
    pub fn assert_dragged(&mut self, path: &[Vec2]) {
        let trail = self.mock.take_trail();
        let held: Vec<Moment> = trail.iter().filter(|it| it.grips).copied().collect();
        let is_near = |(at, point): (&Moment, &Vec2)| at.place_mm.distance(*point) < 0.01;
        let is_right = held.len() == path.len() && held.iter().zip(path).all(is_near);
        assert!(is_right, "{path:?} {trail:?} {}", self.story());
        assert!(self.is_safe());
        assert!(
            self.mock.machine().complaints().is_empty(),
            "{}",
            self.story()
        );
    }

    #[track_caller]
    pub fn assert_recovers(&mut self) {
        self.home();
        self.drag(&path(&[[25.0, 75.0], [50.0, 100.5], [0.0, 200.0]]));
    }

    #[track_caller]
    pub fn assert_fault(&self, words: &str) {
        let state = self.drive.state();
        let is_so = matches!(&state, DriveState::Halted(Halt::Fault(it)) if it.contains(words));
        assert!(is_so, "{}", self.story());
    }

    pub fn is_safe(&self) -> bool {
        !self.mock.machine().grips() && !self.mock.machine().is_moving()
    }

    pub fn story(&self) -> String {
        let tail = |bytes: &[u8]| {
            bytes[bytes.len().saturating_sub(500)..]
                .escape_ascii()
                .to_string()
        };
        format!(
            "{:?} at {} ms, {:?}\n{:?}\nsent {}\nprinted {}",
            self.drive.state(),
            self.now_ms,
            self.mock.machine().complaints(),
            self.controller,
            tail(&self.sent),
            tail(&self.printed),
        )
    }
}

impl Wire {
    /// Any number of the waiting bytes.
    fn deliver(&mut self, rng: &mut Rng) -> Vec<u8> {
        let count = rng.usize(..48).min(self.waiting.len());
        let garble = |byte: u8| {
            self.carried += 1;
            if !self.carried.is_multiple_of(self.garbles_every) {
                return Some(byte);
            }
            rng.bool().then(|| byte ^ (1 << rng.u8(..8)))
        };
        self.waiting.drain(..count).filter_map(garble).collect()
    }
}
