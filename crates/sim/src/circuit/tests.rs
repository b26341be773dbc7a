//! The real firmware logic against the models, with parts and requests that no rig has.

use adoube_device::{Device, SCAN_PERIOD_MS};
use adoube_wire::*;
use fastrand::Rng;
use shakmaty::Color;

use super::Circuit;

const STRIP: Strip = Strip {
    data: Pin(22),
    led_count: 8,
};
const MATRIX: Scanner = matrix(Level::Low);

const fn matrix(closed: Level) -> Scanner {
    Scanner::Matrix {
        rows: [
            Pin(0),
            Pin(1),
            Pin(2),
            Pin(3),
            Pin(4),
            Pin(5),
            Pin(6),
            Pin(7),
        ],
        columns: [
            Pin(8),
            Pin(9),
            Pin(10),
            Pin(11),
            Pin(12),
            Pin(13),
            Pin(14),
            Pin(15),
        ],
        closed,
    }
}

fn registers(register: Register, closed: Level) -> Scanner {
    Scanner::ShiftRegisters {
        register,
        latch: Pin(2),
        clock: Pin(3),
        data: Pin(4),
        closed,
    }
}

fn config(scanner: Scanner, strip: Strip) -> Config {
    let mut config = Config::new(scanner);
    config.strips.push(strip);
    config
}

fn configure(scanner: Scanner) -> Command {
    Command::Configure(config(scanner, STRIP))
}

fn paint(first: u8, colour: Rgb, show: bool) -> Command {
    let runs = [Run {
        first,
        count: 2,
        colour,
    }]
    .into_iter()
    .collect();
    Command::Paint(Paint { runs, show })
}

struct Bench {
    device: Device,
    circuit: Circuit,
    now_ms: u32,
}

impl Bench {
    fn new(scanner: Scanner) -> Self {
        Self {
            device: Device::default(),
            circuit: Circuit::new(config(scanner, STRIP), Abilities::PICO),
            // The clock wraps in the middle of the longer tests.
            now_ms: u32::MAX - 100,
        }
    }

    fn configured(soldered: Scanner, claimed: Scanner) -> Self {
        let mut bench = Self::new(soldered);
        bench.ask(0, Command::Hello);
        assert_eq!(bench.ask(1, configure(claimed)), Outcome::Done);
        bench
    }

    fn ask(&mut self, sequence: u8, command: Command) -> Outcome {
        let frame = Request { sequence, command }.to_frame();
        self.device.receive(self.now_ms, &frame, &mut self.circuit);
        match self.responses()[0] {
            Response::Answer {
                sequence: echoed,
                outcome,
            } if echoed == sequence => outcome,
            ref other => panic!("{other:?} is no answer to request {sequence}"),
        }
    }

    fn close(&mut self, switches: Switches) {
        for (felt, closed) in self.circuit.grid.felt.iter_mut().zip(switches.iter()) {
            *felt = closed.then_some(Color::White.pawn());
        }
    }

    /// Polls every millisecond, as a firmware's main loop does.
    fn wait(&mut self, wait_ms: u32) -> Vec<Report> {
        for _ in 0..wait_ms {
            self.now_ms = self.now_ms.wrapping_add(1);
            self.device.poll(self.now_ms, &mut self.circuit);
        }
        let reports = self.responses().into_iter().map(|response| match response {
            Response::Report(report) => report,
            other => panic!("nobody asked for {other:?}"),
        });
        reports.collect()
    }

    fn responses(&mut self) -> Vec<Response> {
        let mut decoder = Decoder::default();
        let bytes = self.circuit.take_bytes().into_iter();
        bytes
            .filter_map(|byte| decoder.push(byte))
            .map(Result::unwrap)
            .collect()
    }
}

#[test]
fn every_part_is_read_within_one_scan_in_either_polarity() {
    let mut rng = Rng::with_seed(1);
    for closed in [Level::Low, Level::High] {
        let chains = [Register::Cd4021, Register::Hc165].map(|part| registers(part, closed));
        for scanner in chains.into_iter().chain([matrix(closed)]) {
            let mut bench = Bench::configured(scanner, scanner);
            for _ in 0..50 {
                let switches = Switches::from_fn(|_| rng.bool());
                bench.close(switches);
                let first = bench.wait(SCAN_PERIOD_MS)[0];
                assert_eq!(first.sensors, Sensors::Switches(switches), "{scanner:?}");
                assert_eq!(first.age_ms, 0);
            }
        }
    }
}

