//! The board file: a description as TOML. `docs/board-file.md` is its manual.

mod document;
mod error;
mod keys;
mod read;
mod squares;
mod value;
mod write;

use alloc::string::String;

use crate::Board;
use document::Document;
pub use error::FileError;

impl Board {
    /// Reads and checks a board file.
    ///
    /// Keys, words and pins may be in either case. A byte-order mark and CRLF do no harm.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        let document = Document::parse(text)?;
        let layout = read::read_layout(&document.top())?;
        document.finish()?;
        Self::new(layout).map_err(|error| {
            FileError::new(document.line_of(error.key), error.cause, error.suggestion)
        })
    }

    /// A commented board file, which [`parse`](Self::parse) reads back as an equal board.
    pub fn to_toml(&self) -> String {
        write::write_layout(self.layout())
    }
}
