//! The gantry does what it is told once, and stops when it should. Steps are counted at the pins.

use adoube_brain::{Link, LinkEvent, MAX_WAITING_MOTIONS, MotionError};
use adoube_sim::{Control, Rig, WiringFault};
use adoube_wire::{Axis, Halt, MotionState, Point, Rgb};

use crate::boards::{core_xy, gantries, preset};
use crate::pair::Pair;

fn dragging(board: adoube_board::Board) -> Pair {
    let mut pair = Pair::wired(board);
    pair.home();
    pair.get_into_a_drag();
    pair.events();
    pair
}

/// Checks that the motors turn no more, and that the magnet has let go.
#[track_caller]
fn assert_stays_still(pair: &mut Pair) {
    let before = pair.carriage();
    pair.wait(15_000);
    assert_eq!(
        (pair.steps_since(before), pair.carriage().grips),
        ([0, 0], false)
    );
}

/// Checks that the gantry can be homed and used again.
#[track_caller]
fn assert_recovers(pair: &mut Pair) {
    pair.host.clear(pair.now_ms);
    assert_eq!(
        pair.host.line_to(pair.now_ms, 1.0, 1.0, false),
        Err(MotionError::NotHomed)
    );
    pair.host.home(pair.now_ms).unwrap();
    pair.host.line_to(pair.now_ms, 30.0, 40.0, false).unwrap();
    assert_eq!(pair.finish().state, MotionState::Idle);
    assert_eq!(
        Ok(pair.true_position()),
        pair.host.board().gantry().unwrap().point(30.0, 40.0)
    );
}

#[test]
fn more_lines_than_the_chip_has_room_for_end_on_the_right_step() {
    for board in gantries() {
        let mut pair = Pair::wired(board);
        pair.home();
        assert_eq!(pair.true_position(), Point::new(0, 0));
        let before = pair.carriage();
        let places = [(); 30].map(|()| [(); 2].map(|()| 50.0 * pair.rng.f32()));
        let steps = pair.drag(&places);
        assert!(!pair.host.motion().unwrap().is_done);

        let status = pair.finish();
        assert_eq!((status.state, status.magnet), (MotionState::Idle, false));
        assert_eq!(pair.steps_since(before), steps);
        assert_eq!(pair.true_position(), status.position);
    }
}

#[test]
fn keep_alives_let_the_magnet_hold_a_piece_for_as_long_as_is_wanted() {
    for board in gantries() {
        let mut pair = Pair::wired(board);
        pair.host.magnet(pair.now_ms, true).unwrap();
        pair.wait(10_000);
        assert!(pair.carriage().grips && pair.finish().magnet);
    }
}

#[test]
fn motion_that_cannot_be_made_is_refused() {
    assert_eq!(
        Pair::connected(Rig::default(), 1).host.home(0),
        Err(MotionError::NoGantry)
    );
    assert_eq!(Link::new(core_xy()).home(0), Err(MotionError::NotConnected));

    let mut pair = Pair::wired(core_xy());
    let (now_ms, link) = (pair.now_ms, &mut pair.host);
    assert_eq!(
        link.line_to(now_ms, 1.0, 1.0, false),
        Err(MotionError::NotHomed)
    );
    link.home(now_ms).unwrap();
    for x_mm in [-0.1, 400.1, f32::NAN, f32::INFINITY] {
        let result = link.line_to(now_ms, x_mm, 1.0, false);
        assert!(matches!(result, Err(MotionError::OutOfReach(_))), "{x_mm}");
    }
    for _ in 1..MAX_WAITING_MOTIONS {
        link.magnet(now_ms, false).unwrap();
    }
    assert_eq!(link.magnet(now_ms, false), Err(MotionError::TooMany));
    link.stop(now_ms);
    assert_eq!(link.home(now_ms), Err(MotionError::Halted(Halt::Asked)));
}

#[test]
fn a_stop_overtakes_all_that_waits() {
    for board in gantries() {
        let mut pair = dragging(board);
        pair.drag(&[[5.0, 5.0]; 40]);
        pair.wait(200);
        pair.host.stop(pair.now_ms);
        pair.wait(20);
        assert_stays_still(&mut pair);
        assert_eq!(pair.finish().state, MotionState::Halted(Halt::Asked));
        assert_recovers(&mut pair);
    }
}

