//! A host, a main loop and the wiring that the tests share.

use std::mem;

use adoube_device::Device;
use adoube_wire::*;

use crate::carriage::Carriage;
use crate::circuit::Circuit;

pub const LATCH: Pin = Pin(2);
pub const MAGNET: Pin = Pin(20);
pub const STOP: Switch = closed_low(21);
pub const ENDS: [Switch; 2] = [
    closed_low(22),
    Switch {
        pin: Pin(23),
        closed: Level::High,
    },
];

pub const REGISTERS: Scanner = Scanner::ShiftRegisters {
    register: Register::Cd4021,
    latch: LATCH,
    clock: Pin(3),
    data: Pin(4),
    closed: Level::High,
};

pub const SERVO: Magnet = Magnet::Servo {
    pin: MAGNET,
    grip_us: 1_472,
    release_us: 544,
};

pub const HOME: Home = Home {
    speed: 1_000,
    timeout_ms: 3_000,
    back_off_steps: 10,
};

/// Where the carriage is at first, measured from where the switches close.
pub const START: Point = Point::new(120, 75);

pub const fn closed_low(pin: u8) -> Switch {
    Switch {
        pin: Pin(pin),
        closed: Level::Low,
    }
}

/// A Cartesian gantry with an electromagnet, whose two drivers share an enable pin.
pub fn gantry() -> Gantry {
    let motor = |step| Motor {
        driver: Driver::StepDirection {
            step: Pin(step),
            direction: Pin(step + 1),
            enable: Some(Output {
                pin: Pin(14),
                on: Level::Low,
            }),
        },
        reversed: false,
    };
    Gantry {
        motors: [motor(10), motor(12)],
        kinematics: Kinematics::Cartesian,
        ends: ENDS,
        magnet: Magnet::Electromagnet(Output {
            pin: MAGNET,
            on: Level::High,
        }),
        settle_ms: 100,
        travel: Point::new(20_000, 20_000),
    }
}

pub fn four_wire_gantry(half_steps: bool) -> Gantry {
    let motor = |first: u8| Motor {
        driver: Driver::FourWire {
            pins: [0, 1, 2, 3].map(|it| Pin(first + it)),
            half_steps,
        },
        reversed: false,
    };
    Gantry {
        motors: [motor(10), motor(14)],
        ..gantry()
    }
}

pub fn config_with(gantry: Gantry) -> Config {
    Config {
        panel: Panel {
            stop: Some(STOP),
            ..Panel::default()
        },
        gantry: Some(gantry),
        ..Config::new(REGISTERS)
    }
}

pub fn line(x: i32, y: i32) -> Command {
    Command::Line(Line {
        target: Point::new(x, y),
        speed: 4_000,
        acceleration: 40_000,
    })
}

pub struct Bench {
    pub circuit: Circuit,
    pub reports: Vec<Report>,
    /// Whether waiting sends keep-alives.
    pub keeps_alive: bool,
    device: Device,
    decoder: Decoder<Response>,
    sequence: u8,
    spoke_us: u64,
}

impl Bench {
    /// A Mega that has just started. Its clock wraps after a fifth of a second, so in every test.
    pub fn unconfigured(scanner: Scanner) -> Self {
        Self {
            circuit: Circuit::new(Abilities::MEGA, scanner),
            reports: Vec::new(),
            keeps_alive: true,
            device: Device::new(),
            decoder: Decoder::new(),
            sequence: 250,
            spoke_us: 0,
        }
    }

    pub fn new(config: &Config) -> Self {
        Self::with_carriage_at(START, config)
    }

    pub fn with_carriage_at(start: Point, config: &Config) -> Self {
        let mut bench = Self::unconfigured(config.scanner);
        bench.circuit.carriage = config.gantry.map(|gantry| Carriage::new(gantry, start));
        bench.ask(Command::Hello);
        bench.order(Command::Configure(config.clone()));
        bench
    }

    pub fn homed(config: &Config) -> Self {
        let mut bench = Self::new(config);
        bench.order(Command::Home(HOME));
        assert_eq!(bench.finish().state, MotionState::Idle);
        bench
    }

    pub fn now_ms(&self) -> u32 {
        ((self.circuit.now_us / 1_000) as u32).wrapping_sub(200)
    }

    pub fn carriage(&self) -> &Carriage {
        self.circuit.carriage.as_ref().unwrap()
    }

    pub fn quiet_ms(&self) -> Option<u32> {
        self.device.quiet_ms(self.now_ms())
    }

    pub fn hold(&mut self, switch: Switch, is_closed: bool) {
        let level = if is_closed {
            switch.closed
        } else {
            !switch.closed
        };
        self.circuit.forced[usize::from(switch.pin.0)] = Some(level);
    }

    /// Sends a command that must be carried out.
    #[track_caller]
    pub fn order(&mut self, command: Command) {
        assert_eq!(self.ask(command), Outcome::Done);
    }

    #[track_caller]
    pub fn expect_refusal(&mut self, command: Command, refusal: Refusal) {
        assert_eq!(self.ask(command), Outcome::Refused(refusal));
    }

    pub fn ask(&mut self, command: Command) -> Outcome {
        self.sequence = self.sequence.wrapping_add(1);
        self.ask_again(command)
    }

    /// Sends a command under the number of the one before.
    pub fn ask_again(&mut self, command: Command) -> Outcome {
        let frame = Request {
            sequence: self.sequence,
            command,
        }
        .to_frame();
        self.spoke_us = self.circuit.now_us;
        let (sequence, outcome) = self.feed(&frame).expect("every request is answered");
        assert_eq!(sequence, self.sequence);
        outcome
    }

    /// Gives the chip bytes, and returns its answer.
    pub fn feed(&mut self, bytes: &[u8]) -> Option<(u8, Outcome)> {
        self.device.receive(self.now_ms(), bytes, &mut self.circuit);
        self.listen()
    }

    /// Runs the main loop, which polls about twice a millisecond.
    pub fn wait_ms(&mut self, ms: u64) {
        let end_us = self.circuit.now_us + 1_000 * ms;
        while self.circuit.now_us < end_us {
            let is_due = self.circuit.now_us - self.spoke_us >= 1_000 * u64::from(KEEP_ALIVE_MS);
            if self.keeps_alive && is_due {
                self.ask(Command::KeepAlive);
            }
            self.device.poll(self.now_ms(), &mut self.circuit);
            self.listen();
            self.circuit.pass_us(470);
        }
    }

    /// The gantry in the next report.
    pub fn motion(&mut self) -> Motion {
        let seen = self.reports.len();
        for _ in 0..=HEARTBEAT_MS {
            self.wait_ms(1);
            if let Some(report) = self.reports.get(seen) {
                return report.motion.unwrap();
            }
        }
        panic!("no report came");
    }

    /// Waits until the gantry has no work.
    pub fn finish(&mut self) -> Motion {
        (0..1_000)
            .map(|_| self.motion())
            .find(|it| it.pending == 0)
            .expect("the work ends")
    }

    fn listen(&mut self) -> Option<(u8, Outcome)> {
        let mut answer = None;
        for byte in mem::take(&mut self.circuit.sent) {
            match self.decoder.push(byte).map(Result::unwrap) {
                Some(Response::Report(report)) => self.reports.push(report),
                Some(Response::Answer { sequence, outcome }) => answer = Some((sequence, outcome)),
                None => {}
            }
        }
        answer
    }
}
