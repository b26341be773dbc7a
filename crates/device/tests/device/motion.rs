//! Homing, lines and the magnet, when nothing goes wrong.

use adoube_wire::*;
use fastrand::Rng;

use crate::bench::*;

/// Where the carriage really is, measured from the origin that homing should find.
fn true_position(bench: &Bench) -> Point {
    let Point { x, y } = bench.carriage().position();
    let back_off = i32::from(HOME.back_off_steps);
    Point::new(x - back_off, y - back_off)
}

/// When each step of the first motor came, during a line along x.
fn step_times_us(steps: i32, speed: u16, acceleration: u32) -> Vec<u64> {
    let mut bench = Bench::homed(&config_with(gantry()));
    bench.circuit.edges.clear();
    let target = Point::new(steps, 0);
    bench.order(Command::Line(Line {
        target,
        speed,
        acceleration,
    }));
    bench.finish();
    let pulses = bench.circuit.pulses_us(Pin(10));
    assert_eq!(pulses.len(), steps as usize);
    assert!(pulses.iter().all(|&(_, width_us)| width_us >= 2));
    pulses.into_iter().map(|(at_us, _)| at_us).collect()
}

#[test]
fn every_kind_of_gantry_homes_and_ends_each_line_on_the_exact_step() {
    let mut rng = Rng::with_seed(4);
    for mut gantry in [gantry(), four_wire_gantry(false), four_wire_gantry(true)] {
        for kinematics in [Kinematics::Cartesian, Kinematics::CoreXy] {
            for reversed in [[false, false], [true, false], [false, true]] {
                gantry.kinematics = kinematics;
                [gantry.motors[0].reversed, gantry.motors[1].reversed] = reversed;
                let mut bench = Bench::homed(&config_with(gantry));
                assert_eq!(true_position(&bench), Point::new(0, 0), "{gantry:?}");

                let random = (0..3).map(|_| (rng.i32(0..300), rng.i32(0..300)));
                for (x, y) in [(1, 0), (1, 0), (40, 39)].into_iter().chain(random) {
                    bench.order(line(x, y));
                    assert_eq!(bench.finish().position, Point::new(x, y));
                    assert_eq!(true_position(&bench), Point::new(x, y), "{gantry:?}");
                }
            }
        }
    }
}

#[test]
fn a_line_never_strays_more_than_a_step() {
    for kinematics in [Kinematics::Cartesian, Kinematics::CoreXy] {
        let mut bench = Bench::homed(&config_with(Gantry {
            kinematics,
            ..gantry()
        }));
        let homing_steps = bench.carriage().path.len();
        bench.order(line(300, 700));
        bench.finish();
        for (_, point) in &bench.carriage().path[homing_steps..] {
            let (x, y) = (f64::from(point.x - 10), f64::from(point.y - 10));
            let stray = (700.0 * x - 300.0 * y).abs() / f64::hypot(300.0, 700.0);
            assert!(stray <= 1.5, "{kinematics:?} {point:?}");
        }
    }
}

#[test]
fn a_long_line_speeds_up_cruises_and_slows_down_as_asked() {
    let times = step_times_us(4_000, 2_000, 4_000);
    let speed_at = |step: usize| 20e6 / (times[step + 10] - times[step - 10]) as f64;
    for step in [
        50, 125, 250, 400, 600, 2_000, 3_400, 3_600, 3_750, 3_875, 3_950,
    ] {
        let from_rest = step.min(3_999 - step) as f64;
        let ideal = (2.0 * 4_000.0 * from_rest).sqrt().min(2_000.0);
        assert!(
            (speed_at(step) / ideal - 1.0).abs() < 0.04,
            "{step}: {}",
            speed_at(step)
        );
    }
}

#[test]
fn a_short_line_turns_round_half_way_and_does_not_crawl_to_its_end() {
    let times = step_times_us(100, MAX_SPEED, 1_000);
    let gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let quickest = (0..gaps.len()).min_by_key(|&index| gaps[index]).unwrap();
    assert!((42..=56).contains(&quickest), "{quickest}");
    assert!(
        (10_000..32_000).contains(&gaps[0]) && (10_000..32_000).contains(&gaps[98]),
        "{gaps:?}"
    );
}

#[test]
fn the_limits_of_speed_and_acceleration_work() {
    let times = step_times_us(8_000, MAX_SPEED, MAX_ACCELERATION);
    assert!((1_000_000..1_010_000).contains(&(times[7_999] - times[0])));
    let times = step_times_us(2, 1, 1);
    assert!((999_000..1_001_000).contains(&(times[1] - times[0])));
}

#[test]
fn homing_may_start_on_the_switches() {
    let mut bench = Bench::with_carriage_at(Point::new(-25, 0), &config_with(gantry()));
    bench.order(Command::Home(HOME));
    assert_eq!(bench.motion().state, MotionState::Homing);
    assert_eq!(bench.finish().state, MotionState::Idle);
    assert_eq!(true_position(&bench), Point::new(0, 0));
}

