//! The players do what the answers say they did, checked with no tracker involved.

use adoube_sim::Sensing;
use adoube_sim::players::Style;
use shakmaty::{Bitboard, Position, Square};

use crate::{SETS, game, performance, timed_lines};

#[test]
fn the_seed_decides_everything() {
    for (style, sensing) in SETS {
        let [first, again, other] = [0, 0, 5].map(|seed| performance(style, sensing, seed));
        assert_eq!(first, again);
        assert_ne!(first.trace, other.trace);
    }
}

#[test]
fn moves_land_in_order_and_leave_the_final_position_on_the_sensors() {
    for style in [Style::Tidy, Style::Club, Style::Slow, Style::Blitz] {
        for seed in 0..20 {
            let (mut position, moves) = game(seed);
            let performance = performance(style, Sensing::Occupancy, seed);
            let mut felt = position.board().occupied();
            let words = timed_lines(&performance.trace).flat_map(|(_, line)| line.split(' '));
            for change in words.filter(|word| word.starts_with(['+', '-'])) {
                felt ^= Bitboard::from(change[1..].parse::<Square>().unwrap());
            }
            moves.iter().for_each(|&m| position.play_unchecked(m));
            assert_eq!(felt, position.board().occupied(), "{style:?}, seed {seed}");
            let is_in_order = performance.landed_ms.is_sorted_by(|a, b| a < b);
            assert!(is_in_order, "{style:?}, seed {seed}");
        }
    }
}

#[test]
fn an_identity_board_may_report_the_target_before_the_origin() {
    let reversed = (0..10).any(|seed| {
        let performance = performance(Style::Club, Sensing::Identity, seed);
        let mut moves = performance.moves.iter().zip(&performance.landed_ms);
        moves.any(|(m, &landed_ms)| {
            let reported_ms = |change: String| {
                let lines = timed_lines(&performance.trace);
                let mut soon =
                    lines.filter(|(at_ms, _)| (landed_ms..landed_ms + 500).contains(at_ms));
                Some(soon.find(|(_, line)| line.contains(&change))?.0)
            };
            let target_ms = reported_ms(format!("+{}{}", m.role().upper_char(), m.to()));
            let origin_ms = reported_ms(format!("-{}", m.from().unwrap()));
            target_ms.is_some() && target_ms < origin_ms
        })
    });
    assert!(reversed);
}
