//! Reviews and puzzles from the command line.

use std::fs;

use crate::harness::Home;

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
