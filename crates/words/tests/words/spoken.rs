use adoube_words::Style::{Anna, Plain};
use shakmaty::{File, Square};

use crate::{every_way, words};

fn assert_spoken(code: &str, cases: &[(&str, &str)]) {
    for (written, spoken) in cases {
        assert_eq!(words(code, Plain).spoken(written), *spoken);
    }
}

#[test]
#[rustfmt::skip]
fn english_is_respelled() {
    assert_spoken("en", &[
        ("Put a white rook on a1.", "Put a white rook on A1."),
        ("The a-file, e2e4 or (a2-a4)?", "The A-file, E2 E4 or (A2 A4)?"),
        ("White 4:05, Black 1:00:01.", "White 4 minutes 5 seconds, Black 1 hour 1 second."),
        ("0:09.4 and 0:00", "9 seconds and 0 seconds"),
        ("(+0.35), -1.50, +2.00, -0.05", "(plus 0 point 3 5), minus 1 point 5, plus 2, minus 0 point 0 5"),
        ("+0.00 #3 #-1 (#).", "level White mates in 3 Black mates in one (checkmate)."),
        ("A clock of 5+3.", "A clock of 5 plus 3."),
    ]);
}

#[test]
#[rustfmt::skip]
fn german_is_respelled() {
    assert_spoken("de", &[
        ("Stell die Dame auf d8.", "Stell die Dame auf D acht."),
        ("Eva 4. Die a-Linie", "Eva vier. Die A-Linie"),
        ("1:01 und -0,40", "eine Minute eine Sekunde und minus 0 Komma 4"),
        ("#-2: REMIS?", "Schwarz setzt in 2 Zügen matt: Remie?"),
    ]);
}

#[test]
fn what_only_looks_like_chess_is_left_alone() {
    let text = "a9 i4 Chess960 127.0.0.1:8064 1:2 99999999999:00 #x +. é4 aé a1é ♞\n-- '";
    assert_eq!(words("en", Plain).spoken(text), text);
}

#[test]
fn no_square_or_file_leaves_a_lone_a_to_be_taken_for_the_article() {
    for words in every_way().filter(|it| it.language().code() == "en") {
        let squares = Square::ALL.map(|square| words.square(square));
        for written in squares
            .into_iter()
            .chain(File::ALL.map(|it| words.file(it)))
        {
            let spoken = words.spoken(&written);
            let has_article = spoken.split(' ').any(|it| it.eq_ignore_ascii_case("a"));
            assert!(!has_article && !spoken.starts_with("a-"), "{spoken}");
        }
    }
    assert_eq!(words("en", Anna).file(File::A), "Anna file");
}
