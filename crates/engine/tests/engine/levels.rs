//! How the levels differ, and what they have in common.

use std::collections::HashSet;

use adoube_engine::Level;
use shakmaty::Color;

use crate::game::{Game, level};

#[test]
fn levels_are_numbered_from_one_to_five() {
    assert!(Level::all().map(Level::number).eq(1..=5));
    assert_eq!(Level::new(1), Some(Level::GENTLEST));
    assert_eq!(Level::new(5), Some(Level::STRONGEST));
    assert_eq!((Level::new(0), Level::new(6)), (None, None));
    assert_eq!(
        Level::all().map(Level::name).collect::<HashSet<_>>().len(),
        5
    );
}

#[test]
fn a_level_beats_the_one_below_with_either_colour() {
    for (weak, strong) in [(level(1), level(2)), (level(2), level(3))] {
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
    let openings: HashSet<_> = (0..12)
        .map(|seed| Game::default().choice(level(3), seed))
        .collect();
    assert!(openings.len() >= 3, "{openings:?}");
}

#[test]
fn the_gentlest_level_sometimes_misses_a_distant_defender() {
    let game = Game::from_fen("6k1/1b3ppp/8/8/4p3/8/4QPPP/6K1 w");
    let blunders = |level| {
        (0..40)
            .filter(|&seed| game.choice(level, seed) == "Qxe4")
            .count()
    };
    assert!((10..35).contains(&blunders(Level::GENTLEST)));
    assert!(blunders(level(3)) < 5);
}

#[test]
fn the_gentlest_level_still_takes_a_free_queen() {
    let game = Game::default().then("e4 e5 Nf3 Qh4");
    assert!((0..20).all(|seed| game.choice(Level::GENTLEST, seed) == "Nxh4"));
}

#[test]
fn even_the_gentlest_level_mates_with_queen_or_rook() {
    for (fen, within_moves) in [("8/8/8/4k3/8/8/8/KQ6 w", 20), ("8/8/8/4k3/8/8/8/KR6 w", 35)] {
        let winner = Game::from_fen(fen).play_out(Level::GENTLEST, level(3), 0, 2 * within_moves);
        assert_eq!(winner, Some(Color::White), "{fen}");
    }
}
