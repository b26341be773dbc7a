//! The clock, through its public interface.

mod controls;
mod late_calls;
mod properties;
mod spellings;

use adoube_clock::Clock;

/// A clock that was started at time 0.
fn started(control: &str, players: usize) -> Clock {
    let mut clock = Clock::new(control.parse().unwrap(), players, 0).unwrap();
    clock.start(0);
    clock
}

/// What each side shows.
fn shown_ms(clock: &Clock, now_ms: u64) -> Vec<u32> {
    (0..clock.players())
        .map(|player| clock.dial(now_ms, player).left_ms)
        .collect()
}
