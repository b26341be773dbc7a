//! Reads the main line of each game in a PGN file.
//!
//! A word that cannot be read is an error: skipping two moves often leaves a game that is legal,
//! and wrong.

mod tokens;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use adoube_sense::parse_fen;
use anyhow::{Context, Result, ensure};
use shakmaty::{Position, Square};

use self::tokens::{Token, Tokens};
use super::game::{Game, quoted};
use crate::text_file;

/// Some 300,000 games, which take the best part of a day to plan.
const MAX_FILE_MIB: u64 = 256;

/// The text of a file, or of standard input for `-`, in Unicode or else Latin-1.
pub fn text(path: &Path) -> Result<String> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path)?),
    };
    text_file::read(source, MAX_FILE_MIB << 20)?
        .with_context(|| format!("it is over {MAX_FILE_MIB} MiB"))
}

/// The games in a text. One that is wrong is an error, and so long as its end can be found,
/// the others follow.
pub fn games(text: &str) -> impl Iterator<Item = Result<Game>> {
    let mut tokens = Some(Tokens::new(text));
    std::iter::from_fn(move || {
        let outcome = next_game(tokens.as_mut()?);
        outcome.unwrap_or_else(|error| {
            let line = tokens.take()?.line();
            Some(Err(error.context(format!("line {line}"))))
        })
    })
}

/// Fails if the text cannot be split any further.
fn next_game(tokens: &mut Tokens) -> Result<Option<Result<Game>>> {
    let mut reading = Reading::default();
    let mut verdict = Ok(());
    loop {
        let before = tokens.clone();
        match tokens.read()? {
            Some(Token::Tag(name, _)) if reading.has_moves || reading.has_tag(name) => {
                *tokens = before;
                break;
            }
            Some(Token::Result) if reading.has_begun() => break,
            Some(token) if verdict.is_ok() => {
                verdict = (reading.take(token)).with_context(|| format!("line {}", tokens.line()));
            }
            Some(token) => reading.has_moves |= !matches!(token, Token::Tag(..)),
            None => break,
        }
    }
    Ok((reading.has_begun()).then(|| verdict.map(|()| reading.game)))
}

#[derive(Default)]
struct Reading {
    game: Game,
    /// The tags that a game has only one of, so that a second begins another game.
    has_event: bool,
    has_fen: bool,
    has_tags: bool,
    has_moves: bool,
    /// How far the written move numbers are ahead of the position's.
    numbered_ahead: Option<i64>,
}

impl Reading {
    /// Text with neither tags nor moves, such as a note between games, is no game.
    fn has_begun(&self) -> bool {
        self.has_tags || self.has_moves
    }

    fn has_tag(&self, name: &str) -> bool {
        self.has_event && name.eq_ignore_ascii_case("event")
            || self.has_fen && name.eq_ignore_ascii_case("fen")
    }

    fn take(&mut self, token: Token) -> Result<()> {
        match token {
            Token::Tag(name, value) => self.take_tag(name, value),
            Token::Number(number) => self.take_number(number),
            Token::Word(word) if self.has_begun() || names_a_square(word) => {
                self.has_moves = true;
                self.game.play(word)
            }
            Token::Word(_) | Token::Result => Ok(()),
        }
    }

    fn take_tag(&mut self, name: &str, value: &str) -> Result<()> {
        self.has_tags = true;
        match name.to_lowercase().as_str() {
            "event" => self.has_event = true,
            "fen" => {
                self.has_fen = true;
                let chess960 = self.game.chess960;
                self.game = Game::new(parse_fen(value)?);
                self.game.chess960 |= chess960;
            }
            "variant" => {
                let variant = value.to_lowercase();
                let chess960 = variant.contains("960") || variant.starts_with("fischer");
                let standard = ["", "standard", "chess", "normal", "from position"];
                ensure!(
                    chess960 || standard.contains(&variant.as_str()),
                    "it is {}, and only chess and Chess960 can be planned",
                    quoted(value)
                );
                self.game.chess960 |= chess960;
            }
            _ => {}
        }
        Ok(())
    }

    /// Numbers that jump show that moves are missing, or that two games have run together.
    fn take_number(&mut self, number: u32) -> Result<()> {
        self.has_moves = true;
        let (written, counted) = (
            i64::from(number),
            i64::from(self.game.now.fullmoves().get()),
        );
        let first_ahead = if self.has_fen { written - counted } else { 0 };
        let due = counted + *self.numbered_ahead.get_or_insert(first_ahead);
        ensure!(
            written == due,
            "move {number} comes where move {due} is due"
        );
        Ok(())
    }
}

/// Whether a word is short and has a square in it, as a move has in any language.
fn names_a_square(word: &str) -> bool {
    let mut pairs = word.as_bytes().windows(2);
    word.len() <= "Nb1xc3+!?".len() && pairs.any(|pair| Square::from_ascii(pair).is_ok())
}
