//! What the recogniser is told to listen for.

use std::collections::BTreeMap;

use adoube_dialogue::{Dialogue, Heard, Key, Request, Sayable, Settings};
use adoube_game::Command;
use adoube_words::Style;
use shakmaty::Position;

use crate::table::{Table, legal, two_people};

/// Castling both ways, en passant, promotions with and without a capture, and twin rooks.
const BUSY: &str = "1n2k3/P7/8/3pP3/8/2N2N2/8/R3K2R w KQ d6 0 2";
const TWIN_KNIGHTS: &str = "4k3/8/8/8/8/5N2/8/1N2K3 w - - 0 1";

impl Table {
    fn vocabulary(&self) -> Vec<Sayable> {
        self.dialogue.vocabulary(self.game())
    }

    fn lines_of(&self, phrase: &str) -> Vec<String> {
        let is_it = |other: &String| letters(other) == letters(phrase);
        let vocabulary = self.vocabulary().into_iter();
        let fitting = vocabulary.filter(|it| it.phrases.iter().any(is_it));
        fitting.map(|it| it.line).collect()
    }

    #[track_caller]
    fn speaks(&mut self, phrase: &str) -> &mut Self {
        let [line] = &self.lines_of(phrase)[..] else {
            panic!("{phrase:?} means {:?}", self.lines_of(phrase));
        };
        self.input(|dialogue, game| dialogue.hear(game, Heard::Sure(line.clone())))
    }
}

/// As much of a phrase as the recogniser goes by.
fn letters(phrase: &str) -> String {
    phrase
        .to_lowercase()
        .replace(|it: char| !it.is_alphanumeric(), "")
}

fn table(language: &str, fen: &str) -> Table {
    let plan = two_people().with(|it| it.language = language.into());
    plan.from(fen).sit()
}

/// What a line requests and what is said to it, leaving the game as it is.
fn typed(table: &Table, line: &str) -> (Option<Request>, String) {
    let mut dialogue = Dialogue::new(table.dialogue.settings().clone(), Vec::new());
    dialogue.watch(table.now_ms, table.game());
    dialogue.type_line(table.game(), line);
    let said = dialogue.watch(table.now_ms, table.game());
    (
        dialogue.poll_request(),
        said.into_iter().map(|it| it.text).collect(),
    )
}

#[test]
fn every_line_is_understood_and_every_move_can_be_said() {
    let chess960 = "4k3/8/8/8/8/8/8/RK4R1 w AG - 0 1";
    for (language, fen) in [("en", BUSY), ("de", BUSY), ("en", chess960)] {
        let table = table(language, fen);
        let words = table.dialogue.words().language();
        let refusals = words
            .phrases_under("typed.")
            .chain(words.phrases_under("illegal."));
        let refusals: Vec<_> = (refusals.filter(|it| it.1.ends_with(['.', '}'])))
            .filter_map(|it| it.1.split(['{', '}']).max_by_key(|it| it.len()))
            .filter(|it| it.len() > " stands on ".len())
            .collect();
        let is_a_refusal = |said: &str| refusals.iter().any(|it| said.contains(it));
        assert!(
            ["nonsense", "rank 9", "h8h1"]
                .iter()
                .all(|it| is_a_refusal(&typed(&table, it).1))
        );

        let mut unsaid = table.game().position().legal_moves();
        for Sayable { line, .. } in table.vocabulary() {
            let (request, said) = typed(&table, &line);
            assert!(!said.is_empty() && !is_a_refusal(&said), "{line}: {said}");
            unsaid.retain(|m| request != Some(Request::Command(Command::Play(*m))));
        }
        assert!(unsaid.is_empty(), "{unsaid:?}");
    }
}

#[test]
fn no_phrase_has_two_meanings() {
    for language in ["en", "de"] {
        let mut lines = BTreeMap::new();
        for Sayable { line, phrases } in table(language, BUSY).vocabulary() {
            for phrase in phrases {
                assert!(!phrase.contains(['{', '}']), "{phrase}");
                assert_eq!(
                    *lines.entry(letters(&phrase)).or_insert(line.clone()),
                    line,
                    "{phrase}"
                );
            }
        }
    }
}

