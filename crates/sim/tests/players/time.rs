//! What the tracker says depends on the past alone, and not on when it is asked.

use std::fmt::Write;

use adoube_sim::players::Performance;
use fastrand::Rng;

use crate::{SETS, heading, performance, timed_lines};

const GAMES: u64 = 3;

#[test]
fn a_trace_cut_short_gives_the_same_events_up_to_the_cut() {
    for (style, sensing) in SETS {
        for seed in 0..GAMES {
            let whole = performance(style, sensing, seed);
            let events = whole.replay(false);
            // Just after an event is where a look ahead would show.
            let cut_ms = Rng::with_seed(seed).choice(&events).unwrap().0 + 1;
            let mut trace = heading(&whole.trace).to_owned();
            for (at_ms, line) in timed_lines(&whole.trace).filter(|&(at_ms, _)| at_ms < cut_ms) {
                writeln!(trace, "{at_ms} {line}").unwrap();
            }
            writeln!(trace, "{cut_ms} end").unwrap();

            let cut_events = Performance { trace, ..whole }.replay(false);
            let [expected, found] = [events, cut_events].map(|mut events| {
                events.retain(|&(at_ms, _)| at_ms < cut_ms);
                events
            });
            assert_eq!(found, expected, "{style:?}, {sensing:?}, seed {seed}");
        }
    }
}

#[test]
fn advancing_at_extra_times_changes_nothing() {
    for (style, sensing) in SETS {
        for seed in 0..GAMES {
            let plain = performance(style, sensing, seed);
            let mut rng = Rng::with_seed(seed);
            let mut trace = heading(&plain.trace).to_owned();
            let mut now_ms = 0;
            for (at_ms, line) in timed_lines(&plain.trace) {
                // Most deadlines fall soon after a reading, so the steps start small.
                let mut longest_step_ms = 20;
                while now_ms < at_ms {
                    now_ms = at_ms.min(now_ms + rng.u64(1..longest_step_ms));
                    longest_step_ms *= 2;
                    writeln!(trace, "{now_ms} wait").unwrap();
                }
                writeln!(trace, "{at_ms} {line}").unwrap();
            }

            let expected = plain.replay(false);
            let found = Performance { trace, ..plain }.replay(false);
            assert_eq!(found, expected, "{style:?}, {sensing:?}, seed {seed}");
        }
    }
}
