//! LED strips, the status light and the buzzer.

use adoube_wire::*;

use crate::bench::*;

fn strips(lengths: &[u8], config: Config) -> Config {
    let strips = (40..).zip(lengths).map(|(pin, &led_count)| Strip {
        data: Pin(pin),
        led_count,
    });
    Config {
        strips: strips.collect(),
        ..config
    }
}

fn paint(first: u8, count: u8, show: bool) -> Command {
    let runs = [Run {
        first,
        count,
        colour: Rgb::new(1, 2, 3),
    }]
    .into_iter()
    .collect();
    Command::Paint(Paint { runs, show })
}

fn with_buzzer(active: bool) -> Bench {
    let mut config = Config::new(REGISTERS);
    config.panel.buzzer = Some(Buzzer {
        pin: Pin(30),
        active,
    });
    Bench::new(&config)
}

#[test]
fn led_numbers_run_on_from_strip_to_strip() {
    let mut bench = Bench::new(&strips(&[2, 1, 2], Config::new(REGISTERS)));
    let dark = [
        (Pin(40), vec![0; 6]),
        (Pin(41), vec![0; 3]),
        (Pin(42), vec![0; 6]),
    ];
    assert_eq!(bench.circuit.strips, dark);
    bench.circuit.strips.clear();

    bench.order(paint(1, 1, false));
    bench.expect_refusal(paint(4, 2, true), Refusal::TooManyLeds);
    assert_eq!(bench.circuit.strips, []);
    bench.order(paint(2, 2, true));
    let lit = [
        (Pin(40), vec![0, 0, 0, 2, 1, 3]),
        (Pin(41), vec![2, 1, 3]),
        (Pin(42), vec![2, 1, 3, 0, 0, 0]),
    ];
    assert_eq!(bench.circuit.strips, lit);
}

#[test]
fn only_a_chip_whose_leds_block_waits_for_the_motors() {
    for leds_block in [true, false] {
        let mut bench = Bench::homed(&strips(&[64], config_with(gantry())));
        bench.circuit.abilities.leds_block = leds_block;
        bench.circuit.strips.clear();
        bench.order(line(500, 0));
        bench.order(paint(0, 1, false));
        let is_refused = bench.ask(paint(1, 1, true)) == Outcome::Refused(Refusal::Busy);
        assert_eq!(
            (is_refused, bench.circuit.strips.is_empty()),
            (leds_block, leds_block)
        );
        bench.finish();
        bench.order(paint(1, 1, true));
    }
}

#[test]
fn blocking_pictures_stretch_no_servo_pulse_and_no_gap_beyond_10_ms() {
    let gantry = Gantry {
        magnet: SERVO,
        ..gantry()
    };
    let mut bench = Bench::new(&strips(&[24; 8], config_with(gantry)));
    bench.order(Command::Magnet(true));
    bench.finish();
    bench.circuit.edges.clear();
    for index in 0..100 {
        bench.wait_ms(8 + index % 17);
        bench.order(paint(0, 192, true));
    }
    let pulses = bench.circuit.pulses_us(MAGNET);
    assert!(pulses.len() > 70 && pulses.iter().all(|&(_, width_us)| width_us == 1_472));
    let scans = bench.circuit.pulses_us(LATCH);
    assert!(scans.windows(2).all(|pair| pair[1].0 - pair[0].0 < 8_000));
}

#[test]
fn the_status_light_shows_the_nearest_of_its_colours() {
    let mut config = Config::new(REGISTERS);
    let pins @ [red, green, blue] = [30, 31, 32].map(Pin);
    config.panel.status = Some(StatusLight { red, green, blue });
    let mut bench = Bench::new(&config);
    for (colour, expected) in [
        (Rgb::WHITE, [true; 3]),
        (Rgb::new(255, 160, 20), [true, true, false]),
        (Rgb::new(0, 0, 9), [false, false, true]),
        (Rgb::BLACK, [false; 3]),
    ] {
        bench.order(Command::Status(colour));
        assert_eq!(pins.map(|pin| bench.circuit.is_high(pin)), expected);
    }
}

#[test]
fn a_passive_buzzer_gets_its_pitch_and_then_no_current() {
    for hz in [20, 440, 2_700, 5_000] {
        let mut bench = with_buzzer(false);
        bench.order(Command::Beep(Beep { hz, ms: 100 }));
        bench.wait_ms(110);
        assert_eq!(bench.circuit.pulses_us(Pin(30)).len(), usize::from(hz / 10));
        assert!(!bench.circuit.is_high(Pin(30)) && bench.circuit.timer_us.is_none());
    }
}

#[test]
fn an_active_buzzer_gets_one_long_pulse() {
    let mut bench = with_buzzer(true);
    bench.expect_refusal(
        Command::Beep(Beep { hz: 5_001, ms: 80 }),
        Refusal::OutOfRange,
    );
    bench.order(Command::Beep(Beep { hz: 440, ms: 80 }));
    bench.wait_ms(100);
    assert!(matches!(
        bench.circuit.pulses_us(Pin(30))[..],
        [(_, 80_000)]
    ));
}
