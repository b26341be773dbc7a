//! Typed moves and commands.

use adoube_dialogue::Request;
use adoube_game::Command;
use adoube_sense::parse_fen;
use adoube_words::{Language, Style};
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, Position};

use crate::desk::Desk;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// Both castlings, en passant, promotions with and without a capture, and two knights.
const BUSY: &str = "r3k3/1P6/8/3pP3/4N3/5N2/8/R3K2R w KQ d6 0 1";
/// A bishop and the b-pawn can both take on c3.
const TWO_BS: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1";

fn assert_read(fen: &str, language: &str, cases: &[(&str, &[&str])]) {
    let mut desk = Desk::at(fen, language);
    for (san, lines) in cases {
        for line in *lines {
            for line in [line.to_string(), line.to_lowercase(), line.to_uppercase()] {
                assert_eq!(desk.outcome(&line), *san, "{line}");
            }
        }
    }
}

#[test]
#[rustfmt::skip]
fn a_move_is_notation_squares_or_words_in_any_letter_case() {
    assert_read(START, "en", &[
        ("e4", &["e4", "e2e4", "e2-e4", " 1. e4!\r", "pawn to e4", "Eva 4", "echo two echo four", "play e4"]),
        ("Nf3", &["Nf3", "g1f3", "Ng1-f3", "knight f3", "Knight from Gustav 1 to Felix 3", "♘f3"]),
        ("b4", &["b4", "b2b4"]),
    ]);
    assert_read(BUSY, "en", &[
        ("O-O", &["O-O", "0-0", "e1g1", "e1h1", "castle kingside", "short castling", "king to g1"]),
        ("O-O-O", &["O-O-O", "000", "castles long"]),
        ("exd6", &["exd6", "exd6 e.p.", "e5d6", "en passant", "pawn takes pawn"]),
        ("b8=N", &["b8=N", "b8N", "b7b8n", "b8 knight", "pawn to b8, promoting to a knight"]),
        ("bxa8=Q", &["bxa8=Q+", "b7a8q", "pawn takes a8 queen"]),
        ("Ned2", &["Ned2", "N4d2", "knight e4 to d2"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn german_has_its_own_letters_and_words_and_keeps_the_english_ones() {
    assert_read(START, "de", &[
        ("Nf3", &["Sf3", "Nf3", "g1f3", "Springer nach f3", "Springer Felix drei", "knight f3"]),
        ("c4", &["c4", "Bauer auf Cäsar vier", "Caesar 4"]),
    ]);
    assert_read(BUSY, "de", &[
        ("O-O", &["kurze Rochade"]),
        ("O-O-O", &["große Rochade", "lange Rochade"]),
        ("Kd2", &["König d2", "Koenig d2"]),
        ("Rxa8", &["Txa8", "Turm schlägt Turm", "Turm schlaegt a8"]),
        ("b8=B", &["b8L", "b7b8b", "b8 Läufer"]),
        ("b8=Q", &["b8=D"]),
    ]);
}

#[test]
fn whatever_the_board_says_of_a_move_can_be_typed_back() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut positions = Vec::from([parse_fen(BUSY).unwrap()]);
    let mut position = Chess::new();
    for ply in 1..=60 {
        position.play_unchecked(random.choice(position.legal_moves()).unwrap());
        positions.extend((ply % 20 == 0).then(|| position.clone()));
    }
    for (position, language) in positions
        .iter()
        .flat_map(|it| Language::all_built_in().map(move |language| (it, language)))
    {
        for style in Style::ALL {
            let mut desk = Desk::with(position.clone(), language.code(), style);
            for m in position.legal_moves() {
                let words = desk.dialogue.words();
                let mut lines = Vec::from([words.move_in(position, m)]);
                if style == Style::Plain {
                    let san = SanPlus::from_move(position.clone(), m).to_string();
                    lines.push(words.notation(&san));
                    lines.push(m.to_uci(CastlingMode::Standard).to_string());
                }
                for line in lines {
                    let (request, answer) = desk.send(&line);
                    let wanted = Request::Command(Command::Play(m));
                    assert_eq!(request, Some(wanted), "{line}: {answer}");
                }
            }
        }
    }
}

#[test]
fn a_line_that_fits_several_moves_is_asked_about() {
    let mut desk = Desk::at(BUSY, "en");
    desk.answers(
        "Nd2",
        "Which move? 1 for knight from f3 to d2 or 2 for knight from e4 to d2.",
    );
    desk.answers("f3", "Nfd2");
    desk.answers(
        "b8",
        "Which move? 1 for pawn from b7 to b8, promoting to a queen, 2 for pawn from b7 to \
         b8, promoting to a rook, 3 for pawn from b7 to b8, promoting to a bishop or 4 for \
         pawn from b7 to b8, promoting to a knight.",
    );
    assert_eq!(desk.dialogue.question().unwrap().answers[3].line, "4");
    desk.answers("4", "b8=N");
    desk.send("b8");
    desk.answers("rook", "b8=R");

    let mut desk = Desk::at(TWO_BS, "en");
    desk.answers("Bxc3", "Bxc3");
    desk.answers(
        "bxc3",
        "Which move? 1 for bishop on d2 takes the knight on c3 or 2 for pawn on b2 takes the \
         knight on c3.",
    );
    desk.answers("pawn", "bxc3");
}

#[test]
fn a_move_that_cannot_be_played_is_told_why() {
    let mut desk = Desk::start("en");
    desk.answers("e5", "No pawn can reach e5.");
    desk.answers("e3e4", "You have no piece on e3.");
    desk.answers("g1g3", "That knight cannot reach g3.");
    desk.answers("Nd2", "Your own pawn stands on d2.");
    desk.answers("Nxf3", "There is nothing to take on f3.");
    desk.answers("O-O", "A piece is in the way of castling.");
    let mut desk = Desk::at("4k3/4r3/8/8/8/8/4N3/4K3 w", "en");
    desk.answers("Nc3", "That would put your king in check.");
    desk.answers("Qd4", "You have no queen.");
    desk.answers("castle", "The right to castle there is lost.");
    Desk::start("de").answers("Dd4", "Keine Dame kommt nach d4.");
}

#[test]
fn a_line_that_means_nothing_gets_a_helpful_answer() {
    let mut desk = Desk::start("en");
    desk.answers(
        "xyzzy",
        "I do not understand \"xyzzy\". Type help for the commands.",
    );
    desk.answers(
        "reisgn",
        "I do not understand \"reisgn\". Did you mean resign?",
    );
    desk.answers(
        "rank 9",
        "I do not understand \"rank 9\". rank NUMBER: Says what stands on a rank, from 1 to 8.",
    );
    desk.answers("level 99", "That must be a number from 1 to 20.");
    desk.answers(
        "clock 5+",
        "That clock cannot be used: the time control cannot be read from character 3: write \
         minutes and seconds a move, such as 5+3, or a name such as rapid.",
    );
    desk.answers(
        "fen 8/8/8/8/8/8/8/8 w",
        "That FEN cannot be used: the position cannot be played: the board is empty.",
    );
    desk.answers("takeback", "No move can be taken back now.");
    desk.answers(
        "draw",
        "A draw can be offered only during a game, once both sides have moved.",
    );
    desk.answers("yes", "There is no question to answer. White to move.");
    desk.answers(
        "style",
        "Style of moves: plain. \
         style STYLE: Sets how moves are said: plain, short, anna or nato.",
    );
    desk.answers(
        &"e4 ".repeat(100),
        "That line is longer than 200 characters.",
    );
    assert_eq!(desk.send(" \t"), (None, String::new()));
}

#[test]
fn any_line_is_answered_without_a_panic() {
    let parts: Vec<_> = "e4|x|=|-|new|help|level|clock|p|İ|ß|\u{308}|♞|99999999999|+|/|?|.|{line}|O|b|8|\0|fen|schlägt|coach|puzzles| | | "
        .split('|')
        .collect();
    let mut random = fastrand::Rng::with_seed(8);
    for language in ["en", "de"] {
        let mut desk = Desk::at(BUSY, language);
        for _ in 0..300 {
            let line: String = (0..random.usize(1..6))
                .map(|_| *random.choice(&parts).unwrap())
                .collect();
            let (_, answer) = desk.send(&line);
            let is_blank = line.trim_matches([' ', '\0']).is_empty();
            assert_eq!(answer.is_empty(), is_blank, "{line:?}");
        }
    }
}

#[test]
fn my_pieces_are_those_of_one_side() {
    for (language, line) in [("en", "where is my king"), ("de", "wo steht mein König")] {
        let (_, said) = Desk::start(language).send(line);
        assert!(said.contains("e1") && !said.contains("e8"), "{said}");
    }
}

#[test]
fn a_level_or_a_colour_for_a_new_game_implies_the_engine() {
    use adoube_dialogue::{Opponent, Request};
    for (line, opponent) in [
        ("new level 3", Opponent::Engine),
        ("new black", Opponent::Engine),
        ("new self level 3", Opponent::Itself),
        ("new clock 5+3", Opponent::Human),
    ] {
        let mut desk = Desk::start("en");
        desk.send("opponent human");
        let (Some(Request::NewGame(game, _)), _) = desk.send(line) else {
            panic!("{line} starts no game");
        };
        assert_eq!(game.opponent, opponent, "{line}");
    }
}
