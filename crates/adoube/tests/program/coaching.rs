//! The coach at the board, and reviews and puzzles from the command line.

use std::fs;

use serde_json::json;

use crate::harness::Home;
use crate::player::Player;

/// After 1. f3 e5, where 2. g4 allows mate.
const ON_THE_BRINK: &str = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";

fn at_the_brink(server: &crate::harness::Server) -> Player {
    let mut player = Player::at(server);
    player.click("set-up");
    player.until_status("Your move");
    player
}

#[test]
fn each_players_coach_is_remembered_for_later_games() {
    let home = Home::new();
    let parts =
        |grades, hints, blunders| json!({"grades": grades, "hints": hints, "blunders": blunders});
    let args = [
        "--no-robot",
        "--against",
        "human",
        "--coach",
        "none",
        "--coach",
        "Black=grades,hints",
    ];
    let server = home.serve(&args);
    let mut player = Player::at(&server);
    player
        .viewer
        .send(json!({"type": "coach", "colour": "white", "blunders": true}));
    let expected = json!({"white": parts(false, false, true), "black": parts(true, true, false)});
    player.until(|view| view["coach"] == expected);
    drop(server);

    let coach = |args: &[&str]| {
        Player::at(&home.serve(&[&["--no-robot"], args].concat())).view["coach"].clone()
    };
    assert_eq!(coach(&[]), expected);
    assert_eq!(
        coach(&["--new"]),
        json!({"white": expected["white"], "black": null})
    );
    assert_eq!(
        coach(&["--colour", "black"]),
        json!({"white": null, "black": expected["white"]})
    );
    assert!(
        home.complaint(&["--coach", "tips"])
            .contains("grades,hints,blunders")
    );
}

#[test]
fn a_lifted_piece_has_its_squares_graded() {
    let home = Home::new();
    let server = home.serve(&["--no-robot", "--fen", ON_THE_BRINK, "--coach", "grades"]);
    let mut player = at_the_brink(&server);
    player.lift("g2");
    player.until(|view| view["lights"]["g4"] == "blunder");
    let grade = player.view["lights"]["g3"].as_str().unwrap();
    assert!(["best", "good", "inaccurate"].contains(&grade), "{grade}");
}

#[test]
fn a_hint_gives_the_piece_and_then_the_move() {
    let home = Home::new();
    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    for squares in 1..=2 {
        player.click("hint");
        player.until(|view| view["lights"].as_object().unwrap().len() == squares);
    }
}

#[test]
fn a_blunder_is_explained_and_the_engine_waits_for_the_choice() {
    let home = Home::new();
    let server = home.serve(&["--no-robot", "--fen", ON_THE_BRINK, "--coach"]);
    let mut player = at_the_brink(&server);
    let blunder = |player: &mut Player| {
        player.play("g2g4");
        player.until(|view| {
            view["prompt"]["text"]
                .as_str()
                .unwrap()
                .contains("allows mate in one")
        });
        assert_eq!(player.view["game"]["moves"].as_array().unwrap().len(), 1);
    };
    blunder(&mut player);
    player.click("takeback");
    player.click("set-up");
    player.until_status("Your move");
    blunder(&mut player);
    player.click("play on");
    player.until_plies(2);
}

#[test]
fn a_review_explains_a_blunder() {
    let home = Home::new();
    home.store("f3 e5 g4 Qh4");
    let review = home.print(&["games", "review", "1"]);
    assert!(
        review.contains("#-1  Blunder. That allows mate in one: queen from d8 to h4."),
        "{review}"
    );
    let pgn = home.print(&["games", "review", "1", "--pgn"]);
    assert!(
        pgn.replace('\n', " ")
            .contains("2. g4 $4 {[%eval #-1] That allows"),
        "{pgn}"
    );
}

#[test]
fn puzzles_are_imported_counted_and_picked() {
    let home = Home::new();
    assert!(
        home.print(&["puzzles"])
            .starts_with("Imported puzzles: 0\n")
    );
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);

    let file = home.path().join("mine.csv");
    fs::write(
        &file,
        "abcde,6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,g8h8 a1a8,700,,,,mateIn1\noops\n",
    )
    .unwrap();
    let import = ["puzzles", "import", file.to_str().unwrap()];
    let first = home.command(&import).output().unwrap();
    assert_eq!(
        first.stdout,
        b"Puzzles added: 1. Already there: 0. Bad rows: 1.\n"
    );
    assert_eq!(first.stderr, b"adoube: line 2: it has no FEN\n");
    let second = home.command(&import).output().unwrap();
    assert!(
        second
            .stdout
            .starts_with(b"Puzzles added: 0. Already there: 1.")
    );

    assert!(home.print(&["puzzles"]).ends_with(" 1  mateIn1\n"));
    assert!(
        home.print(&["puzzles", "pick", "--theme", "matein1"])
            .ends_with("Solution: 2. Ra8#\n")
    );
}
