//! Controls and times as text.

use adoube_clock::{PRESETS, ParseError, Speed, TimeControl, clk, digits};

fn parse(text: &str) -> TimeControl {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn usual_spellings_are_read() {
    let cases: [(&str, &[&str]); 15] = [
        (
            "5+3",
            &[
                "5|3",
                "5 3",
                " 5 + 3 ",
                "5m+3s",
                "5 MIN + 3 SEC",
                "300s+3",
                "5'+3\"",
                "G/5;inc3",
                "5m 3",
            ],
        ),
        (
            "90+0",
            &[
                "90",
                "1:30:00",
                "1h30m",
                "1h 30m",
                "1h30",
                "1.5h",
                "1,5h",
                "G/90",
                "game in 90",
                "g90 d0",
            ],
        ),
        ("30s+0", &["0.5+0", "0,5+0", ".5", "0,5", "0:00:30"]),
        ("1m30s+0.5", &["1,5+0,5"]),
        (
            "90 d5",
            &[
                "G/90;d5",
                "g/90 d/5",
                "90d5",
                "90 delay 5",
                "90+5d",
                "G/90,d5",
            ],
        ),
        ("5 b3", &["5b3", "5+3 Bronstein"]),
        (
            "40/90+30, 30+30",
            &[
                "40/90+30,30+30",
                "40/90+30 then 30+30",
                "40/90, SD/30;+30",
                "FIDE",
            ],
        ),
        ("40/120 d10, 30 d10", &["40/120,SD/30;d10"]),
        (
            "40/120+0, 20/60+0, 15+30",
            &["40/2h, 20/1h, 15+30", "40 moves in 120; 20/60; 15+30"],
        ),
        ("10+5x30", &["10 byo-yomi 5x30s", "10m + 5×30"]),
        ("10+25/5", &["10 canadian 25/5m"]),
        ("hourglass 30s", &["Hourglass 0.5"]),
        ("count-up", &["up", "stopwatch"]),
        ("5+3 vs 1+0", &["5|3 v 1"]),
        ("240m+0", &["4h"]),
    ];
    for (ours, others) in cases {
        for text in others.iter().chain([&ours]) {
            assert_eq!(parse(text).to_string(), ours, "{text}");
        }
    }
    for preset in PRESETS {
        assert_eq!(parse(preset.name).to_string(), preset.spelling);
    }
}

#[test]
fn doubtful_and_impossible_ones_are_refused() {
    use ParseError::*;
    for (text, error) in [
        ("300+3", MinutesOrSeconds(300)),
        ("180+2", MinutesOrSeconds(180)),
        ("1:30", OneColon),
        ("40/2, SD/1", HoursOrMinutes),
        ("5,3", TwoNumbers),
        ("5/3", TwoNumbers),
        ("5m 3s", TwoNumbers),
        ("90,30+30", TwoNumbers),
        ("90+30, 30", NoQuota),
        ("0+0", NoTime),
        ("101h", TooLong),
        ("5+2h", TooLong),
        ("99999999999999999999", TooLong),
        ("0/90+30", Count),
        ("1 v 1 v 1 v 1 v 1 v 1 v 1", TooMany),
        ("hourglass 1 vs 5", MixedHourglass),
        ("", Unreadable(1)),
        ("-5", Unreadable(1)),
        ("5+", Unreadable(3)),
        ("5+3é", Unreadable(4)),
        ("1:75:00", Unreadable(3)),
    ] {
        assert_eq!(text.parse::<TimeControl>(), Err(error), "{text}");
    }
}

#[test]
fn controls_have_a_pgn_tag_and_a_speed() {
    for (text, tag, speed) in [
        ("5+5", "300+5", Speed::Blitz),
        ("11", "660", Speed::Rapid),
        ("fide", "40/5400+30:1800+30", Speed::Standard),
        ("hourglass 1", "*60", Speed::Blitz),
        ("count-up", "-", Speed::Standard),
        ("55 d5", "?", Speed::Standard),
        ("5 vs 4", "?", Speed::Blitz),
    ] {
        assert_eq!(parse(text).pgn().to_string(), tag);
        assert_eq!(parse(text).of(0).speed(), speed, "{text}");
    }
}

#[test]
fn times_are_written_for_displays_and_for_pgn() {
    for (ms, shown, pgn) in [
        (0, "0:00.0", "0:00:00"),
        (19_999, "0:19.9", "0:00:19"),
        (20_000, "0:20", "0:00:20"),
        (3_599_999, "59:59", "0:59:59"),
        (5_400_000, "1:30:00", "1:30:00"),
    ] {
        assert_eq!(
            (digits(ms).to_string(), clk(ms).to_string()),
            (shown.into(), pgn.into())
        );
    }
    assert_eq!(format!("{:>6}", digits(61_000)), "  1:01");
}
