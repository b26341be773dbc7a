//! Splits PGN into the tags and words of main lines, dropping only what cannot be a move.

use anyhow::{Result, bail};

/// Marks that end a word with no space.
const BREAKS: &str = "{};()[$";

/// A part of a game.
pub enum Token<'a> {
    Tag(&'a str, &'a str),
    /// A move's number, with a dot after it.
    Number(u32),
    Result,
    /// A move, or else something that has no business here.
    Word(&'a str),
}

/// The tokens in a text.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    /// A place at or before `rest`, and the line that it is on.
    counted: (&'a str, usize),
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            counted: (text, 1),
        }
    }

    /// The line that has been reached, whichever way lines end.
    pub fn line(&mut self) -> usize {
        let (from, line) = self.counted;
        let read = &from[..from.len() - self.rest.len()];
        let ends = read.matches(is_line_end).count() - read.matches("\r\n").count();
        self.counted = (self.rest, line + ends);
        line + ends
    }

    /// The next token outside all comments and variations.
    pub fn read(&mut self) -> Result<Option<Token<'a>>> {
        let (mut depth, mut opened_at) = (0_usize, self.rest);
        loop {
            self.rest = self.rest.trim_start_matches(is_space);
            match self.rest.chars().next() {
                None | Some('[') if depth > 0 => {
                    self.rest = opened_at;
                    bail!("a variation has no closing bracket");
                }
                None => return Ok(None),
                Some('[') => return self.tag().map(Some),
                Some('{') => match self.rest.split_once('}') {
                    Some((_, rest)) => self.rest = rest,
                    None => bail!("a comment has no closing brace"),
                },
                Some(';' | '%') => _ = self.take(|letter| !is_line_end(letter)),
                Some('(') => {
                    opened_at = if depth == 0 { self.rest } else { opened_at };
                    (depth, self.rest) = (depth + 1, &self.rest[1..]);
                }
                Some(')') if depth > 0 => (depth, self.rest) = (depth - 1, &self.rest[1..]),
                Some(mark @ (')' | '}')) => bail!("'{mark}' closes nothing"),
                Some(_) => match self.word() {
                    Some(token) if depth == 0 => return Ok(Some(token)),
                    _ => {}
                },
            }
        }
    }

    fn tag(&mut self) -> Result<Token<'a>> {
        let line = self.rest.split(is_line_end).next().unwrap_or_default();
        let parts = line[1..].split_once('"').and_then(|(name, rest)| {
            // People forget to escape quotes, so only one before a bracket ends the value.
            rest.match_indices('"').find_map(|(end, _)| {
                let after = rest[end + 1..].trim_start().strip_prefix(']')?;
                Some((name.trim(), &rest[..end], after))
            })
        });
        let Some((name, value, after)) = parts else {
            bail!("a tag is not in the form [Name \"value\"]");
        };
        self.rest = &self.rest[line.len() - after.len()..];
        Ok(Token::Tag(name, value))
    }

    /// Reads a word, which is no token if it only judges or counts a move.
    fn word(&mut self) -> Option<Token<'a>> {
        let digits = self.rest.trim_start_matches(|it: char| it.is_ascii_digit());
        if let Ok(number) = self.rest[..self.rest.len() - digits.len()].parse()
            && digits.starts_with(is_dot)
        {
            self.rest = digits.trim_start_matches(is_dot);
            return Some(Token::Number(number));
        }
        if let Some(glyph) = self.rest.strip_prefix('$') {
            self.rest = glyph.trim_start_matches(|it: char| it.is_ascii_digit());
            return None;
        }
        let word = self.take(|letter| !is_space(letter) && !BREAKS.contains(letter));
        let is_number = word.parse::<u32>().is_ok();
        match word.replace(['–', '—', ':'], "-").as_str() {
            "1-0" | "0-1" | "1/2-1/2" | "½-½" | "1/2" | "*" => Some(Token::Result),
            "--" | "0000" => Some(Token::Word("--")),
            "e.p." | "ep" | "N" => None,
            _ if is_number || !word.contains(char::is_alphanumeric) => None,
            _ => Some(Token::Word(word.trim_start_matches(is_dot))),
        }
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|letter| !belongs(letter));
        let (taken, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }
}

/// Joined files keep their byte order marks, and DOS ended a file with a control code.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}')
}

fn is_line_end(letter: char) -> bool {
    matches!(letter, '\r' | '\n')
}

fn is_dot(letter: char) -> bool {
    matches!(letter, '.' | '…')
}
