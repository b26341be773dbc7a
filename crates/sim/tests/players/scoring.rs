//! What counts as exact, as a wrong call and as a delay.

use adoube_sense::{Event, Fault, Wire};
use adoube_sim::SensorFault;
use adoube_sim::players::{Breakdown, Performance, Score, Verdict};
use shakmaty::Square::{self, *};
use shakmaty::{Bitboard, File, Move, Role};

fn push(from: Square, to: Square) -> Move {
    Move::Normal {
        role: Role::Pawn,
        from,
        to,
        capture: None,
        promotion: None,
    }
}

fn call(at_ms: u64, from: Square, to: Square) -> (u64, Event) {
    (at_ms, Event::Move(push(from, to), at_ms))
}

/// 1. e4 e5, with the sensor on d4 dead.
fn truth() -> Performance {
    Performance {
        trace: String::new(),
        moves: vec![push(E2, E4), push(E7, E5)],
        landed_ms: vec![1_000, 2_000],
        breakdown: Some(Breakdown {
            square: D4,
            fault: SensorFault::Dead,
            at_ms: 0,
        }),
    }
}

#[test]
fn a_wrong_call_counts_even_when_it_is_undone() {
    let events = [
        call(900, E2, E3),
        (1_050, Event::Undo),
        call(1_050, E2, E4),
        call(1_990, E7, E5),
    ];
    let verdict = Verdict::new(&truth(), &events);
    assert!(verdict.is_exact());
    assert_eq!(verdict.wrong_calls_ms, [900]);
    assert_eq!(verdict.delays_ms, [50, 0]);

    let mut score = Score::default();
    score.add(&truth(), &verdict);
    assert_eq!(score.wrong_calls_per_1000(), 500.0);
    assert_eq!([0, 95].map(|it| score.delay_ms(it)), [Some(0), Some(50)]);
}

#[test]
fn withdrawing_a_right_move_is_wrong_and_its_last_call_sets_the_delay() {
    let events = [
        call(1_050, E2, E4),
        (1_200, Event::Undo),
        call(1_300, E2, E4),
    ];
    let verdict = Verdict::new(&truth(), &events);
    assert_eq!(verdict.lost_at_ply, Some(1));
    assert_eq!(verdict.wrong_calls_ms, [1_200]);
    assert_eq!(verdict.delays_ms, [300]);
}

#[test]
fn only_the_call_that_leaves_the_game_is_wrong() {
    let verdict = Verdict::new(&truth(), &[call(900, E2, E3), call(2_050, E7, E5)]);
    assert_eq!(verdict.lost_at_ply, Some(0));
    assert_eq!(verdict.wrong_calls_ms, [900]);
    assert_eq!(verdict.delays_ms, []);
}

#[test]
fn blaming_a_wire_names_the_broken_sensor_and_seven_sound_ones() {
    let events = [(500, Event::Fault(Fault::Wire(Wire::File(File::D))))];
    let verdict = Verdict::new(&truth(), &events);
    assert!(verdict.named_broken_sensor);
    assert_eq!(verdict.blamed, Bitboard::from(File::D).without(D4));
}
