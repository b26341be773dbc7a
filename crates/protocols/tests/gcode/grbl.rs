//! GRBL's own traps.

use adoube_board::MagnetOutput::{Coolant, Spindle};
use adoube_motion::{DriveState, Halt};
use adoube_protocols::gcode::mock::{Flavour, Mishap};

use crate::bench::{Bench, SERVO, grbl, path};

#[test]
fn nothing_is_sent_while_the_bootloader_listens() {
    let mut bench = grbl(Coolant, |it| it.blank_eeprom = true);
    bench.until(|it| !it.sent.is_empty());
    assert!(String::from_utf8_lossy(&bench.printed).contains("Grbl 1.1h"));
}

#[test]
fn the_ok_after_a_failed_homing_is_not_believed() {
    for flavour in [Flavour::Stock, Flavour::Hal, Flavour::FluidNc] {
        let mut bench = grbl(Coolant, |it| it.flavour = flavour);
        bench.mock.suffer(Mishap::MissingSwitch);
        bench.try_homing();
        bench.wait(5_000);
        bench.assert_fault("did not find an end switch");
        bench.assert_recovers();
    }
}

#[test]
fn a_stop_waits_for_the_hold_before_the_reset() {
    let mut bench = grbl(Coolant, |_| {});
    bench.start_long_drag();
    bench.drive.stop(bench.now_ms);
    assert!(bench.until(Bench::is_safe) < 350);
    bench.wait(1_000);
    let printed = String::from_utf8_lossy(&bench.printed);
    assert!(printed.contains("<Hold:0") && !printed.contains("ALARM"));
}

#[test]
fn a_stop_ends_homing_at_once() {
    let mut bench = grbl(Coolant, |_| {});
    bench.connect();
    bench.drive.home(bench.now_ms);
    bench.until(|it| it.mock.machine().is_moving());
    bench.drive.stop(bench.now_ms);
    assert!(bench.until(Bench::is_safe) < 10);
}

#[test]
fn the_controllers_hold_button_lets_the_magnet_go() {
    let mut bench = grbl(Coolant, |_| {});
    bench.start_long_drag();
    bench.mock.suffer(Mishap::HoldButton);
    assert!(bench.until(Bench::is_safe) < 1_000);
    assert_eq!(bench.drive.state(), DriveState::Halted(Halt::Asked));
    bench.assert_recovers();
}

#[test]
fn a_setting_that_cannot_work_is_named() {
    for (mut bench, cause) in [
        (grbl(Coolant, |it| it.homing_off = true), "Set $22=1"),
        (
            grbl(Spindle { power: 1_000 }, |it| it.laser_mode = true),
            "Set $32=0",
        ),
        (grbl(SERVO, |_| {}), "cannot work a servo"),
    ] {
        for _ in 0..2 {
            bench.try_homing();
            bench.wait(5_000);
            bench.assert_fault(cause);
        }
    }
}

#[test]
fn a_reset_with_no_known_banner_is_seen_in_the_lost_offset() {
    let mut bench = grbl(Coolant, |it| it.flavour = Flavour::FluidNc);
    bench.home();
    bench.mock.advance(bench.now_ms, &[0x18]);
    bench.wait(1_000);
    bench.assert_fault("at X-1.0 Y-1.0 and not at X0.0 Y0.0");
    bench.assert_recovers();
}

#[test]
fn a_lost_answer_is_not_waited_for_for_ever() {
    let mut bench = grbl(Coolant, |_| {});
    bench.home();
    bench.start(&path(&[[10.0, 10.0], [20.0, 20.0]]));
    bench.until(|it| it.mock.machine().grips());
    bench.wait(100);
    bench.mock.suffer(Mishap::Silence { ms: 400 });
    assert!(bench.until(Bench::is_safe) < 4_000);
    bench.assert_fault("got no answer");
    bench.assert_recovers();
}

#[test]
fn reports_and_remarks_are_read_for_what_they_are() {
    let mut bench = grbl(Coolant, |_| {});
    bench.home();
    let remarks = "[MSG:INFO: Grbl 3.7 ok]\r\n>G54:ok\r\n<Idle|MPos:x>\r\n<>\r\n$=\r\nokay\r\n";
    bench.drive.advance(bench.now_ms, remarks.as_bytes());
    assert_eq!(bench.drive.state(), DriveState::Ready);
    for (line, cause) in [
        ("<Door:1|MPos:0,0,0>\r\n", "safety door"),
        ("<Sleep|MPos:0,0,0>\r\n", "asleep"),
        ("ALARM:17\r\n", "raised an alarm (ALARM:17)"),
        ("Grbl 3.7 [FluidNC v3.7.8 '$' for help]\r\n", "restarted"),
    ] {
        bench.drive.advance(bench.now_ms, line.as_bytes());
        bench.assert_fault(cause);
        bench.assert_recovers();
    }
}
