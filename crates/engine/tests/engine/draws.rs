//! Draws are sought when behind and avoided when ahead.

use adoube_engine::Level;

use crate::game::{Game, sound};

#[test]
fn the_loser_repeats_a_position_from_the_game() {
    // Longer than any history that the engine keeps.
    let shuffling = "Nf3 Nf6 Ng1 Ng8 ".repeat(100);
    let game = Game::default()
        .then(&shuffling)
        .then("e4 e5 Qh5 Nc6 Qxf7 Kxf7 Nf3 Nf6 Ng1 Ng8");
    let answer = game.ask(sound(), 0);
    assert_eq!((game.san(answer.best).as_str(), answer.score), ("Nf3", 0));
}

#[test]
fn the_winner_gives_up_a_favourite_move_that_would_repeat() {
    let game = Game::from_fen("r3k3/8/8/3N4/8/8/1P2PPB1/4K3 w");
    assert_eq!(game.choice(sound(), 0), "Nc7");
    let game = game.then("Nc7 Kd8 Nd5 Ke8");
    let answer = game.ask(sound(), 0);
    assert_ne!(game.san(answer.best), "Nc7");
    assert!(answer.score > 200);
}

#[test]
fn the_loser_finds_a_perpetual_check() {
    let game = Game::from_fen("6k1/6p1/8/7Q/8/rr6/q5PP/7K w");
    let answer = game.ask(Level::HINT, 0);
    assert_eq!((game.san(answer.best).as_str(), answer.score), ("Qe8", 0));
}

#[test]
fn the_winner_moves_a_pawn_before_fifty_moves_are_up() {
    let game = Game::from_fen("8/8/4k3/8/8/8/P7/KR6 w - - 99 90");
    assert!(game.ask(sound(), 0).best.is_zeroing());
}

#[test]
fn a_win_that_comes_too_late_is_a_draw() {
    let game = Game::from_fen("8/8/4k3/8/8/8/8/KR6 w - - 96 90");
    assert_eq!(game.ask(sound(), 0).score, 0);
}

#[test]
fn mate_on_the_fiftieth_move_counts() {
    let game = Game::from_fen("k7/8/2K5/8/8/8/8/7R w - - 97 90");
    assert_eq!(game.ask(sound(), 0).score, 30_000 - 3);
}

#[test]
fn it_promotes_to_a_rook_when_a_queen_would_stalemate() {
    assert_eq!(
        Game::from_fen("8/k1P5/2K5/8/8/8/8/8 w").choice(sound(), 0),
        "c8=R"
    );
}
