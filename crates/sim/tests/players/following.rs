//! The tracker ends up with the game that was played.

use std::fmt::Write;

use adoube_sim::Sensing;
use adoube_sim::players::{Performance, Style, Verdict};
use fastrand::Rng;
use shakmaty::Position;

use crate::{game, heading, performance, timed_lines};

const GAMES: u64 = 25;

const NOISE_MS: u64 = 5_000;

/// From the end of the noise until the players sit down again.
const CALM_MS: u64 = 5_000;

fn assert_exact(style: Style, sensing: Sensing) {
    assert_none_lost(|seed| performance(style, sensing, seed), GAMES);
}

fn assert_none_lost(perform: impl Fn(u64) -> Performance, games: u64) {
    let mut losses = String::new();
    for seed in 0..games {
        let performance = perform(seed);
        if let Some(ply) = Verdict::new(&performance, &performance.replay(false)).lost_at_ply {
            // Each move's lines come after a remark that names it.
            let lines = performance.trace.split("# move ").nth(ply + 1);
            let lines = lines.unwrap_or("a move after the last\n");
            write!(losses, "\nseed {seed} was lost at move {lines}").unwrap();
        }
    }
    assert!(losses.is_empty(), "{losses}");
}

#[test]
fn tidy_games_are_exact() {
    assert_exact(Style::Tidy, Sensing::Occupancy);
}

#[test]
fn club_games_are_exact() {
    assert_exact(Style::Club, Sensing::Occupancy);
}

#[test]
fn games_on_an_identity_board_are_exact() {
    assert_exact(Style::Club, Sensing::Identity);
}

#[test]
fn games_on_a_keypad_are_exact() {
    assert_exact(Style::Club, Sensing::Keys);
}

#[test]
fn a_careful_tracker_makes_no_wrong_call_on_tidy_games() {
    for seed in 0..GAMES {
        let performance = performance(Style::Tidy, Sensing::Occupancy, seed);
        let verdict = Verdict::new(&performance, &performance.replay(true));
        assert_eq!(verdict.wrong_calls_ms, [], "seed {seed}");
        assert_eq!(verdict.lost_at_ply, None, "seed {seed}");
    }
}

#[test]
fn play_goes_on_after_noise_on_every_square() {
    assert_none_lost(interrupted_by_noise, 10);
}

/// A tidy game in which, half way through, every sensor reads at random for a while.
fn interrupted_by_noise(seed: u64) -> Performance {
    let (mut position, moves) = game(seed);
    let mut rng = Rng::with_seed(seed);
    let (early, late) = moves.split_at(moves.len() / 2);
    let mut whole = Performance::new(&position, early, Style::Tidy, Sensing::Occupancy, seed);
    early.iter().for_each(|&m| position.play_unchecked(m));
    let rest = Performance::new(&position, late, Style::Tidy, Sensing::Occupancy, seed);

    let mut trace = heading(&whole.trace).to_owned();
    let mut lines: Vec<_> = timed_lines(&whole.trace).collect();
    let (noise_ms, _end) = lines.pop().unwrap();
    for (at_ms, line) in lines {
        writeln!(trace, "{at_ms} {line}").unwrap();
    }
    let calm_ms = noise_ms + NOISE_MS;
    let mut at_ms = noise_ms;
    while at_ms < calm_ms {
        writeln!(trace, "{at_ms} scan {:016x}", rng.u64(..)).unwrap();
        at_ms += rng.u64(5..=100);
    }
    let occupied = position.board().occupied();
    writeln!(trace, "{calm_ms} scan {:016x}", occupied.0).unwrap();
    let later = |at_ms| at_ms + calm_ms + CALM_MS;
    for (at_ms, line) in timed_lines(&rest.trace) {
        writeln!(trace, "{} {line}", later(at_ms)).unwrap();
    }

    whole.trace = trace;
    whole.moves.extend(late);
    whole
        .landed_ms
        .extend(rest.landed_ms.into_iter().map(later));
    whole
}
