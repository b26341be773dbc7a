//! Each mistake is named, with its line and a suggestion.

use adoube_board::{Board, Layout};
use shakmaty::Square;

use crate::{MANUAL, altered, examples, preset};

#[test]
fn each_mistake_in_a_file_is_explained() {
    let mut wrong = Vec::new();
    for case in include_str!("mistakes.txt").split("\n\n").skip(1) {
        let [file, old, new, expected] = *case.lines().collect::<Vec<_>>() else {
            panic!("a case has four lines: {case}");
        };
        let text = match file {
            "simplest" => examples()[0],
            "listed" => examples()[1],
            "corexy" => examples()[2],
            name => preset(name).text,
        };
        let [old, new] = [old, new].map(|it| it[1..].trim_start().replace("\\n", "\n"));
        assert!(text.contains(&old), "{case}");
        let said = Board::parse(&text.replacen(&old, &new, 1)).err();
        let said = said.map_or("nothing".into(), |error| error.to_string());
        if said != expected {
            wrong.push(format!("{case}\n{said}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn the_manual_quotes_real_messages() {
    for (old, new) in [("latch", "lacth"), ("GP5", "GP4")] {
        let error = Board::parse(&examples()[0].replace(old, new)).unwrap_err();
        assert!(MANUAL.contains(&error.to_string()), "{error}");
    }
}

#[test]
fn an_empty_or_a_huge_file_is_refused() {
    let cause = |text: &str| Board::parse(text).unwrap_err().cause;
    assert_eq!(cause(""), "the top of the file has no `version`");
    assert_eq!(
        cause(&"#".repeat(70_000)),
        "a board file has at most 65536 bytes"
    );
}

#[test]
fn a_layout_made_by_a_program_is_checked_too() {
    let cause = |alter: fn(&mut Layout)| altered("pico-matrix", alter).unwrap_err().cause;
    assert_eq!(
        cause(|it| it.sensor_squares[1] = Square::A1),
        "b1 has no sensor"
    );
    assert_eq!(
        cause(|it| it.lights.as_mut().unwrap().first_leds[0] = 1),
        "a1 and b1 share an LED"
    );
    assert_eq!(
        cause(|it| it.lights.as_mut().unwrap().first_leds[0] = 255),
        "the squares need 256 LEDs, and the strips have 64"
    );
    assert_eq!(
        cause(|it| it.lights.as_mut().unwrap().leds_per_square = 0),
        "`lights.leds_per_square` cannot be 0"
    );
    assert_eq!(
        cause(|it| it.link.patience = 0),
        "`link.patience` cannot be 0"
    );
}
