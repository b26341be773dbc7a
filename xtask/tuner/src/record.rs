//! A game as one line of text: `v1 1-0 e2e4 e7e5 g1f3:31 b8c6:-25 ...`.
//!
//! A move that was searched has its score, for the side that played it.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, KnownOutcome, Move, Position};

const VERSION: &str = "v1";

/// A game from the usual start.
#[derive(Debug, PartialEq)]
pub struct Record {
    pub outcome: KnownOutcome,
    pub moves: Vec<(Move, Option<i32>)>,
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{VERSION} {}", self.outcome)?;
        for &(m, score) in &self.moves {
            write!(f, " {}", UciMove::from_standard(m))?;
            if let Some(score) = score {
                write!(f, ":{score}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut words = line.split_whitespace();
        ensure!(
            words.next() == Some(VERSION),
            "a game must start with \"{VERSION}\""
        );
        let outcome = words
            .next()
            .unwrap_or_default()
            .parse()
            .context("no result")?;
        let mut position = Chess::new();
        let mut read = |word: &str| -> Result<_> {
            let (uci, score) = word
                .split_once(':')
                .map_or((word, None), |(uci, score)| (uci, Some(score)));
            let m = uci.parse::<UciMove>()?.to_move(&position)?;
            position.play_unchecked(m);
            Ok((m, score.map(str::parse).transpose()?))
        };
        let moves = words.map(|word| read(word).with_context(|| format!("cannot read \"{word}\"")));
        Ok(Self {
            outcome,
            moves: moves.collect::<Result<_>>()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_reads_back_as_it_was_written() {
        let line = "v1 0-1 f2f3 e7e5 g2g4:-60 d8h4:29999";
        assert_eq!(line.parse::<Record>().unwrap().to_string(), line);
    }

    #[test]
    fn an_illegal_move_is_named() {
        let error = "v1 1-0 e2e4 e2e4:3".parse::<Record>().unwrap_err();
        assert_eq!(error.to_string(), "cannot read \"e2e4:3\"");
    }
}
