//! How the levels differ, and what they have in common.

use std::collections::HashSet;

use adoube_engine::Level;
use shakmaty::Color;

use crate::game::{Game, level, sound};

/// In how many of 40 games `level` plays `san`.
fn times_played(game: &Game, level: Level, san: &str) -> usize {
    (0..40)
        .filter(|&seed| game.choice(level, seed) == san)
        .count()
}

#[test]
fn levels_are_numbered_from_one_and_have_names_of_their_own() {
    let top = Level::STRONGEST.number();
    assert!(top >= 10 && Level::all().map(Level::number).eq(1..=top));
    assert_eq!(Level::new(1), Some(Level::GENTLEST));
    assert_eq!((Level::new(0), Level::new(top + 1)), (None, None));
    let names: HashSet<_> = Level::all().map(Level::name).collect();
    assert_eq!(names.len(), top.into());
    assert!(Level::all().map(Level::rating).is_sorted_by(|a, b| a < b));
}

#[test]
fn a_level_beats_one_far_below_with_either_colour() {
    for (weak, strong) in [(level(1), level(6)), (level(6), level(12))] {
        assert_eq!(
            Game::default().play_out(strong, weak, 1, 300),
            Some(Color::White)
        );
        assert_eq!(
            Game::default().play_out(weak, strong, 1, 300),
            Some(Color::Black)
        );
    }
}

#[test]
fn the_seed_varies_the_opening() {
    for level in [Level::GENTLEST, sound()] {
        let openings: HashSet<_> = (0..12)
            .map(|seed| Game::default().choice(level, seed))
            .collect();
        assert!(openings.len() >= 3, "{openings:?}");
    }
}

#[test]
fn a_gentle_level_sometimes_misses_a_distant_defender() {
    let game = Game::from_fen("6k1/1b3ppp/8/8/4p3/8/4QPPP/6K1 w");
    assert!((5..35).contains(&times_played(&game, level(5), "Qxe4")));
    assert_eq!(times_played(&game, level(12), "Qxe4"), 0);
}

#[test]
fn even_the_gentlest_level_usually_takes_a_free_queen() {
    let game = Game::default().then("e4 e5 Nf3 Qh4");
    assert!((16..40).contains(&times_played(&game, Level::GENTLEST, "Nxh4")));
}
