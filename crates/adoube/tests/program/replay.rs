//! `adoube replay`, on traces as people save them.

use std::fs;
use std::process::Output;

use serde_json::Value;

use crate::harness::adoube;

const FOOLS_MATE: &str = "\
# Le mat du sot, joué au café
fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
0 scan ffff00000000ffff
1000 -f2
1400 +f3
4000 -e7
4400 +e5
7000 -g2
7400 +g4
10000 -d8
10600 +h4
13000 end
";

fn run(trace: impl AsRef<[u8]>, options: &[&str]) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, trace).unwrap();
    adoube(&["replay"])
        .arg(file.path())
        .args(options)
        .output()
        .unwrap()
}

/// What a replay prints. It must succeed.
fn replay(trace: impl AsRef<[u8]>, options: &[&str]) -> String {
    let output = run(trace, options);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Each event's move, or else its kind.
pub fn events(trace: &str) -> String {
    let json = replay(trace, &["--json"]);
    let events = json.lines().map(|line| {
        let event: Value = serde_json::from_str(line).unwrap();
        event
            .get("uci")
            .unwrap_or(&event["event"])
            .as_str()
            .unwrap()
            .to_owned()
    });
    events.collect::<Vec<_>>().join(" ")
}

/// The moves of a PGN file, without its tags.
pub fn movetext(pgn: &str) -> String {
    let lines = pgn
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('['));
    lines.collect::<Vec<_>>().join(" ")
}

pub fn replayed_movetext(trace: &str) -> String {
    movetext(&replay(trace, &[]))
}

#[test]
fn the_game_is_printed_as_pgn() {
    let pgn = replay(FOOLS_MATE, &[]);
    assert!(pgn.contains("[Result \"0-1\"]"), "{pgn}");
    assert!(movetext(&pgn).starts_with("1. f3 e5 2. g4 Qh4#"), "{pgn}");
}

#[test]
fn calls_are_printed_as_json_and_come_later_with_care() {
    assert_eq!(events(FOOLS_MATE), "f2f3 e7e5 g2g4 d8h4");
    let [usual_ms, careful_ms] = [&["--json"][..], &["--json", "--careful"]].map(|options| {
        let json = replay(FOOLS_MATE, options);
        let last: Value = serde_json::from_str(json.lines().last().unwrap()).unwrap();
        last["t"].as_u64().unwrap()
    });
    assert!(10_600 < usual_ms && usual_ms < careful_ms);
}

#[test]
fn a_move_that_is_not_yet_due_at_the_end_is_not_called() {
    assert_eq!(events("1000 -e2\n1400 +e4\n1401 end"), "");
}

#[test]
fn however_an_editor_saved_the_trace_it_replays_the_same() {
    let marked = format!("\u{feff}{FOOLS_MATE}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    let (header, lines) = FOOLS_MATE.split_at(FOOLS_MATE.find("0 scan").unwrap());
    let variants: [(&str, Vec<u8>); 9] = [
        ("a byte order mark", marked.clone().into()),
        ("CRLF", FOOLS_MATE.replace('\n', "\r\n").into()),
        ("CR", FOOLS_MATE.replace('\n', "\r").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("Latin-1", FOOLS_MATE.chars().map(|c| c as u8).collect()),
        (
            "capitals",
            (header.replace("fen", "FEN") + &lines.to_uppercase()).into(),
        ),
        ("tabs", FOOLS_MATE.replace(' ', " \t").into()),
        ("no last newline", FOOLS_MATE.trim_end().into()),
    ];
    let expected = replay(FOOLS_MATE, &["--json"]);
    for (name, bytes) in variants {
        assert_eq!(replay(bytes, &["--json"]), expected, "{name}");
    }
}

#[test]
fn a_malformed_trace_gets_one_sentence_with_the_line_number() {
    let long_line = format!("0 wait\n{}", "#".repeat(70_000));
    for (trace, reason) in [
        ("# empty\r\n\r\n100 -e9", "line 3: expected a square"),
        (
            "100 -e2\n50 +e4",
            "line 2: the time goes back from 100 to 50",
        ),
        ("100 -e2\nsoon +e4", "line 2: expected a time"),
        ("0 scan ff", "line 1: expected 16 hex digits"),
        ("fen 8/8/8/8/8/8/8/K7 w", "a king is missing"),
        ("0 played e2e5", "line 1: e2e5 is not a legal move"),
        ("100 end\n200 -e2", "line 2: expected nothing but comments"),
        (&long_line, "line 2: it is longer than"),
        ("", "holds no readings"),
    ] {
        let output = run(trace, &[]);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(said.contains(reason) && said.lines().count() == 1, "{said}");
    }
}

#[test]
fn when_the_game_is_given_again_only_what_differs_is_news() {
    let begin = "9000 begin rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let played = format!("1000 -e2\n1400 +e4\n4000 -e7\n4400 +e5\n{begin}\n9000 played e2e4");
    assert_eq!(events(&played), "e2e4 e7e5 undo");
    assert_eq!(events(&format!("{played}\n9000 played e7e5")), "e2e4 e7e5");
    assert_eq!(
        events(&format!("{played}\n9000 played c7c5")),
        "e2e4 e7e5 undo c7c5"
    );
}

#[test]
fn a_game_from_another_position_is_another_game() {
    let trace = FOOLS_MATE.replace(
        "end",
        "begin 7k/8/8/8/8/8/R7/K7 w - - 0 1\n13000 played a2b2",
    );
    assert_eq!(events(&trace), "f2f3 e7e5 g2g4 d8h4 begin a2b2");
    assert_eq!(replay(trace, &[]).matches("[Event ").count(), 2);
}

#[test]
fn a_clock_charges_each_move_up_to_its_landing() {
    let times = |control| -> Vec<_> {
        let json = replay(FOOLS_MATE, &["--json", "--clock", control]);
        let events = json.lines().map(|line| line.parse::<Value>().unwrap());
        let times =
            events.map(|it| format!("{} {} {}", it["white_ms"], it["black_ms"], it["flag"]));
        times.collect()
    };
    let expected = [
        "60600 60000 null",
        "60600 59000 null",
        "59600 59000 null",
        "59600 57800 null",
    ];
    assert_eq!(times("1+2"), expected);
    assert_eq!(times("5s")[2..], ["600 2000 null", "600 0 \"black\""]);
    assert!(!replay(FOOLS_MATE, &["--json"]).contains("_ms"));

    let pgn = replay(FOOLS_MATE, &["--clock", "1+2"]);
    assert!(
        pgn.contains("1. f3 {[%clk 0:01:00]} 1... e5 {[%clk 0:00:59]}"),
        "{pgn}"
    );
}
