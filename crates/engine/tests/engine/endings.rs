//! Won endings are won, and drawn ones are known for what they are.

use adoube_engine::{Level, Limits};
use shakmaty::Color;

use crate::game::{Game, level, sound};

fn wins(fen: &str, level: Level, within_moves: usize) -> bool {
    Game::from_fen(fen).play_out(level, sound(), 0, 2 * within_moves) == Some(Color::White)
}

#[test]
fn even_the_gentlest_level_mates_with_queen_or_rook() {
    assert!(wins("8/8/8/4k3/8/8/8/KQ6 w", Level::GENTLEST, 15));
    assert!(wins("8/8/8/4k3/8/8/8/KR6 w", Level::GENTLEST, 30));
}

#[test]
fn it_mates_with_two_bishops_or_with_bishop_and_knight() {
    assert!(wins("8/8/8/4k3/8/8/8/KBB5 w", sound(), 35));
    assert!(wins("8/8/8/4k3/8/8/8/KBN5 w", level(16), 50));
}

#[test]
fn it_wins_a_won_ending_of_king_and_pawn() {
    for (idea, fen) in [
        ("the opposition", "8/8/8/4k3/8/8/4KP2/8 w"),
        ("the long way round", "5k2/8/8/8/1P6/8/8/3K4 w"),
        ("a knight's pawn, and no stalemate", "7k/8/8/6PK/8/8/8/8 w"),
    ] {
        assert!(wins(fen, sound(), 40), "{idea}");
    }
}

#[test]
fn it_knows_a_draw_whatever_the_material() {
    for (idea, fen) in [
        ("the defender has the opposition", "8/8/4k3/8/4K3/4P3/8/8 w"),
        ("a rook's pawn", "k7/8/8/PK6/8/8/8/8 w"),
        ("the wrong bishop", "k7/8/8/PK6/8/8/8/2B5 w"),
        ("two knights", "8/8/8/4k3/8/8/8/KNN5 w"),
    ] {
        let (answer, _) = Game::from_fen(fen).analyse(Limits::nodes(20_000), 0);
        assert!(answer.score.abs() < 50, "{idea}: {answer:?}");
    }
}
