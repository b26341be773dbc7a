//! What the sensors feel reaches the host, by square and on time.

use adoube_brain::LinkEvent;
use adoube_sense::Reading;
use adoube_sim::{Gesture, Rig, Sensing, SensorFault};
use shakmaty::Square::*;
use shakmaty::{Board, Color};

use crate::boards::{SENSINGS, rig, start_but};
use crate::pair::Pair;

#[test]
fn connecting_tells_what_stands_on_the_board() {
    let firsts = [
        Some(start_but([])),
        Some(Reading::Pieces(Board::new())),
        None,
    ];
    for (sensing, first) in SENSINGS.into_iter().zip(firsts) {
        let mut pair = Pair::new(rig(sensing, false), 1);
        assert_eq!(pair.host.poll_event(), Some(LinkEvent::Connected));
        assert_eq!(pair.readings(), Vec::from_iter(first));
    }
}

#[test]
fn a_slide_is_felt_square_by_square_at_the_chips_times_however_late_the_bytes() {
    let mut pair = Pair::connected(Rig::default(), 1);
    let pawn = pair.on(E2);
    let slide = [Gesture::Over(pawn, Some(E3)), Gesture::Over(pawn, Some(E4))];
    for gesture in slide.into_iter().chain([Gesture::Put(pawn, Some(E4))]) {
        pair.board.hand(pair.now_ms, gesture).unwrap();
    }
    pair.now_ms += 900;
    pair.wait(0);
    let expected = [
        (1_004, start_but([E2])),
        (1_044, start_but([E2, E3])),
        (1_084, start_but([E2])),
        (1_124, start_but([E2, E4])),
    ];
    assert_eq!(pair.sensed(), expected);
}

#[test]
fn a_capture_empties_the_square_even_if_the_captor_has_slid_onto_it() {
    let mut pair = Pair::connected(Rig::default(), 1);
    let over = Gesture::Over(pair.on(D1), Some(D7));
    pair.board.hand(pair.now_ms, over).unwrap();
    pair.carry_piece(D1, D7);
    pair.wait(1_000);
    let sensed = pair.sensed();
    assert_eq!(sensed[1].1, start_but([D1, D7]));
    assert_eq!(sensed[2], (sensed[1].0 + 152, start_but([D1])));
}

#[test]
fn switches_bounce_for_up_to_25_ms_and_are_still_at_the_next_scan() {
    let mut bounces = 0;
    for seed in 0..20 {
        let mut pair = Pair::connected(rig(Sensing::Occupancy, true), seed);
        pair.board
            .hand(pair.now_ms, Gesture::Lift(pair.on(B1)))
            .unwrap();
        pair.wait(500);
        let sensed = pair.sensed();
        let (at_ms, last) = sensed.last().unwrap();
        assert_eq!(*last, start_but([B1]));
        assert!(*at_ms <= 1_004 + 28);
        bounces += sensed.len() / 2;
    }
    assert!(bounces >= 5, "{bounces}");
}

#[test]
fn a_bouncing_keypad_gives_one_press_for_each_lift_and_put() {
    for seed in 0..100 {
        let mut pair = Pair::connected(rig(Sensing::Keys, true), seed);
        // The same key twice, as quickly as hands can: a piece put back, and a victim lifted.
        pair.carry_piece(B1, B1);
        pair.board
            .hand(pair.now_ms, Gesture::Lift(pair.on(G2)))
            .unwrap();
        pair.board
            .hand(pair.now_ms, Gesture::Put(pair.on(G7), None))
            .unwrap();
        pair.carry_piece(G2, G7);
        // Neither this victim nor the exchange presses anything, and nor does setting up.
        pair.carry_piece(A2, B8);
        pair.board.swap(pair.now_ms, B8, Color::White.queen());
        pair.board.arrange(pair.now_ms, &Board::new());
        pair.wait(8_000);
        assert_eq!(
            pair.readings(),
            [B1, B1, G2, G7, G7, A2, B8].map(Reading::Press)
        );
    }
}

#[test]
fn broken_sensors_misread_until_they_are_mended() {
    let mut pair = Pair::connected(Rig::default(), 1);
    let faults = vec![
        (A1, SensorFault::Dead),
        (C5, SensorFault::Stuck),
        (G8, SensorFault::Flaky),
    ];
    pair.board.set_rig(
        pair.now_ms,
        Rig {
            faults,
            ..Rig::default()
        },
    );
    pair.wait(60_000);
    let sensed = pair.sensed();
    let mut dropouts = 0;
    for [(from_ms, reading), (to_ms, _)] in sensed.array_windows() {
        if *reading != start_but([A1, C5]) {
            assert_eq!(*reading, start_but([A1, C5, G8]));
            assert!((28..=300).contains(&(to_ms - from_ms)));
            dropouts += 1;
        }
    }
    assert!((9..=11).contains(&dropouts), "{dropouts}");

    pair.board.set_rig(pair.now_ms, Rig::default());
    pair.wait(5);
    assert_eq!(pair.readings(), [start_but([])]);
}
