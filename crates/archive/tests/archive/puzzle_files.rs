//! Puzzle files, as they are really saved.

use adoube_archive::{BadRow, PuzzleFile, PuzzleRow};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

pub const HEADER: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes\n";
const FEN: &str = "6k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1";

pub fn row(id: &str, rating: u16, themes: &str) -> String {
    format!("{id},{FEN},g8h8 a1a8,{rating},80,90,100,{themes}\n")
}

pub fn read(bytes: &[u8]) -> Vec<Result<PuzzleRow, BadRow>> {
    PuzzleFile::new(bytes)
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn every_way_of_saving_reads_alike() {
    let row = row("00008", 1810, "mate short");
    let clean = format!("{HEADER}{row}");
    let utf16 = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let pack = |text: &str| compress_to_vec(text.as_bytes(), CompressionLevel::Fastest);
    let skipped_frame = b"\x50\x2a\x4d\x18\x02\0\0\0ab".to_vec();
    let files: [Vec<u8>; _] = [
        format!("\n{row}").into(),
        format!("\u{feff}{clean},,,\n\n")
            .replace('\n', "\r\n")
            .into(),
        clean.replace('\n', "\r").into(),
        clean.trim_end().into(),
        clean.replace("1810", "1.81E+03").into(),
        clean
            .replace(',', ";")
            .replace("1810", "1.810")
            .replace("00008", "8")
            .into(),
        clean
            .replace(',', "\t")
            .replace("1810", "\"1,810.00\"")
            .into(),
        format!("themes,RATING,moves,fen,Puzzle Id\n mate  short ,1810,G8H8 A1A8,\"{FEN}\",00008")
            .into(),
        [clean.trim_end().as_bytes(), b",R\xe9ti"].concat(),
        utf16,
        [skipped_frame, pack(HEADER), pack(&row)].concat(),
    ];
    let expected = read(clean.as_bytes());
    assert!(matches!(expected[..], [Ok(_)]));
    for (index, file) in files.iter().enumerate() {
        assert_eq!(read(file), expected, "file {index}");
    }
}

#[test]
fn bad_rows_are_named_by_line_and_the_rest_are_read() {
    let good = row("abcde", 900, "mate");
    let spoilt = [
        ("6k1", "7k1"),
        ("a1a8", "a1b8"),
        (" a1a8", ""),
        ("900", "9.5"),
        ("abcde", "\"abcde"),
    ];
    let rows = spoilt.map(|(from, to)| good.replace(from, to)).concat();
    let file = format!(
        "My puzzles\n{HEADER}{rows}{}\n{HEADER}{good}",
        "x".repeat(20_000)
    );
    let outcomes = read(file.as_bytes())
        .into_iter()
        .map(|row| row.map_or_else(|bad| bad.to_string(), |_| "good".into()));
    assert_eq!(
        outcomes.collect::<Vec<_>>(),
        [
            "line 3: \"7k1/5ppp/8/8/8/8/8/RR4K1 b - - 0 1\" is not the FEN of a legal position",
            "line 4: \"a1b8\" is not a legal move in UCI",
            "line 5: its moves must be the opponent's and the solver's in pairs",
            "line 6: \"9.5\" is not a rating from 0 to 5000",
            "line 7: it has no FEN",
            "line 8: it is longer than 8192 bytes",
            "good",
        ]
    );
}

#[test]
fn other_files_and_broken_downloads_are_refused() {
    let refusal = |bytes: &[u8]| {
        let rows = PuzzleFile::new(bytes).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        rows.unwrap_err().to_string()
    };
    assert!(refusal(b"1. e4 e5").contains("not a Lichess puzzle CSV"));
    assert!(refusal(b"PuzzleId,FEN,Rating").contains("no column Moves"));
    let packed = compress_to_vec(
        row("abcde", 900, "mate").as_bytes(),
        CompressionLevel::Fastest,
    );
    assert!(refusal(&packed[..packed.len() - 9]).contains("cut short"));
}
