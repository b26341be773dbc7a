//! Presses in the past, going back, corrections and restarts.

use adoube_clock::{Clock, Hold, RestoreError};

use crate::{shown_ms, started};

#[test]
fn a_move_that_landed_in_time_counts_after_the_flag() {
    let mut clock = started("1+0", 2);
    assert!(clock.flag(60_300).is_some());
    clock.press(59_900).unwrap();
    assert_eq!(
        (clock.flag(60_300), shown_ms(&clock, 60_300)),
        (None, vec![100, 59_600])
    );
}

#[test]
fn a_pause_between_landing_and_call_spares_the_next_player() {
    let mut clock = started("1+0", 2);
    clock.hold(5_100, Hold::Pause);
    assert_eq!(clock.deadline_ms(5_100), None);
    clock.release(9_000, Hold::Pause);
    clock.press(5_000).unwrap();
    assert_eq!(shown_ms(&clock, 9_200), [55_000, 59_700]);
}

#[test]
fn going_back_keeps_the_arbiters_corrections() {
    let mut clock = started("1+2", 2);
    let before = clock.times();
    clock.press(5_000).unwrap();
    clock.add_time(6_000, 1, 120_000);
    clock.synchronise(6_000, 0, 1_000);
    assert_eq!(shown_ms(&clock, 6_000), [1_000, 179_000]);
    clock.revise(before);
    assert_eq!(shown_ms(&clock, 8_000), [52_000, 180_000]);
    clock.take_back(8_000, before);
    assert_eq!(shown_ms(&clock, 9_000), [59_000, 180_000]);
}

#[test]
fn time_given_after_the_flag_counts_from_zero() {
    let mut clock = started("1+0", 2);
    clock.add_time(90_000, 0, 10_000);
    assert_eq!(
        (clock.flag(90_000), clock.dial(90_000, 0).left_ms),
        (None, 10_000)
    );
}

#[test]
fn a_server_may_accept_a_move_after_our_flag() {
    let mut clock = started("1+2", 2);
    clock.press_regardless(60_400);
    assert_eq!(
        (clock.turn(), shown_ms(&clock, 60_400)),
        (1, vec![2_000, 60_000])
    );
}

#[test]
fn the_saved_form_is_fixed() {
    let saved = "1;5+3;2;14000;pause;1 1 10000 293000/0/1/0/0 300000/0/0/0/0";
    let mut clock = Clock::restore(saved).unwrap();
    clock.start(50);
    assert_eq!(shown_ms(&clock, 9_000), [293_000, 296_000]);
    assert_eq!(clock.save(9_000).to_string(), saved);
    assert_eq!(Clock::restore("2;x"), Err(RestoreError::Version(2)));
    for length in 0..saved.len() {
        assert!(Clock::restore(&saved[..length]).is_err(), "{length}");
    }
}
