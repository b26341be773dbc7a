//! Every way that a gantry comes to a halt.

use adoube_device::Mode;
use adoube_wire::*;

use crate::bench::*;

/// A bench in the middle of a long drag, with more queued.
fn dragging(gantry: Gantry) -> Bench {
    let mut bench = Bench::homed(&config_with(gantry));
    for command in [Command::Magnet(true), line(20_000, 9_000), line(5, 5)] {
        bench.order(command);
    }
    bench.wait_ms(300);
    assert_eq!(bench.motion().state, MotionState::Moving);
    assert!(bench.carriage().is_powered());
    bench
}

#[track_caller]
fn assert_safe(bench: &Bench) {
    assert!(!bench.carriage().is_powered());
    assert!(!bench.circuit.is_high(MAGNET));
}

/// Checks that it is halted, and stays where it is.
#[track_caller]
fn assert_halted(bench: &mut Bench, cause: Halt) {
    let steps = bench.carriage().path.len();
    bench.wait_ms(100);
    let motion = bench.motion();
    assert_eq!(
        (motion.state, motion.magnet, motion.pending),
        (MotionState::Halted(cause), false, 0)
    );
    assert_eq!(bench.carriage().path.len(), steps);
    assert_safe(bench);
}

fn fall_silent(bench: &mut Bench) {
    bench.order(Command::KeepAlive);
    bench.keeps_alive = false;
}

#[test]
fn silence_halts_a_drag_within_a_second_and_noise_is_no_sign_of_life() {
    for gantry in [gantry(), four_wire_gantry(false)] {
        let mut bench = dragging(gantry);
        fall_silent(&mut bench);
        bench.wait_ms(u64::from(SILENCE_MS) - 10);
        assert!(bench.circuit.is_high(MAGNET));
        assert_eq!(bench.feed(b"\0AT+GCAP\r\0"), None);
        bench.wait_ms(15);
        assert_safe(&bench);
        assert_halted(&mut bench, Halt::HostSilent);
    }
}

#[test]
fn silence_lowers_a_servo_that_holds_a_piece_at_rest() {
    let mut bench = Bench::new(&config_with(Gantry {
        magnet: SERVO,
        ..gantry()
    }));
    bench.order(Command::Magnet(true));
    assert!(bench.finish().magnet);
    fall_silent(&mut bench);
    bench.wait_ms(u64::from(SILENCE_MS) + 25);
    assert_eq!(bench.circuit.pulses_us(MAGNET).last().unwrap().1, 544);
    assert_eq!(bench.motion().state, MotionState::Halted(Halt::HostSilent));
}

#[test]
fn silence_leaves_an_idle_gantry_homed_but_switched_off() {
    let mut bench = Bench::homed(&config_with(gantry()));
    bench.order(line(2_400, 0));
    bench.keeps_alive = false;
    bench.wait_ms(u64::from(SILENCE_MS) + 5);
    assert_safe(&bench);
    assert_eq!(bench.motion().state, MotionState::Idle);
}

#[test]
fn the_stop_button_and_the_end_switches_allow_not_one_more_step() {
    let guards = [
        (STOP, Halt::StopButton),
        (ENDS[0], Halt::EndSwitch(Axis::X)),
        (ENDS[1], Halt::EndSwitch(Axis::Y)),
    ];
    for (switch, cause) in guards {
        let mut bench = dragging(gantry());
        let steps = bench.carriage().path.len();
        // It opens again before the main loop, which is busy, comes round.
        bench.hold(switch, true);
        bench.circuit.pass_us(2_000);
        bench.hold(switch, false);
        bench.circuit.pass_us(2_000);
        bench.wait_ms(1);
        assert_safe(&bench);
        assert_eq!(bench.carriage().path.len(), steps);
        assert_halted(&mut bench, cause);

        let mut bench = Bench::homed(&config_with(gantry()));
        bench.order(Command::Magnet(true));
        bench.finish();
        bench.hold(switch, true);
        bench.wait_ms(1);
        assert_safe(&bench);
        assert_halted(&mut bench, cause);
    }
}

#[test]
fn stop_acts_before_it_is_answered() {
    let mut bench = dragging(gantry());
    bench.order(Command::Stop);
    assert_safe(&bench);
    assert_halted(&mut bench, Halt::Asked);
}

#[test]
fn hello_stops_everything_and_leaves_no_output_floating() {
    let mut bench = dragging(gantry());
    bench.ask(Command::Hello);
    assert_safe(&bench);
    let (steps, reports) = (bench.carriage().path.len(), bench.reports.len());
    bench.wait_ms(500);
    assert_eq!(
        (bench.carriage().path.len(), bench.reports.len()),
        (steps, reports)
    );
    assert!(
        [10, 14, 20]
            .iter()
            .all(|&pin| bench.circuit.modes[pin] == Mode::Output)
    );
    bench.expect_refusal(Command::Clear, Refusal::NotReady);

    bench.order(Command::Configure(config_with(gantry())));
    assert_eq!(bench.motion().state, MotionState::Unhomed);
    assert_safe(&bench);
}

#[test]
fn a_halt_keeps_its_first_cause_until_it_is_cleared() {
    let mut bench = dragging(gantry());
    bench.hold(ENDS[1], true);
    bench.wait_ms(1);
    bench.hold(STOP, true);
    bench.order(Command::Stop);
    for command in [Command::Home(HOME), line(1, 1), Command::Magnet(true)] {
        bench.expect_refusal(command, Refusal::Halted);
    }
    assert_halted(&mut bench, Halt::EndSwitch(Axis::Y));

    // The button is still down, so the magnet must not come on even for a moment.
    bench.order(Command::Clear);
    bench.order(Command::Magnet(true));
    assert_halted(&mut bench, Halt::StopButton);
    assert_eq!(bench.circuit.pulses_us(MAGNET).len(), 1);

    bench.circuit.forced.fill(None);
    bench.order(Command::Clear);
    bench.expect_refusal(line(1, 1), Refusal::NotHomed);
    bench.order(Command::Home(HOME));
    assert_eq!(bench.finish().state, MotionState::Idle);
}

#[test]
fn homing_gives_up_on_a_switch_that_never_closes() {
    for (axis, end) in Axis::ALL.into_iter().zip(ENDS) {
        let mut bench = Bench::new(&config_with(gantry()));
        bench.hold(end, false);
        bench.order(Command::Home(HOME));
        bench.wait_ms(u64::from(HOME.timeout_ms) - 10);
        assert!(bench.carriage().is_powered());
        bench.wait_ms(12);
        assert_halted(&mut bench, Halt::HomingTimedOut(axis));
    }
}

#[test]
fn homing_does_not_run_far_from_a_switch_that_never_opens() {
    let mut bench = Bench::new(&config_with(gantry()));
    bench.hold(ENDS[1], true);
    bench.order(Command::Home(HOME));
    bench.finish();
    assert_halted(&mut bench, Halt::EndSwitchStuck(Axis::Y));
    assert_eq!(
        bench.carriage().position(),
        Point::new(START.x, START.y + 40)
    );
}

#[test]
fn homing_notices_swapped_switches_at_the_first_touch() {
    let mut bench = Bench::new(&config_with(gantry()));
    let ends = [ENDS[1], ENDS[0]];
    bench.order(Command::Configure(config_with(Gantry { ends, ..gantry() })));
    bench.order(Command::Home(HOME));
    bench.finish();
    assert_halted(&mut bench, Halt::EndSwitch(Axis::Y));
    assert_eq!(bench.carriage().position(), Point::new(0, START.y));
}
