//! A table as one line of text, for a robot to find its pieces again after a restart.
//!
//! The line is `table1`, then a word for each piece in the order of [`Table::men`], then the rest:
//!
//! | Word | Meaning |
//! |---|---|
//! | `R:a1`, `Q:-18.5,390`, `q:-` | A piece on a square, at a point, or away |
//! | `P=N:a8` | A pawn that stands in |
//! | `?p:-18.5,10` | A parking place that may hold a piece |
//! | `drag:25,75;25,175` | The drag under way |
//! | `turned` | White sits at the eighth rank |
//! | `magnet:200,200` | The magnet, always last |

use alloc::string::String;
use core::fmt::{self, Display, Formatter};

use glam::Vec2;
use shakmaty::{Piece, Role};

use crate::check::refuse_crowding;
use crate::{Error, Layout, Man, Table};

const VERSION: &str = "table1";
/// A real line has a few hundred.
const MAX_BYTES: usize = 4096;
/// How much of a bad word is quoted.
const QUOTED_CHARS: usize = 24;

/// Why a stored table was not restored.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MemoryError {
    /// It is something else, or from a later version.
    #[error("the stored table does not begin with {VERSION}")]
    Version,
    /// It is far longer than any table.
    #[error("the stored table is longer than {MAX_BYTES} bytes")]
    TooLong,
    /// Its end is missing.
    #[error("the stored table is cut short")]
    CutShort,
    /// This word cannot be read, or is in the wrong place.
    #[error("the stored table cannot be read at \"{0}\"")]
    Word(String),
    /// Its pieces could not stand so on this machine, whose measurements may have changed.
    #[error("the stored table does not fit this board: {0}")]
    Misfit(#[from] Error),
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(VERSION)?;
        for man in &self.men {
            write!(f, " {}", man.piece.char())?;
            if man.role != man.piece.role {
                write!(f, "={}", man.role.upper_char())?;
            }
            match (self.square_of(man), man.at) {
                (Some(square), _) => write!(f, ":{square}")?,
                (None, Some(at)) => write!(f, ":{},{}", at.x, at.y)?,
                (None, None) => f.write_str(":-")?,
            }
        }
        for (piece, at) in &self.doubts {
            write!(f, " ?{}:{},{}", piece.char(), at.x, at.y)?;
        }
        for (index, at) in self.under_way.iter().flatten().enumerate() {
            let before = if index == 0 { " drag:" } else { ";" };
            write!(f, "{before}{},{}", at.x, at.y)?;
        }
        if self.turned {
            f.write_str(" turned")?;
        }
        write!(f, " magnet:{},{}", self.magnet.x, self.magnet.y)
    }
}

impl Table {
    /// Reads the line that `to_string` wrote.
    pub fn restore(layout: Layout, line: &str) -> Result<Self, MemoryError> {
        if line.len() > MAX_BYTES {
            return Err(MemoryError::TooLong);
        }
        let mut words = line.trim_start_matches('\u{feff}').split_whitespace();
        if words.next() != Some(VERSION) {
            return Err(MemoryError::Version);
        }
        let bad = |word: &str| MemoryError::Word(word.chars().take(QUOTED_CHARS).collect());
        let mut table = Self::empty(layout);
        let magnet = words.next_back().and_then(|it| it.strip_prefix("magnet:"));
        table.magnet = magnet.and_then(point).ok_or(MemoryError::CutShort)?;
        for man in &mut table.men {
            let word = words.next().ok_or(MemoryError::CutShort)?;
            *man = read_man(word, man.piece, &table.layout).ok_or_else(|| bad(word))?;
        }
        for word in words {
            table.read_note(word).ok_or_else(|| bad(word))?;
        }
        refuse_crowding(&table)?;
        if let Some(drag) = table.under_way.take() {
            table.begin(&drag)?;
        }
        Ok(table)
    }

    fn read_note(&mut self, word: &str) -> Option<()> {
        match word.split_once(':') {
            None if word == "turned" => self.turned = true,
            Some(("drag", path)) => {
                self.under_way = Some(path.split(';').map(point).collect::<Option<_>>()?);
            }
            Some((name, at)) => {
                let piece = Piece::from_char(name.strip_prefix('?')?.parse().ok()?)?;
                self.doubts.push((piece, point(at)?));
            }
            None => return None,
        }
        Some(())
    }
}

fn read_man(word: &str, piece: Piece, layout: &Layout) -> Option<Man> {
    let (standing_in, place) = word.strip_prefix(piece.char())?.split_once(':')?;
    let role = match standing_in {
        "" => piece.role,
        _ => Role::from_char(standing_in.strip_prefix('=')?.parse().ok()?)
            .filter(|&role| piece.role == Role::Pawn && role != Role::King)?,
    };
    let at = match (place, place.parse()) {
        ("-", _) => None,
        (_, Ok(square)) => Some(layout.centre(square)),
        _ => Some(point(place)?),
    };
    Some(Man { piece, role, at })
}

fn point(text: &str) -> Option<Vec2> {
    let (x, y) = text.split_once(',')?;
    Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)).filter(|at| at.is_finite())
}
