//! Positions with one right move.

use adoube_engine::{Level, Limits};

use crate::game::Game;

#[test]
fn every_careful_level_takes_a_mate_in_one() {
    let game = Game::default().then("e4 e5 Bc4 Nc6 Qh5 Nf6");
    for level in Level::all().skip(10) {
        assert_eq!(game.choice(level, 0), "Qxf7");
    }
}

#[test]
fn mates_are_found_and_scored_by_their_length() {
    for (fen, best, plies) in [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6", 3),
        ("r6k/6pp/7N/8/8/1Q6/6PP/6K1 w", "Qg8", 3),
        ("r5k1/5Npp/8/8/8/1Q6/6PP/6K1 w", "Nh6", 5),
    ] {
        let game = Game::from_fen(fen);
        let answer = game.ask(Level::HINT, 0);
        assert_eq!(game.san(answer.best), best, "{fen}");
        assert_eq!(answer.score, 30_000 - plies, "{fen}");
    }
}

#[test]
fn it_knows_when_it_is_being_mated() {
    let game = Game::from_fen("r5Qk/6pp/7N/8/8/8/6PP/6K1 b");
    assert_eq!(game.ask(Level::HINT, 0).score, -30_000 + 2);
}

#[test]
fn it_finds_the_winning_idea() {
    for (idea, fen, best) in [
        ("skewer", "8/pp6/8/q2k4/8/8/PP6/1K5R w", "Rh5"),
        ("pin", "4k3/pp6/8/4q3/8/8/PP1K4/3B3R w", "Re1"),
        ("underpromotion", "8/2q1P1k1/8/8/8/8/PP6/1K6 w", "e8=N"),
        ("breakthrough", "7k/ppp5/8/PPP5/8/8/8/7K w", "b6"),
    ] {
        assert_eq!(Game::from_fen(fen).choice(Level::HINT, 0), best, "{idea}");
    }
}

#[test]
fn a_one_ply_search_plays_out_the_captures() {
    // White is ahead, but Kg1 is forced and leaves the queen to the knight.
    let game = Game::from_fen("6k1/5ppp/8/8/8/8/5nPP/3Q3K w");
    let (answer, _) = game.analyse(Limits::depth(1), 0);
    assert!(answer.depth == 1 && answer.score < -200, "{answer:?}");
}