#[test]
fn new_work_may_follow_a_stop_at_once() {
    let mut pair = dragging(core_xy());
    pair.host.stop(pair.now_ms);
    assert_recovers(&mut pair);
}

#[test]
fn the_stop_button_halts_at_once_and_what_waited_is_dropped() {
    for board in gantries() {
        let mut pair = dragging(board);
        pair.drag(&[[5.0, 5.0]; 40]);
        pair.board.set_control(pair.now_ms, Control::Stop, true);
        // The host has not seen the halt, so it must not be able to end it.
        pair.host.clear(pair.now_ms);
        assert_stays_still(&mut pair);
        pair.board.set_control(pair.now_ms, Control::Stop, false);
        assert_stays_still(&mut pair);
        assert_eq!(pair.finish().state, MotionState::Halted(Halt::StopButton));
        assert_recovers(&mut pair);
    }
}

#[test]
fn a_carriage_that_is_pushed_onto_an_end_switch_halts() {
    let mut pair = dragging(core_xy());
    pair.board.push_carriage(pair.now_ms, Point::new(500, -20));
    assert_stays_still(&mut pair);
    assert_eq!(
        pair.finish().state,
        MotionState::Halted(Halt::EndSwitch(Axis::Y))
    );
    assert_recovers(&mut pair);
}

#[test]
fn homing_gives_up_on_an_end_switch_whose_wire_is_cut() {
    let mut pair = Pair::wired(preset("chess-automated"));
    let end = pair.host.board().gantry().unwrap().ends[1];
    pair.board
        .set_wiring_faults(pair.now_ms, &[WiringFault::CutWire(end.pin)]);
    pair.host.home(pair.now_ms).unwrap();
    assert_eq!(
        pair.finish().state,
        MotionState::Halted(Halt::HomingTimedOut(Axis::Y))
    );
}

#[test]
fn a_cable_pulled_in_mid_drag_stops_it_within_a_second_and_for_good() {
    for board in gantries() {
        for (pulled_ms, state) in [
            (1_000, MotionState::Halted(Halt::HostSilent)),
            (5_000, MotionState::Unhomed),
        ] {
            let mut pair = dragging(board.clone());
            pair.drag(&[[5.0, 5.0]; 40]);
            pair.spoilt_percent = [100, 100];
            pair.wait(1_000);
            let stopped = pair.carriage();
            assert!(!stopped.grips);
            pair.wait(pulled_ms - 1_000);
            pair.spoilt_percent = [0, 0];
            assert_stays_still(&mut pair);
            assert_eq!((pair.carriage(), pair.finish().state), (stopped, state));
            assert_recovers(&mut pair);
        }
    }
}

#[test]
fn a_host_that_no_longer_hears_the_chip_stops_the_gantry() {
    let mut pair = dragging(core_xy());
    pair.spoilt_percent = [0, 100];
    pair.wait(2_100);
    assert_eq!(
        (pair.events(), pair.host.motion()),
        (vec![LinkEvent::Lost], None)
    );
    assert_stays_still(&mut pair);
}

#[test]
fn a_chip_reset_in_mid_drag_does_not_take_it_up_again() {
    for board in gantries() {
        let mut pair = dragging(board);
        pair.drag(&[[5.0, 5.0]; 40]);
        pair.board.restart_chip(pair.now_ms);
        assert_stays_still(&mut pair);
        assert_eq!(pair.events()[..2], [LinkEvent::Lost, LinkEvent::Connected]);
        assert_eq!(pair.finish().state, MotionState::Unhomed);
        assert_recovers(&mut pair);
    }
}

#[test]
fn leds_that_would_disturb_the_motors_wait_for_them() {
    let mut pair = dragging(core_xy());
    let colours = pair.show_anything();
    pair.wait_until(|pair| {
        assert_eq!(pair.board.leds(), [Rgb::BLACK; 64]);
        !pair.carriage().grips
    });
    pair.finish();
    pair.wait(200);
    assert_eq!(
        pair.board.strip(),
        pair.host.board().strip_colours(&colours)
    );
}
