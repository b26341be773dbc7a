//! Marlin's own traps.

use adoube_board::MagnetOutput;
use adoube_motion::DriveState;
use adoube_protocols::gcode::mock::Mishap;

use crate::bench::{SERVO, marlin, path};

const FAN: MagnetOutput = MagnetOutput::Fan { index: 0 };

#[test]
fn a_garbled_line_is_sent_again_and_done_once() {
    let mut bench = marlin(FAN, |_| {});
    bench.home();
    bench.to_mock.garbles_every = 101;
    let way = path(&[[25.0, 75.0], [50.0, 100.0], [75.0, 75.0], [25.0, 25.0]]);
    let mut mended = 0;
    for _ in 0..20 {
        bench.mock.take_trail();
        bench.printed.clear();
        bench.start(&way);
        // Damage to a line's first or last byte is beyond a checksum's help.
        if bench.finish() == DriveState::Ready {
            bench.assert_dragged(&way);
            mended += String::from_utf8_lossy(&bench.printed)
                .matches("Resend")
                .count();
        }
        while bench.drive.state() != DriveState::Ready {
            bench.try_homing();
        }
    }
    assert!(mended >= 10, "{mended}");
}

#[test]
fn a_line_is_not_sent_again_for_ever() {
    let mut bench = marlin(FAN, |_| {});
    bench.home();
    bench.start(&path(&[[10.0, 10.0]]));
    for _ in 0..9 {
        let line = String::from_utf8(bench.drive.take_bytes()).unwrap();
        let number = line[1..].split(' ').next().unwrap();
        let refusal = format!("Error:checksum mismatch, Last Line: 0\nResend: {number}\nok\n");
        bench.drive.advance(bench.now_ms, refusal.as_bytes());
    }
    bench.assert_fault("garbled");
}

#[test]
fn the_ok_after_an_unknown_command_is_not_believed() {
    let pin = MagnetOutput::Pin { number: 4 };
    for (magnet, cause) in [(pin, "DIRECT_PIN_CONTROL"), (SERVO, "NUM_SERVOS")] {
        let mut bench = marlin(magnet, |it| it.is_minimal = true);
        bench.try_homing();
        bench.wait(20_000);
        bench.assert_fault(cause);
    }
}

#[test]
fn a_failed_homing_is_named_and_a_restart_mends_it() {
    let mut bench = marlin(FAN, |_| {});
    bench.mock.suffer(Mishap::MissingSwitch);
    bench.try_homing();
    bench.assert_fault("did not find an end switch");
    bench.until(|it| it.drive.state() == DriveState::Offline);
    bench.mock.suffer(Mishap::PowerCut);
    bench.assert_recovers();
}

#[test]
fn a_slow_machine_that_never_says_busy_is_waited_for() {
    let mut bench = marlin(FAN, |it| (it.is_slow, it.is_minimal) = (true, true));
    bench.home();
    bench.drag(&path(&[[300.0, 200.0], [0.0, 0.0], [300.0, 0.0]]));
}

#[test]
fn one_that_says_busy_is_missed_sooner() {
    let mut bench = marlin(FAN, |it| it.is_slow = true);
    bench.start_long_drag();
    bench.until(|it| it.printed.ends_with(b"busy: processing\n"));
    bench.assert_recovers();
    bench.start_long_drag();
    bench.mock.suffer(Mishap::Silence { ms: 60_000 });
    assert!(bench.until(|it| it.drive.state() == DriveState::Offline) < 8_000);
}

#[test]
fn a_restart_that_is_not_heard_is_seen_in_the_line_numbers() {
    let mut bench = marlin(FAN, |it| it.starts_unheard = true);
    bench.start_long_drag();
    bench.until(|it| it.mock.machine().place_mm().x > 130.0);
    bench.mock.suffer(Mishap::PowerCut);
    bench.finish();
    bench.assert_fault("restarted");
}
