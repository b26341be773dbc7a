//! Attempts at puzzles.

use adoube_game::{Attempt, Puzzle};
use shakmaty::{Chess, Color};

use crate::{line, position};

#[test]
fn a_puzzle_is_followed_move_by_move() {
    let moves = line(&Chess::new(), "e4 e5 Nf3 Nc6");
    let puzzle = Puzzle::after_move(Chess::new(), &moves).unwrap();
    assert_eq!(puzzle.solver(), Color::Black);
    assert_eq!(puzzle.lead_in(), Some((&Chess::new(), moves[0])));
    let attempt = |moves| puzzle.attempt(&line(puzzle.start(), moves));
    assert_eq!(attempt(""), Attempt::Find(moves[1]));
    assert_eq!(attempt("e5"), Attempt::Reply(moves[2]));
    assert_eq!(attempt("e5 Nf3 d6"), Attempt::Wrong { right_plies: 2 });
    assert_eq!(attempt("e5 Nf3 Nc6"), Attempt::Solved);
    assert_eq!(Puzzle::after_move(Chess::new(), &moves[..3]), None);
    assert_eq!(Puzzle::after_move(Chess::new(), &moves[1..3]), None);
}

#[test]
fn any_mate_solves_it() {
    let before = position("6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1");
    let puzzle = Puzzle::after_move(before.clone(), &line(&before, "Kh8 Ra8")).unwrap();
    let attempt = |moves| puzzle.attempt(&line(puzzle.start(), moves));
    assert_eq!(attempt("Rb8"), Attempt::Solved);
    assert_eq!(attempt("Rb7"), Attempt::Wrong { right_plies: 0 });
}

#[test]
fn any_equal_move_solves_a_puzzle_from_a_game() {
    let [e4, d4, g4] = ["e4", "d4", "g4"].map(|m| line(&Chess::new(), m)[0]);
    let puzzle = Puzzle::from_game(Chess::new(), &[], &[e4, d4]).unwrap();
    assert_eq!(puzzle.attempt(&[d4]), Attempt::Solved);
    assert_eq!(puzzle.attempt(&[g4]), Attempt::Wrong { right_plies: 0 });
}
