//! Sequence numbers, restarts and refusals.

use adoube_device::{Device, Mode, Pulser};
use adoube_wire::*;
use fastrand::Rng;

use crate::bench::*;

#[test]
fn a_chip_that_has_just_started_only_describes_itself() {
    let mut bench = Bench::unconfigured(REGISTERS);
    bench.expect_refusal(Command::Configure(config_with(gantry())), Refusal::NotReady);
    assert_eq!(
        bench.ask_again(Command::Hello),
        Outcome::Described(Abilities::MEGA)
    );
    bench.expect_refusal(Command::KeepAlive, Refusal::NotReady);
    bench.wait_ms(300);
    assert!(
        bench
            .circuit
            .modes
            .iter()
            .all(|&mode| mode == Mode::Floating)
    );
    assert_eq!((bench.reports.len(), bench.quiet_ms()), (0, None));
}

#[test]
fn a_repeated_request_is_answered_but_not_run() {
    let mut bench = Bench::homed(&config_with(gantry()));
    bench.order(line(3_000, 0));
    assert_eq!(bench.ask_again(line(3_000, 0)), Outcome::Done);
    assert_eq!(bench.motion().pending, 1);
}

#[test]
fn a_report_follows_even_an_order_that_changes_nothing() {
    let mut bench = Bench::homed(&config_with(gantry()));
    bench.wait_ms(600);
    bench.reports.clear();
    bench.order(Command::Clear);
    assert_eq!(bench.quiet_ms(), Some(0));
    bench.wait_ms(5);
    assert_eq!(bench.reports[0].motion.unwrap().state, MotionState::Idle);
}

#[test]
fn a_host_of_another_version_gets_an_answer_in_ours() {
    let hello_of_version_1 = [0, 4, 1, 0x48, 7, 5, 0xc6, 0xf2, 0x30, 0xa8, 0];
    let answer = Bench::unconfigured(REGISTERS).feed(&hello_of_version_1);
    assert_eq!(answer, Some((0, Outcome::Refused(Refusal::Version))));
}

#[test]
fn commands_for_absent_parts_are_refused() {
    let mut bench = Bench::new(&Config::new(REGISTERS));
    for command in [
        Command::Status(Rgb::WHITE),
        Command::Beep(Beep { hz: 440, ms: 1 }),
        Command::Display(Text::new(0, "")),
        Command::Home(HOME),
        line(0, 0),
        Command::Magnet(true),
        Command::Stop,
        Command::Clear,
    ] {
        bench.expect_refusal(command, Refusal::NoSuchPart);
    }
    assert_eq!(bench.reports[0].motion, None);
}

#[test]
fn a_refused_configuration_changes_nothing_and_an_accepted_one_frees_the_old_pins() {
    let mut bench = Bench::homed(&config_with(gantry()));
    bench.expect_refusal(
        Command::Configure(Config::new(Scanner::TagReader)),
        Refusal::NoTagReader,
    );
    assert_eq!(bench.motion().state, MotionState::Idle);
    bench.order(Command::Configure(Config::new(REGISTERS)));
    assert!(
        bench.circuit.modes[5..]
            .iter()
            .all(|&mode| mode == Mode::Floating)
    );
}

#[test]
fn any_mix_of_commands_leaves_the_count_of_steps_true() {
    let mut rng = Rng::with_seed(7);
    let gantry = Gantry {
        kinematics: Kinematics::CoreXy,
        magnet: SERVO,
        ..gantry()
    };
    let mut bench = Bench::new(&config_with(gantry));
    let mut checked = 0;
    for _ in 0..1_500 {
        bench.ask(match rng.u8(..20) {
            0 => Command::Stop,
            1..4 => Command::Clear,
            4..6 => Command::Home(Home {
                speed: rng.u16(..9_000),
                ..HOME
            }),
            6..8 => Command::Magnet(rng.bool()),
            _ => line(rng.i32(-5..60), rng.i32(-5..60)),
        });
        bench.wait_ms(rng.u64(..40));
        if rng.u8(..8) == 0 {
            let Motion {
                state,
                position: Point { x, y },
                ..
            } = bench.finish();
            if state == MotionState::Idle {
                assert_eq!(bench.carriage().position(), Point::new(x + 10, y + 10));
                checked += 1;
            }
        }
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn the_state_is_small_even_with_wide_pointers() {
    assert!(size_of::<Device>() < 1_536, "{}", size_of::<Device>());
    assert!(size_of::<Pulser>() < 160, "{}", size_of::<Pulser>());
}
