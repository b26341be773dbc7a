//! Seeded games, in which two routes to one answer must agree.

use adoube_clock::{Clock, Hold, PRESETS, TimeControl};
use fastrand::Rng;

use crate::{shown_ms, started};

const HOLDS: [Hold; 4] = [Hold::Pause, Hold::Robot, Hold::Carrying, Hold::Link];

#[test]
fn every_unheld_millisecond_is_charged_once_however_late_the_calls() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let players = rng.usize(2..=6);
        let mut clock = started("count-up", players);
        let (mut expected, mut turn, mut landed_ms) = (vec![0; players], 0, None);
        for now_ms in 0..2_000 {
            if rng.u8(..8) == 0 {
                match (HOLDS[rng.usize(..4)], rng.u8(..4)) {
                    (hold, 0) => clock.hold(now_ms, hold),
                    (hold, _) => clock.release(now_ms, hold),
                }
            }
            if rng.u8(..10) == 0 {
                match landed_ms.take() {
                    Some(at_ms) => {
                        clock.press(at_ms).unwrap();
                        assert_eq!(shown_ms(&clock, now_ms), expected, "seed {seed}");
                    }
                    None => (landed_ms, turn) = (Some(now_ms), (turn + 1) % players),
                }
            }
            expected[turn] += u32::from(clock.is_running());
        }
    }
}

#[test]
fn wrong_calls_and_restarts_leave_no_mark() {
    for (seed, preset) in (0..150).zip(PRESETS.iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let (mut plain, mut troubled) = (started(preset.name, 2), started(preset.name, 2));
        let mut now_ms = 0;
        for _ in 0..150 {
            let think_ms = rng.u64(..40_000);
            let (before, wrong_ms) = (troubled.times().to_string(), now_ms + rng.u64(..=think_ms));
            troubled.press_regardless(wrong_ms);
            let saved = troubled.save(wrong_ms).to_string();
            troubled = Clock::restore(&saved).unwrap();
            troubled.start(wrong_ms);
            troubled.revise(before.parse().unwrap());
            now_ms += think_ms;
            assert_eq!(
                troubled.dial(now_ms, 0),
                plain.dial(now_ms, 0),
                "seed {seed}"
            );
            assert_eq!(
                troubled.press(now_ms).is_ok(),
                plain.press(now_ms).is_ok(),
                "seed {seed}"
            );
            assert_eq!(troubled.times(), plain.times(), "seed {seed}");
            if plain.flag(now_ms).is_some() {
                break;
            }
        }
    }
}

#[test]
fn a_time_that_is_set_is_shown() {
    let mut rng = Rng::with_seed(1);
    for preset in PRESETS.iter().cycle().take(300) {
        let mut clock = started(preset.name, 2);
        let (at_ms, player, left_ms) = (rng.u64(..50_000), rng.usize(..2), rng.u32(1..900_000));
        clock.set_time(at_ms, player, left_ms);
        assert_eq!(
            clock.dial(at_ms, player).left_ms,
            left_ms,
            "{}",
            preset.name
        );
    }
}

#[test]
fn whatever_parses_is_written_so_that_it_parses_back() {
    let pieces: Vec<_> = "0_1_2_5_40_90_999999_+_/_,_._:_ _h_m_s_d_b_x_g_ vs _×_hourglass"
        .split('_')
        .collect();
    let (mut rng, mut parsed) = (Rng::with_seed(1), 0);
    for _ in 0..100_000 {
        let text: String = (0..rng.u8(1..9))
            .map(|_| pieces[rng.usize(..pieces.len())])
            .collect();
        if let Ok(control) = text.parse::<TimeControl>() {
            assert_eq!(control.to_string().parse(), Ok(control), "{text}");
            parsed += 1;
        }
    }
    assert!(parsed > 2_000, "{parsed}");
}