#[test]
fn a_move_can_be_said_in_many_ways_whatever_the_style() {
    let english = [
        (
            "Nd4",
            "knight d4, night to d four, f3 to d4, knight delta 4, Felix three David four",
        ),
        ("e6", "e6, pawn to echo six, pawn from e5 to e6"),
        (
            "Nxd5",
            "knight takes d5, knight takes pawn, takes on d5, c3 takes d5",
        ),
        ("exd6", "en passant, e takes d6, pawn takes d6 en passant"),
        ("O-O", "castle kingside, short castle, king g1, e1 to g1"),
        ("O-O-O", "castle queenside"),
        ("a8=N", "a8 knight, pawn to a8 promoting to a knight"),
        (
            "axb8=Q",
            "a takes b8 queen, pawn takes b8 equals queen check",
        ),
    ];
    let german = [
        ("Nd4", "Springer d4, Springer nach David vier, f3 nach d4"),
        ("Nxd5", "Springer schlägt den Bauern"),
        ("O-O-O", "lange Rochade"),
        ("a8=B", "a8 Läufer"),
    ];
    for (language, moves) in [("en", &english[..]), ("de", &german)] {
        let settings = |it: &mut Settings| (it.language, it.style) = (language.into(), Style::Nato);
        let table = two_people().with(settings).from(BUSY).sit();
        let vocabulary = table.vocabulary();
        for (san, phrases) in moves {
            let play = Request::Command(Command::Play(legal(table.game().position(), san)));
            for phrase in phrases.split(", ") {
                let has_it =
                    |it: &&Sayable| it.phrases.iter().any(|it| letters(it) == letters(phrase));
                let sayable = vocabulary.iter().find(has_it).expect(phrase);
                assert_eq!(
                    typed(&table, &sayable.line).0.as_ref(),
                    Some(&play),
                    "{phrase}"
                );
            }
        }
    }
}

#[test]
fn a_phrase_that_fits_two_moves_leads_to_a_question_that_can_be_answered() {
    for answer in ["number two", "from foxtrot three", "knight f to d2"] {
        let mut table = table("en", TWIN_KNIGHTS);
        assert_eq!(table.lines_of("number two"), [""; 0]);
        assert!(table.speaks("knight d2").listen().starts_with("Which"));
        assert_eq!(table.requests, []);
        let said = table.speaks(answer).listen();
        assert!(
            said.starts_with("White played knight from f3 to d2."),
            "{said}"
        );
    }
    let mut table = table("en", BUSY);
    assert!(table.speaks("a8").listen().starts_with("Which"));
    assert!(
        table
            .speaks("rook")
            .listen()
            .contains("promoting to a rook")
    );
}

#[test]
fn commands_are_listened_for_only_while_they_can_be_given() {
    let mut table = two_people().sit();
    for phrase in ["take back", "previous", "knight e4", "b", "play"] {
        assert_eq!(table.lines_of(phrase), [""; 0], "{phrase}");
    }
    table.after("e4 e5").forget();
    table
        .speaks("what is on echo five")
        .hears("Black pawn on e5.");
    assert_eq!(
        table.lines_of("where is the white king"),
        ["pieces white king"]
    );
    assert_eq!(table.lines_of("clock 10 plus five"), ["clock 10+5"]);
    assert_eq!(table.key(Key::Next).lines_of("previous"), ["menu previous"]);

    table.speaks("I resign");
    assert_eq!(table.game().record().ending, None);
    table.speaks("yes");
    assert!(table.game().record().ending.is_some());
    assert_eq!(table.lines_of("knight f3"), [""; 0]);
}

#[test]
fn yes_and_no_are_listened_for_only_after_a_question() {
    let mut table = table("en", TWIN_KNIGHTS);
    let answers = |table: &Table| ["yes", "no"].map(|it| table.lines_of(it).len());
    assert_eq!(answers(&table), [0, 0]);
    table.speaks("I resign");
    assert_eq!(answers(&table), [1, 1]);
}

#[test]
fn moves_and_squares_are_jargon() {
    let vocabulary = table("en", BUSY).vocabulary();
    let is_jargon = |phrase: &str| {
        let mut fitting = vocabulary
            .iter()
            .filter(|it| it.phrases.contains(&phrase.into()));
        fitting.next().unwrap().is_jargon()
    };
    assert!(
        ["knight d 4", "castle kingside", "what attacks e 5"]
            .into_iter()
            .all(is_jargon)
    );
    assert!(!["last move", "level 3"].into_iter().any(is_jargon));
}
