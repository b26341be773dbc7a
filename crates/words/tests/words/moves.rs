use std::collections::HashMap;

use adoube_words::Style::{Anna, Nato, Plain, Short};
use adoube_words::Words;
use shakmaty::fen::Fen;
use shakmaty::san::San;
use shakmaty::{CastlingMode, Chess, Move, Position, PositionError};

use crate::{every_way, words};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// Both castlings, en passant, promotions with and without a capture, and two knights.
const BUSY: &str = "r3k3/1P6/8/3pP3/4N3/5N2/8/R3K2R w KQ d6 0 1";
/// The king reaches g1 by a step or by castling.
const CHESS960: &str = "4k3/8/8/8/8/8/8/1R3K1R w HB - 0 1";
/// The king castles without moving.
const KING_STAYS: &str = "4k3/8/8/8/8/8/8/6KR w H - 0 1";
/// Rooks and queens that differ only by an "a" against an "8", or a "2" where "to" would be.
const CROWDED: &str = "3R4/8/8/R7/Q2Q4/7k/Q2R4/K7 w - - 0 1";
const BACK_RANK: &str = "3q2k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1";

fn position(fen: &str) -> Chess {
    let fen: Fen = fen.parse().unwrap();
    let position = fen.into_position::<Chess>(CastlingMode::Chess960);
    (position.or_else(PositionError::ignore_too_much_material)).unwrap()
}

fn legal(fen: &str, san: &str) -> (Chess, Move) {
    let position = position(fen);
    let m = san.parse::<San>().unwrap().to_move(&position).unwrap();
    (position, m)
}

fn assert_said(words: &Words, cases: &[(&str, &str, &str)]) {
    for (fen, san, expected) in cases {
        let (position, m) = legal(fen, san);
        assert_eq!(words.move_in(&position, m), *expected);
    }
}

#[test]
fn a_move_is_a_sentence_that_names_its_player() {
    let (start, m) = legal(START, "d4");
    let said = |style| {
        let words = words("en", style);
        [words.you_played(&start, m), words.side_played(&start, m)]
    };
    assert_eq!(said(Plain)[0], "You played pawn from d2 to d4.");
    assert_eq!(said(Anna)[1], "White played pawn from David 2 to David 4.");
    assert_eq!(said(Nato)[0], "You played pawn from delta 2 to delta 4.");
    assert_eq!(said(Short), ["d4.", "White: d4."]);
}

#[test]
#[rustfmt::skip]
fn plain_english_says_all_that_happens() {
    assert_said(&words("en", Plain), &[
        (BUSY, "O-O", "kingside castling"),
        (BUSY, "O-O-O", "queenside castling"),
        (BUSY, "exd6", "pawn from e5 to d6, taking the pawn on d5 en passant"),
        (BUSY, "b8=N", "pawn from b7 to b8, promoting to a knight"),
        (BUSY, "bxa8=Q", "pawn on b7 takes the rook on a8, promoting to a queen, check"),
        (BACK_RANK, "Rxd8", "rook on d1 takes the queen on d8, checkmate"),
        (CHESS960, "Kg1", "king from f1 to g1"),
        (CHESS960, "O-O", "kingside castling, king from f1 to g1 and rook from h1 to f1"),
        (KING_STAYS, "O-O", "kingside castling, rook from h1 to f1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_short_style_names_an_origin_only_when_it_must() {
    assert_said(&words("en", Short), &[
        (BUSY, "Nc3", "knight c3"),
        (BUSY, "Ned2", "knight e4 to d2"),
        (BUSY, "exd6", "e5 takes d6 en passant"),
        (BUSY, "bxa8=R", "b7 takes a8, promotes to rook, check"),
        (BACK_RANK, "Rxd8", "rook takes d8, checkmate"),
        (CHESS960, "O-O", "kingside castling"),
    ]);
}

#[test]
#[rustfmt::skip]
fn german_declines_the_victim() {
    assert_said(&words("de", Plain), &[
        (BUSY, "O-O", "kurze Rochade"),
        (BUSY, "bxa8=N", "Bauer auf b7 schlägt den Turm auf a8, Umwandlung in einen Springer"),
        (BUSY, "b8=Q", "Bauer von b7 nach b8, Umwandlung in eine Dame, Schach"),
        (BACK_RANK, "Rxd8", "Turm auf d1 schlägt die Dame auf d8, Schachmatt"),
    ]);
}

#[test]
fn notation_has_the_languages_letters() {
    let line = "1. Nf3 Bb4+ 2. O-O bxa1=Q 3. Rxa1 Kf8";
    assert_eq!(words("en", Nato).notation(line), line);
    assert_eq!(
        words("de", Plain).notation(line),
        "1. Sf3 Lb4+ 2. O-O bxa1=D 3. Txa1 Kf8"
    );
}

/// What an ear keeps: no case, spelling, pauses or gaps, and one sound for words that are alike.
fn sound(spoken: &str) -> String {
    let spaced = ('1'..='8').fold(spoken.to_lowercase(), |text, digit| {
        text.replace(digit, &format!(" {digit} "))
    });
    let sounds = spaced.split(|it: char| !it.is_alphanumeric());
    let sounds = sounds.map(|word| match word {
        "to" | "too" | "two" => "2",
        "for" | "four" => "4",
        "a" | "eight" | "acht" | "nach" => "8",
        "the" => "d",
        "auf" => "f",
        _ => word,
    });
    sounds.collect()
}

/// Positions from random games of Chess960, with more of those that have a special move.
fn random_positions(random: &mut fastrand::Rng) -> Vec<Chess> {
    let mut positions = Vec::new();
    for _ in 0..8 {
        let mut rank = *b"rnbqkbnr";
        random.shuffle(&mut rank);
        let heavy = rank.iter_mut().filter(|it| b"rk".contains(it));
        heavy.zip(*b"rkr").for_each(|(place, piece)| *place = piece);
        let black = String::from_utf8(rank.into()).unwrap();
        let fen = START.replace("rnbqkbnr", &black);
        let mut position = position(&fen.replace("RNBQKBNR", &black.to_uppercase()));
        for ply in 0..160 {
            let moves = position.legal_moves();
            let is_special = |m: &Move| m.is_castle() || m.is_en_passant() || m.is_promotion();
            if ply % 10 == 0 || ply % 3 == 0 && moves.iter().any(is_special) {
                positions.push(position.clone());
            }
            let Some(m) = random.choice(moves) else { break };
            position.play_unchecked(m);
        }
    }
    positions
}

#[test]
fn no_two_legal_moves_sound_alike() {
    assert_eq!(sound("Rook A to D4"), sound("rook 8, 2 d for"));
    let mut positions = random_positions(&mut fastrand::Rng::with_seed(8));
    assert!(positions.len() > 100);
    positions.extend([BUSY, CHESS960, KING_STAYS, CROWDED].map(position));
    for words in every_way() {
        for position in &positions {
            let mut heard = HashMap::new();
            for m in position.legal_moves() {
                // Without its check, which a listener should not need to tell it by.
                let said = words.spoken(&words.quiet_move_in(position, m));
                let other = heard.insert(sound(&said), m);
                assert_eq!(other, None, "{m} is also '{said}' in {}", position.board());
            }
        }
    }
}
