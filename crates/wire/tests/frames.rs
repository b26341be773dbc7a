//! The bytes of every message, and what becomes of them on a bad cable.

use std::fmt::Debug;

use adoube_wire::*;
use fastrand::Rng;

const STRIP: Strip = Strip {
    data: Pin(22),
    led_count: 192,
};

fn decode<M: Message>(bytes: &[u8]) -> Vec<Result<M, FrameError>> {
    let mut decoder = Decoder::default();
    bytes
        .iter()
        .filter_map(|&byte| decoder.push(byte))
        .collect()
}

/// The frame in hexadecimal, once it is seen to decode to the same message.
fn hex<M: Message + Debug + PartialEq>(message: M) -> String {
    let frame = message.to_frame();
    assert_eq!(decode(&frame), [Ok(message)]);
    frame.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn request(command: Command) -> Request {
    Request {
        sequence: 7,
        command,
    }
}

fn answer(outcome: Outcome) -> Response {
    Response::Answer {
        sequence: 7,
        outcome,
    }
}

fn report(sensors: Sensors) -> Response {
    Response::Report(Report {
        sent_ms: 1_000,
        age_ms: 20,
        sensors,
    })
}

fn configure(scanner: Scanner) -> Request {
    request(Command::Configure(Config {
        scanner,
        strip: STRIP,
    }))
}

/// If this fails, firmware already flashed no longer understands us: raise `VERSION`.
#[test]
fn every_message_keeps_its_bytes() {
    let registers = |register, closed| Scanner::ShiftRegisters {
        register,
        latch: Pin(2),
        clock: Pin(3),
        data: Pin(4),
        closed,
    };
    let matrix = Scanner::Matrix {
        rows: [2, 3, 4, 5, 6, 7, 8, 9].map(Pin),
        columns: [10, 11, 12, 13, 14, 15, 16, 17].map(Pin),
        closed: Level::Low,
    };
    let run = Run {
        first: 9,
        count: 3,
        colour: Rgb::new(255, 128, 1),
    };
    let paint = Paint {
        runs: [run].into_iter().collect(),
        show: true,
    };
    let abilities = Abilities {
        pin_count: 30,
        max_leds: 192,
        reads_tags: true,
    };
    let switches = Switches::from_fn(|sensor| [0, 9, 63].contains(&sensor));
    let tags = Tags::from_fn(|sensor| Tag::from_letter("PNBRQKpnbrqk".chars().nth(sensor)?));
    let refused = |refusal| hex(answer(Outcome::Refused(refusal)));

    let frames = [
        ("hello", hex(request(Command::Hello))),
        (
            "configure-cd4021",
            hex(configure(registers(Register::Cd4021, Level::High))),
        ),
        (
            "configure-74hc165",
            hex(configure(registers(Register::Hc165, Level::Low))),
        ),
        ("configure-matrix", hex(configure(matrix))),
        ("configure-tags", hex(configure(Scanner::TagReader))),
        ("paint", hex(request(Command::Paint(paint)))),
        ("described", hex(answer(Outcome::Described(abilities)))),
        ("done", hex(answer(Outcome::Done))),
        ("refused-version", refused(Refusal::Version)),
        ("refused-not-ready", refused(Refusal::NotReady)),
        ("refused-no-such-pin", refused(Refusal::NoSuchPin(Pin(40)))),
        ("refused-pin-twice", refused(Refusal::PinUsedTwice(Pin(2)))),
        ("refused-leds", refused(Refusal::TooManyLeds)),
        ("refused-tags", refused(Refusal::NoTagReader)),
        ("report-switches", hex(report(Sensors::Switches(switches)))),
        ("report-tags", hex(report(Sensors::Tags(tags)))),
    ];
    let actual = frames.map(|(name, hex)| format!("{name} {hex}"));
    let pinned: Vec<_> = include_str!("frames.txt").lines().collect();
    assert_eq!(pinned, actual);
}

#[test]
fn the_longest_messages_fit_a_frame() {
    let run = Run {
        first: 255,
        count: 255,
        colour: Rgb::WHITE,
    };
    let paint = Paint {
        runs: [run; MAX_RUNS].into(),
        show: true,
    };
    let report = Report {
        sent_ms: u32::MAX,
        age_ms: u32::MAX,
        sensors: Sensors::Tags(Tags::from_fn(|_| Tag::from_letter('k'))),
    };
    assert_eq!(hex(request(Command::Paint(paint))).len() / 2, 93);
    assert_eq!(hex(Response::Report(report)).len() / 2, 53);
}

#[test]
fn any_one_byte_lost_or_changed_costs_at_most_that_frame() {
    let first = report(Sensors::Switches(Switches::from_fn(|sensor| sensor < 16)));
    let second = answer(Outcome::Done);
    let frame = first.to_frame();
    for index in 1..frame.len() - 1 {
        let replacements = (0..=255).filter(|&byte| byte != frame[index]).map(Some);
        for replacement in replacements.chain([None]) {
            let mut bytes = frame.to_vec();
            bytes.splice(index..=index, replacement);
            bytes.extend(second.to_frame());
            let heard: Vec<Response> = decode(&bytes).into_iter().flatten().collect();
            assert_eq!(
                heard,
                std::slice::from_ref(&second),
                "{index} {replacement:?}"
            );
        }
    }
}

#[test]
fn the_first_frame_after_any_noise_is_heard() {
    let mut rng = Rng::with_seed(1);
    let hello = request(Command::Hello);
    for _ in 0..2_000 {
        let highest = rng.u8(1..);
        let mut bytes: Vec<_> = (0..rng.usize(..400)).map(|_| rng.u8(..=highest)).collect();
        bytes.extend(hello.to_frame());
        let mut verdicts = decode::<Request>(&bytes);
        assert_eq!(verdicts.pop(), Some(Ok(hello.clone())));
        assert!(verdicts.iter().all(|it| *it == Err(FrameError::Damaged)));
    }
}

#[test]
fn an_echo_is_not_taken_for_a_message() {
    let echo = answer(Outcome::Done).to_frame();
    assert_eq!(decode::<Request>(&echo), [Err(FrameError::Unknown)]);
}

#[test]
fn another_version_is_told_from_damage() {
    let version_2 = [0, 8, 2, 67, 1, 44, 33, 150, 80, 0];
    assert_eq!(
        decode::<Response>(&version_2),
        [Err(FrameError::Version(2))]
    );
}

#[test]
fn paints_carry_only_the_changes_and_show_once() {
    let old = [Rgb::BLACK; 192];
    assert_eq!(Paint::between(&old, &old).count(), 0);

    let new: Vec<_> = (0..192).map(|led| Rgb::new(led / 3, 0, 0)).collect();
    let paints: Vec<_> = Paint::between(&old, &new).collect();
    let shapes: Vec<_> = paints.iter().map(|it| (it.runs.len(), it.show)).collect();
    assert_eq!(shapes, [(16, false), (16, false), (16, false), (15, true)]);
    let first = Run {
        first: 3,
        count: 3,
        colour: Rgb::new(1, 0, 0),
    };
    assert_eq!(paints[0].runs[0], first);
}
