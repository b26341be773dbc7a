//! The pieces and the carriage as a line of text, which outlasts the power.
//!
//! It reads `1 @110,10 K@225,25 q@-19,3`: the version, the carriage in its gantry's millimetres,
//! and each standing piece in the board's.

use glam::Vec2;
use shakmaty::Piece;

use super::VirtualBoard;
use crate::hands::Hands;
use crate::pieces::{MAX_REACH_MM, MAX_STANDING, Pieces};

const VERSION: &str = "1";

/// Why saved text cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    /// It is empty, or another version wrote it.
    #[error("the saved virtual board is not of version {VERSION}")]
    Version,
    /// The word of this number, from 1, is neither a piece nor the carriage at a point.
    #[error("word {0} of the saved virtual board is not like `K@225,25`")]
    Word(usize),
    /// It lists more pieces than there is room for.
    #[error("the saved virtual board has more than {MAX_STANDING} pieces")]
    TooManyPieces,
}

impl VirtualBoard {
    /// Where the carriage and every standing piece are, as one line of text.
    pub fn save(&self) -> String {
        let word = |letter: &str, [x, y]: [f32; 2]| format!(" {letter}@{x},{y}");
        let carriage = self.carriage_mm().map(|(at, _)| word("", at.into()));
        let pieces = (self.pieces.iter())
            .filter_map(|view| Some(word(&view.piece.char().to_string(), view.at_mm?)));
        let words: String = carriage.into_iter().chain(pieces).collect();
        format!("{VERSION}{words}")
    }

    /// Puts everything where [`save`](Self::save) found it, as after a power cut: the chip
    /// restarts, the hands are idle, and what they held is in the tray. Pieces get new ids.
    ///
    /// On an error nothing changes.
    pub fn restore(&mut self, now_ms: u64, text: &str) -> Result<(), RestoreError> {
        let things = parse(text)?;
        self.restart_chip(now_ms);
        self.hands = Hands::default();
        self.pieces = Pieces::new(&shakmaty::Board::empty(), *self.pieces.surface());
        for (piece, at) in things {
            match piece {
                Some(piece) => {
                    let id = self.pieces.in_tray(piece);
                    self.pieces.set_down(id, at);
                }
                None => self.put_carriage(at),
            }
        }
        self.mount();
        self.feel();
        Ok(())
    }
}

/// Each piece, or the carriage, with its point.
fn parse(text: &str) -> Result<Vec<(Option<Piece>, Vec2)>, RestoreError> {
    let mut words = text.split_whitespace();
    if words.next() != Some(VERSION) {
        return Err(RestoreError::Version);
    }
    if words.clone().count() > MAX_STANDING + 1 {
        return Err(RestoreError::TooManyPieces);
    }
    let thing = |(word, number)| parse_word(word).ok_or(RestoreError::Word(number));
    words.zip(2..).map(thing).collect()
}

fn parse_word(word: &str) -> Option<(Option<Piece>, Vec2)> {
    let (letter, point) = word.split_once('@')?;
    let piece = match letter {
        "" => None,
        _ => Some(Piece::from_char(letter.parse().ok()?)?),
    };
    let mm = |text: &str| {
        text.parse()
            .ok()
            .filter(|mm: &f32| mm.abs() <= MAX_REACH_MM)
    };
    let (x, y) = point.split_once(',')?;
    Some((piece, Vec2::new(mm(x)?, mm(y)?)))
}
