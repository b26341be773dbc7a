//! The sharing out of time.

use adoube_engine::{Progress, TimeLeft};

const BLITZ: TimeLeft = TimeLeft {
    remaining_ms: 180_000,
    increment_ms: 2_000,
    moves_to_go: None,
    overhead_ms: 30,
};

#[test]
fn the_flag_stays_up_even_if_every_move_takes_its_longest() {
    let mut clock = BLITZ;
    for _ in 0..500 {
        let allowance = clock.allowance();
        assert!(0 < allowance.soft_ms && allowance.soft_ms <= allowance.hard_ms);
        assert!(allowance.hard_ms + clock.overhead_ms < clock.remaining_ms);
        clock.remaining_ms =
            clock.remaining_ms - allowance.hard_ms - clock.overhead_ms + clock.increment_ms;
    }
}

#[test]
fn an_increment_or_a_coming_time_control_allows_more() {
    let soft_ms = |clock: TimeLeft| clock.allowance().soft_ms;
    assert!(
        soft_ms(BLITZ)
            > soft_ms(TimeLeft {
                increment_ms: 0,
                ..BLITZ
            })
    );
    assert!(
        soft_ms(BLITZ)
            < soft_ms(TimeLeft {
                moves_to_go: Some(3),
                ..BLITZ
            })
    );
}

#[test]
fn the_last_moments_still_allow_some_thought() {
    let clock = TimeLeft {
        remaining_ms: 500,
        increment_ms: 0,
        ..BLITZ
    };
    assert!(clock.allowance().hard_ms > 0);
}

#[test]
fn absurd_clocks_give_sane_answers() {
    for (remaining_ms, moves_to_go) in [(0, None), (1, Some(0)), (u64::MAX, Some(u32::MAX))] {
        let clock = TimeLeft {
            remaining_ms,
            increment_ms: u64::MAX,
            moves_to_go,
            overhead_ms: 30,
        };
        assert!(clock.allowance().hard_ms <= remaining_ms);
    }
}

#[test]
fn a_doubtful_move_gets_more_time_than_an_obvious_one() {
    let allowance = BLITZ.allowance();
    let is_spent = |doubt_percent| {
        let progress = Progress {
            depth: 9,
            reach: 9,
            nodes: 1,
            lines: &[],
            doubt_percent,
        };
        allowance.is_spent(allowance.soft_ms, &progress)
    };
    assert!(is_spent(60) && !is_spent(150));
}
