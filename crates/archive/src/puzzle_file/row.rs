//! From the cells of a row to a checked puzzle.

use std::io;

use adoube_game::Puzzle;
use shakmaty::CastlingMode;

use super::Problem;
use adoube_game::spelling::{read_moves, read_position};

/// The hardest puzzles are rated about 3,400.
pub const MAX_RATING: u16 = 5000;
/// The length of an id at Lichess.
const ID_CHARS: usize = 5;
const MAX_THEME_BYTES: usize = 40;

/// A puzzle from a file, checked and ready for a [`Library`](crate::Library).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleRow {
    pub(crate) line: u64,
    pub(crate) id: String,
    pub(crate) fen: String,
    pub(crate) moves: String,
    pub(crate) rating: u16,
    pub(crate) themes: String,
}

/// Which cell holds what.
#[derive(Clone, Copy)]
pub struct Columns {
    id: usize,
    fen: usize,
    moves: usize,
    rating: usize,
    themes: Option<usize>,
}

impl Columns {
    pub const LICHESS: Self = Self {
        id: 0,
        fen: 1,
        moves: 2,
        rating: 3,
        themes: Some(7),
    };

    /// Gives `None` if `cells` are no header, and an error for a header that lacks a column.
    pub fn from_header(cells: &[String]) -> io::Result<Option<Self>> {
        let find = |name: &str| {
            let letters = |cell: &String| cell.replace(|c: char| !c.is_ascii_alphabetic(), "");
            cells
                .iter()
                .position(|cell| letters(cell).eq_ignore_ascii_case(name))
        };
        let need = |name| {
            find(name).ok_or_else(|| io::Error::other(format!("its header has no column {name}")))
        };
        let Some(fen) = find("FEN") else {
            return Ok(None);
        };
        let (id, moves, rating) = (need("PuzzleId")?, need("Moves")?, need("Rating")?);
        Ok(Some(Self {
            id,
            fen,
            moves,
            rating,
            themes: find("Themes"),
        }))
    }

    pub fn read(self, line: u64, cells: &[String]) -> Result<PuzzleRow, Problem> {
        let cell = |index: usize| cells.get(index).filter(|cell| !cell.is_empty());
        let need = |index, name| cell(index).ok_or(Problem::Missing(name));
        let id = id(need(self.id, "PuzzleId")?);
        let fen = single_spaced(need(self.fen, "FEN")?);
        let moves = single_spaced(need(self.moves, "Moves")?).to_ascii_lowercase();
        read_puzzle(&fen, &moves)?;
        let rating = rating(need(self.rating, "Rating")?)?;
        let themes = themes(self.themes.and_then(cell).map_or("", String::as_str))?;
        Ok(PuzzleRow {
            line,
            id,
            fen,
            moves,
            rating,
            themes,
        })
    }
}

/// The puzzle in which the opponent plays the first of `moves` from `fen`.
pub fn read_puzzle(fen: &str, moves: &str) -> Result<Puzzle, Problem> {
    let before =
        read_position(fen, CastlingMode::Standard).ok_or_else(|| Problem::Position(fen.into()))?;
    let Some(line) = read_moves(moves, &before) else {
        let words: Vec<_> = moves.split_whitespace().collect();
        let legal = (1..words.len())
            .take_while(|&count| read_moves(&words[..count].join(" "), &before).is_some());
        return Err(Problem::Move(words[legal.count()].into()));
    };
    Puzzle::after_move(before, &line).ok_or(Problem::OddMoves)
}

/// A spreadsheet takes an id such as 00008 for a number, and drops its zeros.
fn id(cell: &str) -> String {
    if cell.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("{cell:0>ID_CHARS$}")
    } else {
        cell.into()
    }
}

/// Reads 1810, and what a spreadsheet makes of it: 1,810 or 1.810 or 1 810 or 1810.00 or 1.81E+03.
fn rating(cell: &str) -> Result<u16, Problem> {
    let whole = match cell.rsplit_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => cell,
    };
    let is_mark = |c: char| matches!(c, ',' | '.' | '\'' | '’') || c.is_whitespace();
    let digits = match whole.split_once(is_mark) {
        Some((thousands, rest)) if rest.len() == 3 => format!("{thousands}{rest}"),
        _ => whole.into(),
    };
    let number = digits.parse::<f64>().ok();
    number
        .filter(|number| number.fract() == 0.0 && (0.0..=MAX_RATING.into()).contains(number))
        .map(|rating| rating as u16)
        .ok_or_else(|| Problem::Rating(cell.into()))
}

fn themes(cell: &str) -> Result<String, Problem> {
    let mut themes: Vec<&str> = Vec::new();
    for theme in cell.split_whitespace() {
        if theme.len() > MAX_THEME_BYTES
            || !theme
                .chars()
                .all(|c| c.is_alphanumeric() || "-_".contains(c))
        {
            return Err(Problem::Theme(theme.into()));
        }
        if !themes
            .iter()
            .any(|earlier| earlier.eq_ignore_ascii_case(theme))
        {
            themes.push(theme);
        }
    }
    Ok(themes.join(" "))
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
