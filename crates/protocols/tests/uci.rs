//! UCI as programs and engines really write it.

use adoube_engine::Score;
use adoube_protocols::uci::{Command, Offer, Reply, Value};

#[test]
fn clean_lines_are_written_as_they_were_read() {
    for line in [
        "setoption name Clear Hash",
        "setoption name Book File value /my  value/book.bin",
        "position startpos moves e2e4 e7e5",
        "position fen 8/P7/8/8/8/8/8/K1k5 w - - 0 1 moves a7a8q",
        "go ponder wtime 1 btime 2 winc 3 binc 4 movestogo 5",
        "go movetime 6 depth 7 nodes 8 mate 9 infinite searchmoves e2e4 a7a8n",
    ] {
        assert_eq!(Command::parse(line).unwrap().to_string(), line);
    }
    for line in [
        "id name Some Engine 2.1",
        "option name Use NNUE type check default true",
        "option name Contempt type spin default -5 min -100 max 100",
        "option name Style type combo default Default var Default var Max attack",
        "option name Debug Log File type string default <empty>",
        "info depth 3 seldepth 5 multipv 2 score mate -2 nodes 9 nps 90 time 100 pv e2e4 e7e5",
        "info string depth is no keyword here",
        "bestmove e2e4 ponder e7e5",
    ] {
        assert_eq!(Reply::parse(line).unwrap().to_string(), line);
    }
}

#[test]
fn untidy_lines_read_like_clean_ones() {
    for (line, clean) in [
        ("\u{feff}UCI\r", "uci"),
        ("joho debug on", "debug on"),
        ("Position\tSTARTPOS  Moves", "position startpos"),
        ("go searchmoves e2e4 depth 2", "go depth 2 searchmoves e2e4"),
        (
            "go wtime -40 movestogo 0 fast depth nodes 5",
            "go wtime 0 nodes 5",
        ),
        (
            "go depth 99999999999999999999",
            "go depth 9223372036854775807",
        ),
    ] {
        assert_eq!(Command::parse(line).unwrap().to_string(), clean);
    }
    assert_eq!(Command::parse("xboard"), None);
    assert_eq!(Reply::parse("Some Engine by its authors"), None);
    assert_eq!(
        Reply::parse("bestmove (none)"),
        Reply::parse("bestmove 0000")
    );
}

#[test]
fn a_huge_score_is_not_taken_for_a_mate() {
    let Some(Reply::Info(info)) = Reply::parse("info score cp 99999 lowerbound wdl 1 0 0") else {
        panic!("it is an info line");
    };
    let score = info.score.unwrap();
    assert_eq!(Score::from(i32::from(score)), score);
    assert!(info.is_bound && score < Score::MateIn(400));
}

#[test]
fn an_option_takes_only_what_it_offers() {
    let accept = |kind: &str, value| {
        let Some(Reply::Offer(offer)) = Reply::parse(&format!("option name An Option type {kind}"))
        else {
            panic!("it is an option");
        };
        Offer::find(&[offer], "an option").unwrap().accept(value)
    };
    assert_eq!(accept("check", "TRUE"), Ok(Value::Flag(true)));
    assert_eq!(
        accept("combo var Solid", "solid"),
        Ok(Value::Text("Solid".into()))
    );
    assert_eq!(accept("spin min 1 max 9", "9"), Ok(Value::Number(9)));
    assert_eq!(
        accept("spin min 1 max 9", "10").unwrap_err().to_string(),
        "An Option takes a whole number from 1 to 9, not '10'"
    );
    assert!(accept("string", "two\nlines").is_err());
    assert!(accept("button", "1").is_err());
}
