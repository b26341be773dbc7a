//! What a drive does in any dialect.

use adoube_board::Dialect;
use adoube_motion::{DriveState, Halt, Refusal, Step, Vec2};
use adoube_protocols::gcode::mock::{self, Mishap};
use adoube_protocols::gcode::{self, program};

use crate::bench::{Bench, described, every_machine, path};

#[test]
fn it_is_ready_only_when_the_piece_has_arrived_and_the_magnet_has_settled() {
    for mut bench in every_machine() {
        bench.home();
        let way = path(&[[25.0, 75.0], [125.0, 75.0], [300.0, 200.0]]);
        bench.start(&way);
        assert_eq!(bench.drive.state(), DriveState::Moving);
        bench.until(|it| it.mock.machine().grips());
        let gripping_ms = bench.until(|it| it.mock.machine().is_moving());
        let towing_ms = bench.until(|it| !it.mock.machine().grips());
        let releasing_ms = bench.until(|it| it.drive.state() == DriveState::Ready);
        assert!((300..350).contains(&gripping_ms), "{gripping_ms}");
        assert!((3_150..3_250).contains(&towing_ms), "{towing_ms}");
        assert!((300..550).contains(&releasing_ms), "{releasing_ms}");
        bench.assert_dragged(&way);
        assert!(!bench.sent.contains(&b'\r') && bench.sent.is_ascii());
    }
}

#[test]
fn steps_wait_behind_homing_and_behind_each_other() {
    for mut bench in every_machine() {
        bench.connect();
        bench.drive.home(bench.now_ms);
        // Far more moves than a controller can queue.
        let zigzag = (0..60_u8).map(|it| Vec2::new(it.into(), (it % 2).into()));
        let way: Vec<Vec2> = zigzag.collect();
        bench.start(&way[..50]);
        assert_eq!(bench.drive.state(), DriveState::Homing);
        bench.until(|it| it.drive.state() == DriveState::Moving);
        bench.start(&way[50..]);
        assert_eq!(bench.finish(), DriveState::Ready);
        bench.assert_dragged(&way);

        let far = Vec2::new(300.0, 0.0);
        bench.drive.run(bench.now_ms, &[Step::Travel(far)]).unwrap();
        bench.finish();
        assert!(bench.mock.machine().place_mm().distance(far) < 0.01);
    }
}

#[test]
fn steps_are_refused_whole() {
    for mut bench in every_machine() {
        bench.drive.home(0);
        bench.drive.stop(0);
        assert_eq!(bench.drive.run(0, &[Step::Grip]), Err(Refusal::NotReady));
        bench.connect();
        assert_eq!(bench.drive.state(), DriveState::Unhomed);
        let mut run = |steps: &[Step]| bench.drive.run(bench.now_ms, steps);
        assert_eq!(run(&[Step::Grip]), Err(Refusal::NotReady));

        bench.home();
        let mut run = |steps: &[Step]| bench.drive.run(bench.now_ms, steps);
        for beyond in path(&[[-0.1, 5.0], [5.0, 200.1], [f32::NAN, 0.0]]) {
            let refusal = run(&[Step::Grip, Step::Tow(beyond)]);
            assert!(matches!(refusal, Err(Refusal::OutOfReach(_))));
        }
        assert_eq!(run(&[Step::Grip; 3_000]), Err(Refusal::NotReady));
        assert_eq!(run(&[]), Ok(()));
        assert_eq!(bench.drive.state(), DriveState::Ready);
        bench.drag(&path(&[[1.0, 1.0], [2.0, 2.0]]));
    }
}

#[test]
fn a_stop_is_immediate_and_lets_go() {
    for mut bench in every_machine() {
        bench.start_long_drag();
        bench.drive.stop(bench.now_ms);
        assert_eq!(bench.drive.state(), DriveState::Halted(Halt::Asked));
        assert!(bench.until(Bench::is_safe) < 1_500, "{}", bench.story());
        let x_mm = bench.mock.machine().place_mm().x;
        assert!(x_mm < 47.0, "it ran on to {x_mm}");
        bench.wait(10_000);
        assert_eq!(bench.drive.state(), DriveState::Halted(Halt::Asked));
        bench.assert_recovers();
    }
}

#[test]
fn it_homes_again_in_mid_drag_and_straight_after_a_stop() {
    for mut bench in every_machine() {
        bench.start_long_drag();
        bench.assert_recovers();
        bench.start_long_drag();
        bench.drive.stop(bench.now_ms);
        bench.assert_recovers();
        bench.drive.home(bench.now_ms);
        bench.until(|it| it.mock.machine().is_moving());
        bench.drive.stop(bench.now_ms);
        bench.assert_recovers();
    }
}

