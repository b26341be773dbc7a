//! Puzzles, set up and answered by hands that follow the lights.

use adoube_game::{Effect, Press};
use shakmaty::Color::Black;

use crate::table::{Table, two_people};

/// After a6, White mates in two on the back rank.
const BACK_RANK: (&str, &str) = ("2r3k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b", "a6 Re8+ Rxe8 Rxe8#");

fn at((fen, moves): (&str, &str)) -> Table {
    let mut table = two_people().sit();
    table.set_puzzle(fen, moves);
    table.follow_the_lights();
    table
}

fn outcomes(table: &Table) -> Vec<bool> {
    let outcome = |effect: &Effect| match *effect {
        Effect::Attempted { is_solved } => Some(is_solved),
        _ => None,
    };
    table.news.iter().filter_map(outcome).collect()
}

#[test]
fn a_puzzle_is_solved_in_the_middle_of_a_game() {
    let mut table = two_people().timed("1+0", Press::Automatic).sit();
    table.play("e4");
    let black_ms = table.left_ms(Black);
    table.set_puzzle(BACK_RANK.0, BACK_RANK.1);
    assert_eq!(table.status(), "Setting up");
    table.follow_the_lights();
    assert_eq!(table.prompt(), "Find the best move for White.");
    assert_eq!(table.notes(), ["Black's last move: pawn from a7 to a6."]);
    table.play("Re8+");
    assert_eq!(table.notes(), ["That is right. Keep going."]);
    assert_eq!(table.lights(), "Capture e8, From c8");
    table.play("Rxe8 Rxe8#");
    assert_eq!(
        (table.prompt(), outcomes(&table)),
        ("That solves it.".into(), vec![true])
    );
    table.command("next puzzle");
    assert_eq!(table.news.last(), Some(&Effect::NextPuzzle));

    table.command("return");
    assert_eq!(table.left_ms(Black), black_ms);
    table.follow_the_lights();
    table.play("e5");
    assert_eq!((table.moves(), table.searches), ("e4 e5".into(), 0));
}

#[test]
fn a_wrong_move_is_said_and_led_back() {
    let mut table = at(BACK_RANK);
    table.play("Re7");
    table.wait_s(2);
    assert_eq!(
        table.notes(),
        ["That is not it: rook from e2 to e7. Try another move."]
    );
    assert_eq!(table.prompt(), "The rook on e7 goes to e2.");
    table.carry("e7-e2");
    table.play("Re8+ Rxe8 Rxe8#");
    assert_eq!(
        (table.status(), outcomes(&table)),
        ("Solved".into(), vec![false])
    );
}

#[test]
fn any_mate_solves_it() {
    let mut table = at(("6k1/p4ppp/8/8/8/8/8/1R2R1K1 b", "a6 Re8#"));
    table.play("Rb8#");
    assert_eq!(outcomes(&table), [true]);
}

#[test]
fn there_is_time_to_choose_a_lesser_piece() {
    let mut table = at(("8/3qP1k1/8/7p/8/8/8/K7 b", "Kh7 e8=N"));
    table.carry("e7-e8");
    table.wait_s(3);
    table.command("promote knight");
    assert_eq!(outcomes(&table), [true]);
}

#[test]
fn hints_come_in_steps_and_the_solution_is_carried_out() {
    let mut table = at(BACK_RANK);
    table.command("hint");
    assert_eq!(
        (table.lights(), outcomes(&table)),
        ("Hint e2".into(), vec![false])
    );
    table.command("hint");
    assert_eq!(table.lights(), "Hint e2 e8");
    table.command("solution");
    assert_eq!(table.prompt(), "Make White's move: rook from e2 to e8.");
    table.play("Re8+ Rxe8 Rxe8#");
    assert_eq!(table.prompt(), "That is the solution.");
    table.command("try again");
    table.follow_the_lights();
    table.play("Re8+ Rxe8 Rxe8#");
    assert_eq!(
        (table.status(), outcomes(&table)),
        ("Solved".into(), vec![false])
    );
}
