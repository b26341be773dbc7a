//! The text of exported games.

use adoube_archive::pgn;
use adoube_game::Ending;
use shakmaty::{CastlingMode, Color};

use crate::{CHESS960, Shelf, game, game_from, position};

#[test]
fn a_finished_game_has_seven_tags_and_says_how_it_ended() {
    let mut record = game("f3 e5 g4 Qh4#");
    record.ending = Some(Ending::Checkmate(Color::Black));
    let expected = r#"[Event "Casual game"]
[Site "?"]
[Date "????.??.??"]
[Round "-"]
[White "White"]
[Black "Adoube level 3"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# {Checkmate. Black wins.} 0-1

"#;
    assert_eq!(pgn(&record), expected);
}

#[test]
fn a_stored_game_has_its_date_and_its_engines_name() {
    let shelf = Shelf::new();
    let archive = shelf.open();
    let id = archive.begin(&game("")).unwrap();
    archive.name_the_engine(id, Some(r#"Deep "Blue""#)).unwrap();
    let mut stored = archive.game(id).unwrap().unwrap();
    assert!(stored.pgn().contains(r#"[Black "Deep \"Blue\""]"#));

    let noon_on_15_march_2024 = 1_710_504_000;
    stored.started_at = noon_on_15_march_2024;
    // The day depends on the time zone.
    assert!(stored.pgn().contains("[Date \"2024.03.1"));
    stored.started_at = i64::MAX;
    assert!(stored.pgn().contains("[Date \"????.??.??\"]"));
}

#[test]
fn black_can_move_first_from_a_set_up_position() {
    let fen = "4k3/8/8/8/8/8/p7/4K3 b - - 0 41";
    let text = pgn(&game_from(
        position(fen, CastlingMode::Standard),
        "a1=Q+ Ke2 Kd7",
    ));
    let end = format!("[FEN \"{fen}\"]\n[SetUp \"1\"]\n\n41... a1=Q+ 42. Ke2 Kd7 *\n\n");
    assert!(text.ends_with(&end), "{text}");
}

#[test]
fn chess960_is_named_even_from_the_usual_position() {
    let usual = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    for (fen, moves) in [(CHESS960, "O-O O-O-O"), (usual, "e4 e5")] {
        let text = pgn(&game_from(position(fen, CastlingMode::Chess960), moves));
        let end =
            format!("[FEN \"{fen}\"]\n[SetUp \"1\"]\n[Variant \"Chess960\"]\n\n1. {moves} *\n\n");
        assert!(text.ends_with(&end), "{text}");
    }
}

#[test]
fn lines_are_filled_but_stay_under_80_characters() {
    let text = pgn(&game(&"Nf3 Nf6 Ng1 Ng8 ".repeat(30)));
    assert_eq!(text.lines().map(str::len).max(), Some(79));
    assert_eq!(text.matches('N').count(), 120);
    assert!(text.lines().all(|line| line == line.trim()));
}
