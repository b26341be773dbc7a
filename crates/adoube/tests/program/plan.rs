//! `adoube plan`, on PGN as people save it.

use std::fs;
use std::process::Output;

use serde_json::{Value, json};

use crate::harness::adoube;

fn run(pgn: impl AsRef<[u8]>, options: &[&str]) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, pgn).unwrap();
    let mut command = adoube(&["plan", "--square-mm", "50", "--base-mm", "30"]);
    command.arg(file.path()).args(options).output().unwrap()
}

fn events(pgn: impl AsRef<[u8]>) -> Vec<Value> {
    let output = run(pgn, &["--json", "--reset"]);
    assert!(output.status.success(), "{output:?}");
    let lines = String::from_utf8(output.stdout).unwrap();
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Each event's move, or else its kind.
fn outline(pgn: impl AsRef<[u8]>) -> String {
    let name = |event: &Value| {
        event
            .get("uci")
            .unwrap_or(&event["event"])
            .as_str()
            .unwrap()
            .to_owned()
    };
    events(pgn).iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn json_gives_the_pieces_and_then_the_drags() {
    let events = events("1. e4 *");
    assert_eq!(events[0]["pieces"].as_array().unwrap().len(), 34);
    assert_eq!(
        events[0]["pieces"][0],
        json!({"piece": "R", "at": [25.0, 25.0]})
    );
    assert_eq!(events[1]["drags"], json!([[[225.0, 75.0], [225.0, 175.0]]]));
    assert_eq!(events[2]["drags"], json!([[[225.0, 175.0], [225.0, 75.0]]]));
}

#[test]
fn the_summary_gives_times() {
    assert_eq!(
        String::from_utf8(run("1. e4 *", &["--reset"]).stdout).unwrap(),
        "Game 1: 1.4 s a move, 1 s in all; the slowest is 1. e4 at 1.4 s; the reset takes 1 s\n"
    );
}

#[test]
fn notes_encodings_and_line_ends_do_not_matter() {
    let pgn =
        "[White \"Réti\"]\n\n1.e4! {best\n\nby test} (1. d4) 1... e5 $1\n\n2. Nf3 1-0\n\n1. d4 *\n";
    let utf16: Vec<u8> = format!("\u{feff}{pgn}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let latin1 = pgn.chars().map(|letter| letter as u8).collect();
    let windows = format!("\u{feff}{}", pgn.replace('\n', "\r\n"));
    let old_mac = pgn.replace('\n', "\r");
    for saved in [
        pgn.into(),
        utf16,
        latin1,
        windows.into_bytes(),
        old_mac.into_bytes(),
    ] {
        assert_eq!(
            outline(saved),
            "start e2e4 e7e5 g1f3 reset start d2d4 reset"
        );
    }
}

#[test]
fn castling_is_written_as_the_variant_writes_it() {
    let game = "[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n\n1. O-O *";
    assert_eq!(outline(game), "start e1g1 reset");
    assert_eq!(
        outline(format!("[Variant \"Chess960\"]\n{game}")),
        "start e1h1 reset"
    );
}

#[test]
fn a_bad_game_is_named_with_its_cause() {
    for (pgn, cause) in [
        (
            "1. e4 *\n\n1. e4 Ke7 *",
            "game 2: 1... Ke7 is not a legal move",
        ),
        ("[FEN \"8/8 w\"]\n\n*", "game 1: the FEN cannot be read"),
        ("[Variant \"Atomic\"]\n\n1. e4 *", "game 1: it is Atomic"),
        ("1. e4 {oops", "game 1: unterminated comment"),
        ("1. e4 1-0 1. e5", "game 1: 1... e5 comes after the result"),
        ("Dear Sir,", "holds no games"),
    ] {
        let output = run(pgn, &[]);
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && complaint.contains(cause),
            "{complaint}"
        );
    }
}
