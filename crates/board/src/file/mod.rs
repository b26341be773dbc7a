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
    /// Keys, words and pins may be in either case. A byte-order mark and any kind of line ending
    /// do no harm.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        // A copy from a web page often has no-break spaces, which look like any other.
        let text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let document = Document::parse(&text)?;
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
