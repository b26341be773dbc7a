//! A small book, whose keys were made by python-chess and which that reads in the same way.

use adoube_protocols::polyglot::{Entry, choose, look_up, looks_sorted};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Move};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

const BOOK: [u128; 8] = [
    0x463b_9618_1691_fc9c_031c_0003_0000_0000,
    0x463b_9618_1691_fc9c_02db_0001_0000_0000,
    0x463b_9618_1691_fc9c_039e_0000_0000_0000,
    0x463b_9618_1691_fc9c_0324_0009_0000_0000,
    0xe51a_f365_da04_15d8_092c_0001_0000_0000,
    0xf805_d169_1493_7b24_0107_0001_0000_0000,
    0xf805_d169_1493_7b24_0100_0002_0000_0000,
    0xf805_d169_1493_7b24_1c78_0003_0000_0000,
];

fn fetch(index: u64) -> Result<Entry, ()> {
    Ok(BOOK[index as usize].to_be_bytes())
}

fn moves(fen: &str) -> Vec<(Move, u16)> {
    let position = fen
        .parse::<Fen>()
        .unwrap()
        .into_position(CastlingMode::Standard);
    look_up(&position.unwrap(), 8, fetch).unwrap()
}

fn listed(fen: &str) -> String {
    let entry = |(m, weight)| format!("{m} {weight}");
    moves(fen)
        .into_iter()
        .map(entry)
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn it_gives_the_legal_moves_of_a_position() {
    assert_eq!(listed(START), "e2-e4 3, d2-d4 1, g2-g4 0");
    assert_eq!(
        listed("r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1"),
        "O-O 1, O-O-O 2, b7xa8=N 3"
    );
    assert_eq!(listed("k7/8/8/8/8/8/8/KR6 w"), "");
}

#[test]
fn a_pinned_pawn_still_counts_for_en_passant() {
    assert_eq!(listed("8/8/8/K2pP2r/8/8/8/7k w - d6 0 2"), "e5-e6 1");
}

#[test]
fn moves_come_as_often_as_they_weigh() {
    let moves = moves(START);
    let times = |m| {
        (0..400)
            .filter(|&luck| choose(&moves, luck) == Some(m))
            .count()
    };
    assert_eq!([0, 1, 2].map(|index| times(moves[index].0)), [300, 100, 0]);
    assert_eq!(choose(&moves[2..], 1), None);
}

#[test]
fn disorder_shows() {
    assert_eq!(looks_sorted(8, fetch), Ok(true));
    assert_eq!(looks_sorted(8, |index| fetch(7 - index)), Ok(false));
}
