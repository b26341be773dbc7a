//! What each control does to the times.

use adoube_clock::{Clock, Flag, Overtime, PlayersError};

use crate::{shown_ms, started};

/// A control; the seconds that White thinks on each move and has after it; and how long White may
/// think on the next. Black replies at once.
type Case = (&'static str, &'static [(u64, u32)], u64);

const CASES: [Case; 12] = [
    ("1+0", &[(10, 50), (20, 30)], 30),
    ("1+5", &[(10, 55), (1, 59), (0, 64)], 64),
    ("0+2", &[(1, 3)], 3),
    ("1 d5", &[(3, 60), (5, 60), (12, 53)], 58),
    ("1 b5", &[(3, 65), (5, 65), (12, 58)], 58),
    (
        "2/1m+1, 30s+2",
        &[(10, 51), (10, 72), (10, 64), (10, 56)],
        56,
    ),
    ("2/1m", &[(10, 50), (10, 100), (10, 90), (10, 140)], 140),
    ("1/1m, 1/2m, 3", &[(10, 170), (10, 340), (10, 330)], 330),
    ("1+3x10", &[(55, 5), (9, 10), (9, 10), (15, 10)], 20),
    ("0+1x10", &[(9, 10)], 10),
    ("1+2/30s", &[(50, 10), (20, 20), (19, 30), (5, 25)], 25),
    ("hourglass 1", &[(10, 50), (20, 30)], 30),
];

#[test]
fn each_control_charges_and_flags_by_its_rule() {
    for (control, moves, allowance_s) in CASES {
        let (mut clock, mut now_ms) = (started(control, 2), 0);
        for &(think_s, left_s) in moves {
            now_ms += think_s * 1_000;
            clock.press(now_ms).unwrap();
            assert_eq!(clock.dial(now_ms, 0).left_ms, left_s * 1_000, "{control}");
            clock.press(now_ms).unwrap();
        }
        let at_ms = now_ms + allowance_s * 1_000;
        assert_eq!(clock.flag(at_ms - 1), None, "{control}");
        assert_eq!(clock.deadline_ms(at_ms - 1), Some(at_ms), "{control}");
        assert_eq!(
            clock.press(at_ms + 7),
            Err(Flag { player: 0, at_ms }),
            "{control}"
        );
        assert_eq!(clock.dial(at_ms + 7, 0).left_ms, 0, "{control}");
    }
}

#[test]
fn the_sides_show_a_turn_in_progress() {
    for (control, expected) in [
        ("1 d5", [60_000, 60_000]),
        ("1 b5", [62_000, 65_000]),
        ("hourglass 1", [57_000, 63_000]),
        ("count-up", [3_000, 0]),
        ("5+0 vs 1+2", [297_000, 60_000]),
    ] {
        assert_eq!(shown_ms(&started(control, 2), 3_000), expected, "{control}");
    }
    assert_eq!(started("1 d5", 2).dial(3_000, 0).delay_ms, 2_000);
    assert_eq!(
        started("1+3x10", 2).dial(75_000, 0).overtime,
        Some(Overtime::Periods(2))
    );
    assert_eq!(
        started("1+25/5", 2).dial(75_000, 0).overtime,
        Some(Overtime::Moves(25))
    );
    assert_eq!(started("count-up", 2).flag(u64::MAX), None);
}

#[test]
fn an_engine_learns_its_budget() {
    let mut clock = started("fide", 2);
    clock.set_moves(0, 38);
    let dial = clock.dial(1_000, 0);
    assert_eq!(
        (dial.to_flag_ms, dial.per_move_ms, dial.moves_to_go),
        (Some(5_399_000), 30_000, Some(2))
    );
}

#[test]
fn low_time_has_a_deadline() {
    let clock = started("5+3", 2);
    assert_eq!(clock.deadline_ms(0), Some(270_000));
    assert!(!clock.dial(269_999, 0).is_low && clock.dial(270_000, 0).is_low);
    assert_eq!(clock.deadline_ms(300_000), None);
}

#[test]
fn the_turn_passes_a_player_who_is_out() {
    let mut clock = started("1+0", 3);
    clock.press(1_000).unwrap();
    let flag = clock.flag(70_000).unwrap();
    clock.retire(flag.at_ms, flag.player);
    clock.press(63_000).unwrap();
    clock.press(66_000).unwrap();
    assert_eq!(
        (clock.turn(), shown_ms(&clock, 66_000)),
        (2, vec![56_000, 0, 58_000])
    );
}

#[test]
fn the_number_of_players_is_checked() {
    let error = |control: &str, players| Clock::new(control.parse().unwrap(), players, 0).err();
    assert_eq!(error("5", 1), Some(PlayersError::Count(1)));
    assert_eq!(error("5", 7), Some(PlayersError::Count(7)));
    assert_eq!(
        error("5 vs 4", 3),
        Some(PlayersError::Odds {
            odds: 2,
            players: 3
        })
    );
}
