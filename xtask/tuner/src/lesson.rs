//! What the teacher says of a position, as one line of text: `v1;FEN;e2e4:31 d2d4:28`.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move};

const VERSION: &str = "v1";

/// A position, and moves from it after which nothing is left to take.
#[derive(Debug, PartialEq)]
pub struct Lesson {
    pub position: Chess,
    /// Each with its score, for the side that plays it.
    pub moves: Vec<(Move, i16)>,
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fen = Fen::from_position(&self.position, EnPassantMode::Legal);
        write!(f, "{VERSION};{fen};")?;
        for (place, &(m, score)) in self.moves.iter().enumerate() {
            let gap = if place == 0 { "" } else { " " };
            write!(f, "{gap}{}:{score}", UciMove::from_chess960(m))?;
        }
        Ok(())
    }
}

impl FromStr for Lesson {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let [VERSION, fen, moves] = line.trim().split(';').collect::<Vec<_>>()[..] else {
            bail!("a lesson must read \"{VERSION};FEN;MOVES\"");
        };
        let position: Chess = fen.parse::<Fen>()?.into_position(CastlingMode::Chess960)?;
        let read = |word: &str| -> Result<_> {
            let (uci, score) = word.split_once(':').context("it has no score")?;
            Ok((uci.parse::<UciMove>()?.to_move(&position)?, score.parse()?))
        };
        let moves = moves
            .split_whitespace()
            .map(|word| read(word).with_context(|| format!("cannot read \"{word}\"")))
            .collect::<Result<_>>()?;
        Ok(Self { position, moves })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CASTLING: &str = "v1;4k3/8/8/8/8/8/4P3/4K2R w K - 0 1;";

    #[test]
    fn a_line_reads_back_as_it_was_written() {
        let line = format!("{CASTLING}e1h1:612 e2e4:-3");
        assert_eq!(line.parse::<Lesson>().unwrap().to_string(), line);
    }

    #[test]
    fn an_illegal_move_is_named() {
        let error = format!("{CASTLING}e2e5:3").parse::<Lesson>().unwrap_err();
        assert_eq!(error.to_string(), "cannot read \"e2e5:3\"");
    }
}