#[test]
fn homing_lets_go_of_a_piece_first() {
    let mut bench = Bench::homed(&config_with(gantry()));
    for command in [line(50, 50), Command::Magnet(true)] {
        bench.order(command);
    }
    bench.finish();
    let steps = bench.carriage().path.len();
    bench.order(Command::Home(HOME));
    assert_eq!(bench.finish().position, Point::new(0, 0));
    let (gripped_us, held_us) = bench.circuit.pulses_us(MAGNET)[0];
    assert!(bench.carriage().path[steps].0 >= gripped_us + held_us + 99_000);
}

#[test]
fn a_whole_drag_can_be_queued_and_the_magnet_keeps_its_place_in_it() {
    let mut bench = Bench::new(&config_with(gantry()));
    bench.expect_refusal(line(1, 1), Refusal::NotHomed);
    bench.order(Command::Home(HOME));
    for command in [
        line(50, 0),
        Command::Magnet(true),
        line(50, 80),
        Command::Magnet(false),
    ] {
        bench.order(command);
    }
    bench.order(line(0, 80));
    assert_eq!(bench.finish().position, Point::new(0, 80));

    let [(gripped_us, held_us)] = bench.circuit.pulses_us(MAGNET)[..] else {
        panic!("the magnet grips once");
    };
    let path = bench.carriage().path.iter();
    let near_grip = gripped_us..gripped_us + held_us + 99_000;
    let drag: Vec<_> = path
        .filter(|(at_us, _)| near_grip.contains(at_us))
        .collect();
    assert_eq!(drag.len(), 80);
    assert!(drag[0].0 >= gripped_us + 99_000 && drag[79].0 < gripped_us + held_us);
    assert!(drag.iter().all(|(_, point)| point.x == 60));
}

#[test]
fn a_full_queue_refuses_until_there_is_room() {
    let mut bench = Bench::homed(&config_with(gantry()));
    for index in 0..=MAX_QUEUED {
        bench.order(line(10 * index as i32 + 10, 0));
    }
    bench.expect_refusal(line(7, 7), Refusal::Busy);
    assert_eq!(usize::from(bench.motion().pending), MAX_QUEUED + 1);
    bench.wait_ms(50);
    bench.order(line(7, 7));
    assert_eq!(bench.finish().position, Point::new(7, 7));
}

#[test]
fn impossible_orders_are_refused() {
    let mut bench = Bench::homed(&config_with(gantry()));
    let target = Point::new(5, 5);
    let rates = [
        (0, 1),
        (MAX_SPEED + 1, 1),
        (1, 0),
        (1, MAX_ACCELERATION + 1),
    ];
    let lines = rates.map(|(speed, acceleration)| {
        Command::Line(Line {
            target,
            speed,
            acceleration,
        })
    });
    let homes = [
        Home { speed: 0, ..HOME },
        Home {
            back_off_steps: 0,
            ..HOME
        },
    ]
    .map(Command::Home);
    for command in [line(-1, 0), line(0, 20_001)]
        .into_iter()
        .chain(lines)
        .chain(homes)
    {
        bench.expect_refusal(command, Refusal::OutOfRange);
    }
    assert_eq!(bench.motion().state, MotionState::Idle);
}

#[test]
fn idle_motors_are_switched_off_and_lose_no_step_by_it() {
    for gantry in [gantry(), four_wire_gantry(false), four_wire_gantry(true)] {
        let mut bench = Bench::homed(&config_with(gantry));
        for along in 1..=8 {
            assert!(bench.carriage().is_powered());
            bench.wait_ms(510);
            assert!(!bench.carriage().is_powered());
            assert_eq!(bench.circuit.timer_us, None);
            bench.order(line(along, 3 * along));
            bench.finish();
            assert_eq!(true_position(&bench), Point::new(along, 3 * along));
        }
    }
}

#[test]
fn a_servo_gets_exact_pulses_while_the_motors_turn_and_goes_limp_once_lowered() {
    let mut bench = Bench::homed(&config_with(Gantry {
        magnet: SERVO,
        ..gantry()
    }));
    for command in [
        Command::Magnet(true),
        line(4_000, 3_000),
        Command::Magnet(false),
    ] {
        bench.order(command);
    }
    bench.finish();
    bench.wait_ms(1_000);
    assert_eq!(bench.circuit.timer_us, None);

    let pulses = bench.circuit.pulses_us(MAGNET);
    let mut widths_us: Vec<_> = pulses.iter().map(|&(_, width_us)| width_us).collect();
    widths_us.dedup();
    assert_eq!(widths_us, [544, 1_472, 544]);
    assert!(
        pulses
            .windows(2)
            .all(|pair| (19_000..21_100).contains(&(pair[1].0 - pair[0].0)))
    );
}