#[test]
fn a_new_host_switches_off_the_magnet_that_the_last_one_left_on() {
    for mut bench in every_machine() {
        bench.start_long_drag();
        bench.now_ms += 60_000;
        bench.mock.advance(bench.now_ms, b"G1 X");
        assert!(bench.mock.machine().grips());
        bench.drive = gcode::drive(&bench.controller);
        bench.connect();
        assert!(bench.is_safe(), "{}", bench.story());
        bench.assert_recovers();
    }
}

#[test]
fn a_limit_switch_halts_it() {
    for mut bench in every_machine() {
        bench.start_long_drag();
        bench.mock.suffer(Mishap::LimitSwitch);
        bench.wait(1_500);
        bench.assert_fault("hit a limit switch");
        assert!(bench.is_safe());
        bench.drive.stop(bench.now_ms);
        bench.assert_fault("hit a limit switch");
        bench.assert_recovers();
    }
}

#[test]
fn a_restart_is_noticed_at_work_and_at_rest() {
    for mut bench in every_machine() {
        bench.start_long_drag();
        for _ in 0..2 {
            bench.mock.suffer(Mishap::PowerCut);
            bench.wait(40_000);
            let state = bench.drive.state();
            let has_noticed = match &state {
                DriveState::Halted(halt) => halt.to_string().contains("restart"),
                other => *other == DriveState::Unhomed,
            };
            assert!(has_noticed && bench.is_safe(), "{}", bench.story());
            bench.assert_recovers();
        }
    }
}

#[test]
fn silence_takes_it_offline_until_the_controller_is_back() {
    for mut bench in every_machine() {
        bench.home();
        bench.mock.suffer(Mishap::Silence { ms: 30_000 });
        let waited_ms = bench.until(|it| it.drive.state() == DriveState::Offline);
        assert!(waited_ms <= 6_100, "{waited_ms}");

        bench.start_long_drag();
        bench.mock.suffer(Mishap::Silence { ms: 60_000 });
        assert_eq!(bench.finish(), DriveState::Offline);
        bench.connect();
        assert!(bench.is_safe() && bench.drive.state() == DriveState::Unhomed);
        bench.assert_recovers();
    }
}

#[test]
fn a_long_rest_and_a_long_dwell_are_not_trouble() {
    for mut bench in every_machine() {
        bench.controller.settle_ms = 9_000;
        bench.drive = gcode::drive(&bench.controller);
        bench.home();
        bench.wait(130_000);
        bench.drag(&path(&[[10.0, 10.0], [20.0, 20.0]]));
    }
}

#[test]
fn a_board_file_that_has_the_wrong_corner_is_caught() {
    for (dialect, cause) in [
        (Dialect::Grbl, "soft limits"),
        (Dialect::Marlin, "at X0.0 Y0.0 and not at X-30.0 Y-40.0"),
    ] {
        let (truth, mut wrong) = (described(dialect), described(dialect));
        let other = [Dialect::Grbl, Dialect::Marlin]
            .into_iter()
            .find(|&it| it != dialect);
        wrong.homes_to = described(other.unwrap()).homes_to;
        let mut bench = Bench::new(mock::controller(&truth), wrong);
        bench.home();
        bench.start(&path(&[[10.0, 10.0], [30.0, 40.0]]));
        bench.finish();
        bench.assert_fault(cause);
    }
}

#[test]
fn a_program_is_written_in_each_dialect() {
    let steps = Step::of_drag(path(&[[0.0, 75.0], [50.25, 100.0]]));
    let lines = |dialect| {
        program(&described(dialect), &steps)
            .unwrap()
            .replace('\n', "|")
    };
    assert_eq!(
        lines(Dialect::Grbl),
        "$X|M9|G4 P0.300|$H|G21 G90|G92 X0 Y0|G0 X0.000 Y-75.000|G4 P0.01|M8|G4 P0.300|\
         G1 X-50.250 Y-100.000 F6000|G4 P0.01|M9|G4 P0.300|"
    );
    assert_eq!(
        lines(Dialect::Marlin),
        "M107 P0|G4 P300|G28 X Y|G21|G90|G92 X0 Y0|M18 S0|G0 X0.000 Y75.000 F12000|M400|\
         M106 P0 S255|G4 P300|G1 X50.250 Y100.000 F6000|M400|M107 P0|G4 P300|"
    );
    let beyond = Vec2::new(301.0, 0.0);
    let refusal = program(&described(Dialect::Grbl), &[Step::Travel(beyond)]);
    assert_eq!(refusal, Err(Refusal::OutOfReach(beyond)));
}