#[test]
fn the_two_registers_are_not_interchangeable() {
    let soldered = registers(Register::Cd4021, Level::High);
    let mut bench = Bench::configured(soldered, registers(Register::Hc165, Level::High));
    bench.close(Switches::from_fn(|sensor| sensor == 0));
    // A register that never stops loading repeats its first input.
    let all_closed = Sensors::Switches(Switches::from_fn(|_| true));
    assert_eq!(bench.wait(SCAN_PERIOD_MS)[0].sensors, all_closed);
}

#[test]
fn a_change_is_repeated_ever_more_rarely_and_keeps_its_time() {
    let mut bench = Bench::configured(MATRIX, MATRIX);
    bench.wait(200);
    bench.close(Switches::from_fn(|sensor| sensor == 12));
    let reports = bench.wait(1_000);
    let ages_ms: Vec<_> = reports.iter().map(|report| report.age_ms).collect();
    assert_eq!(
        ages_ms,
        [
            0, 8, 16, 24, 32, 40, 52, 68, 88, 112, 140, 176, 220, 276, 348, 436, 548, 688, 860
        ]
    );
    assert!(
        reports
            .iter()
            .all(|it| it.sent_ms - it.age_ms == reports[0].sent_ms)
    );
}

#[test]
fn a_repeated_request_is_answered_but_not_run() {
    let colour = Rgb::new(1, 2, 3);
    let mut bench = Bench::configured(MATRIX, MATRIX);
    assert_eq!(bench.ask(2, paint(0, colour, true)), Outcome::Done);
    assert_eq!(bench.circuit.leds()[..3], [colour, colour, Rgb::BLACK]);

    bench.circuit.leds.fill(Rgb::BLACK);
    assert_eq!(bench.ask(2, paint(0, colour, true)), Outcome::Done);
    assert_eq!(bench.circuit.leds(), [Rgb::BLACK; 8]);
}

#[test]
fn a_picture_shows_only_once_it_is_whole() {
    let mut bench = Bench::configured(MATRIX, MATRIX);
    bench.ask(2, paint(0, Rgb::WHITE, false));
    assert_eq!(bench.circuit.leds(), [Rgb::BLACK; 8]);
    bench.ask(3, paint(2, Rgb::WHITE, true));
    assert_eq!(bench.circuit.leds()[..4], [Rgb::WHITE; 4]);
}

#[test]
fn impossible_requests_are_refused() {
    let mut bench = Bench::new(MATRIX);
    let refused = Outcome::Refused;
    assert_eq!(bench.ask(0, configure(MATRIX)), refused(Refusal::NotReady));
    bench.ask(0, Command::Hello);

    let with_strip = |pin, led_count| {
        let strip = Strip {
            data: Pin(pin),
            led_count,
        };
        Command::Configure(config(MATRIX, strip))
    };
    let cases = [
        (paint(0, Rgb::WHITE, true), Refusal::NotReady),
        (with_strip(30, 8), Refusal::NoSuchPin(Pin(30))),
        (with_strip(9, 8), Refusal::PinUsedTwice(Pin(9))),
        (with_strip(22, 193), Refusal::TooManyLeds),
        (configure(Scanner::TagReader), Refusal::NoTagReader),
    ];
    for (sequence, (command, refusal)) in (1..).zip(cases) {
        assert_eq!(bench.ask(sequence, command), refused(refusal));
    }
    assert_eq!(bench.wait(1_000), []);

    bench.ask(10, configure(MATRIX));
    assert_eq!(
        bench.ask(11, paint(7, Rgb::WHITE, true)),
        refused(Refusal::TooManyLeds)
    );
    assert_eq!(
        bench.ask(12, paint(255, Rgb::WHITE, true)),
        refused(Refusal::TooManyLeds)
    );
    assert_eq!(bench.circuit.leds(), [Rgb::BLACK; 8]);
}

#[test]
fn the_firmware_logic_needs_less_than_one_and_a_half_kibibytes() {
    assert!(size_of::<Device>() < 1536, "{} bytes", size_of::<Device>());
}
