use adoube_words::Style::Plain;
use adoube_words::{Language, Words};
use shakmaty::{Color, Role, Square};

fn load(code: &str, text: &str) -> (Words, Vec<String>) {
    let (language, problems) = Language::load(code, &[("mine.txt", text)]);
    let problems = problems.iter().map(ToString::to_string).collect();
    (Words::new(language, Plain), problems)
}

#[test]
fn a_file_is_read_however_it_is_laid_out_and_english_fills_its_gaps() {
    let lines = [
        "\u{feff}LANGUAGE.Name=Čeština",
        "",
        "  # role.rook = no",
        "\trole.queen   =  Dáma ",
        "role.king =",
        "DÁMA:Koho = dámu",
        "game.note.hint-piece = { Piece : koho } na {square} = tip",
        "time.minutes.other = {count} minut",
        "time.minutes.other:2 = dvě minuty",
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        let (czech, problems) = load("cs", &lines.join(line_end));
        assert_eq!(problems, [""; 0]);
        assert_eq!(czech.language().name(), "Čeština");
        let hint = |role| czech.of_piece("game.note.hint-piece", role, Square::D1);
        assert_eq!(hint(Role::Queen), "Dámu na d1 = tip");
        assert_eq!(hint(Role::King), "King na d1 = tip");
        assert_eq!(
            [2, 5].map(|minutes| czech.duration(minutes * 60_000)),
            ["dvě minuty", "5 minut"]
        );
        let missing = czech.language().missing().count();
        assert_eq!(missing, Language::keys().count() - 4);
    }
}

#[test]
#[rustfmt::skip]
fn a_bad_line_is_named_with_its_cause_and_left_out() {
    let long = format!("noun.rank = {}", "x".repeat(2_000));
    for (line, cause) in [
        ("rangée {number}", "this is neither `key = text` nor a comment that begins with #"),
        ("noun.rnak = {number}", "there is no key noun.rnak"),
        ("noun.rank = rangée {numéro}", "there is no slot {numéro}: this phrase has {number}"),
        ("role.rook = {tour}", "there is no slot {tour}: this phrase has none"),
        ("noun.rank = rangée", "the slot {number} is missing"),
        ("noun.rank = rangée {number", "a brace has no partner"),
        ("noun.rank = {number:le}", "no word has the form 'le', which a line such as `WORD:le = text` would give it"),
        ("tuor:le = la tour", "no phrase is the word 'tuor', so it cannot have a form"),
        ("list.more = {list} {list} {item}", "the slot {list} may stand only once"),
        ("Side.White = Blanc", "this key is given already in mine.txt, line 1"),
        ("noun.rank = \u{1b}[2J{number}", "it holds a tab or another character that cannot be printed"),
        (&long, "it is longer than 2000 characters"),
    ] {
        let (french, problems) = load("fr", &format!("side.white = Blancs\n\n{line}"));
        assert_eq!(problems, [format!("mine.txt, line 3: {cause}")]);
        assert_eq!(french.side(Color::White), "Blancs");
        assert_eq!(french.phrase("noun.rank", &[("number", &4)]), "rank 4");
    }
}

#[test]
fn reading_stops_at_the_most_phrases() {
    let (_, problems) = load("fr", &"?\n".repeat(20_000));
    assert_eq!(
        problems.last().unwrap(),
        "mine.txt, line 10001: a language has at most 10000 phrases, so the rest is not read"
    );
}

#[test]
fn files_for_a_built_in_language_reword_it() {
    let (german, problems) = load("de", "game.place = {Piece:den} bitte auf {square}!");
    assert_eq!(problems, [""; 0]);
    let said = german.of_piece("game.place", Role::Pawn, Square::E2);
    assert_eq!(said, "Den Bauern bitte auf e2!");
    assert_eq!(german.side(Color::White), "Weiß");
}
