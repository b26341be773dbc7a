//! Reads the main line of each game in a PGN file.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use adoube_sense::parse_fen;
use anyhow::{Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use pgn_reader::{Outcome, RawTag, Reader, SanPlus, Visitor};
use shakmaty::san::SanError;
use shakmaty::uci::UciMove;
use shakmaty::{Board, CastlingMode, Chess, Position};

/// No game under the 75-move rule is longer.
const MAX_PLIES: usize = 18_000;
/// The longest tag line, and the longest comment that is read in one piece.
const MAX_TOKEN_BYTES: usize = 64 * 1024;

/// A game's first position and its moves.
pub struct Game {
    pub start: Chess,
    pub turns: Vec<Turn>,
}

/// One side's move.
#[derive(Clone)]
pub struct Turn {
    pub after: Board,
    pub uci: UciMove,
    /// As in `12... Nf6`.
    pub name: String,
}

/// The games in a file, whichever byte order mark it has.
pub fn games(path: &Path) -> io::Result<impl Iterator<Item = Result<Game>>> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path)?),
    };
    let text = DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(source);
    let mut reader = Reader::build(LineFeeds {
        text,
        after_return: false,
    })
    .set_supported_tag_line_length(MAX_TOKEN_BYTES)
    .set_supported_comment_length(MAX_TOKEN_BYTES)
    .finish();
    Ok(std::iter::from_fn(move || {
        next_game(&mut reader).transpose()
    }))
}

fn next_game(reader: &mut Reader<impl Read>) -> Result<Option<Game>> {
    let mut game = Reading::default();
    // The reader stops at any empty line, but a game goes on until its result or the next tags.
    while reader.has_more()? {
        let is_over = game.has_result || reader.buffer().starts_with(b"[");
        if is_over && game.has_begun {
            break;
        }
        reader.read_game(&mut game)?.transpose()?;
    }
    let Reading {
        has_begun,
        start,
        turns,
        ..
    } = game;
    Ok(has_begun.then_some(Game { start, turns }))
}

#[derive(Default)]
struct Reading {
    /// Text with neither tags nor moves, such as a note between games, is no game.
    has_begun: bool,
    has_result: bool,
    chess960: bool,
    start: Chess,
    now: Chess,
    turns: Vec<Turn>,
}

impl Reading {
    fn note_tag(&mut self, name: &[u8], value: &str) -> Result<()> {
        self.has_begun = true;
        if name == b"FEN" {
            self.start = parse_fen(value)?;
            self.now = self.start.clone();
            self.chess960 |= self.start.castles().mode().is_chess960();
        } else if name == b"Variant" {
            let variant = value.to_lowercase();
            let chess960 = variant.contains("960") || variant.starts_with("fischer");
            let standard =
                ["", "standard", "chess", "normal", "from position"].contains(&variant.as_str());
            ensure!(
                chess960 || standard,
                "it is {value}, and only chess and Chess960 can be planned"
            );
            self.chess960 |= chess960;
        }
        Ok(())
    }

    fn play(&mut self, san: SanPlus) -> Result<()> {
        ensure!(
            self.turns.len() < MAX_PLIES,
            "it has more than {MAX_PLIES} plies"
        );
        let dots = self.now.turn().fold_wb(".", "...");
        let name = format!("{}{dots} {san}", self.now.fullmoves());
        ensure!(
            !self.has_result,
            "{name} comes after the result; put an empty line between games"
        );
        let played = san.san.to_move(&self.now).map_err(|error| match error {
            SanError::AmbiguousSan => anyhow!("{name} could be more than one move"),
            SanError::IllegalSan => anyhow!("{name} is not a legal move"),
        })?;
        let uci = played.to_uci(CastlingMode::from_chess960(self.chess960));
        self.has_begun = true;
        self.now.play_unchecked(played);
        self.turns.push(Turn {
            after: self.now.board().clone(),
            uci,
            name,
        });
        Ok(())
    }
}

impl Visitor for Reading {
    type Tags = ();
    type Movetext = ();
    type Output = Result<()>;

    fn begin_tags(&mut self) -> ControlFlow<Result<()>> {
        Continue(())
    }

    fn tag(&mut self, (): &mut (), name: &[u8], value: RawTag<'_>) -> ControlFlow<Result<()>> {
        stop_on_error(self.note_tag(name, &value.decode_utf8_lossy()))
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Result<()>> {
        Continue(())
    }

    fn san(&mut self, (): &mut (), san: SanPlus) -> ControlFlow<Result<()>> {
        stop_on_error(self.play(san))
    }

    fn outcome(&mut self, (): &mut (), _: Outcome) -> ControlFlow<Result<()>> {
        self.has_result = self.has_begun;
        Continue(())
    }

    fn end_game(&mut self, (): ()) -> Result<()> {
        Ok(())
    }
}

fn stop_on_error(outcome: Result<()>) -> ControlFlow<Result<()>> {
    outcome.map_or_else(|error| Break(Err(error)), Continue)
}

/// Text with every line ending as LF, because the reader does not know a lone CR.
struct LineFeeds<R> {
    text: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (read, mut kept) = (self.text.read(buffer)?, 0);
            for index in 0..read {
                let byte = buffer[index];
                if !(self.after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            // Returning nothing would mean the end of the file.
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}
