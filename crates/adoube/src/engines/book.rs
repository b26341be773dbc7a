//! An opening book on disk, of any size.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use adoube_protocols::polyglot::{self, ENTRY_BYTES, Entry};
use anyhow::{Context, Result, ensure};
use shakmaty::{Chess, Move};

/// A Polyglot book.
pub struct Book {
    file: File,
    entries: u64,
}

impl Book {
    pub fn open(path: &Path) -> Result<Self> {
        let shown = path.display();
        let unreadable = || format!("cannot read the book {shown}");
        let refusal = |why| format!("{shown} is not a Polyglot book: {why}");
        let facts = fs::metadata(path).with_context(unreadable)?;
        ensure!(facts.is_file(), refusal("it is not a file"));
        ensure!(facts.len() > 0, refusal("it is empty"));
        ensure!(
            facts.len().is_multiple_of(ENTRY_BYTES as u64),
            refusal("it is not made of 16-byte entries")
        );
        let book = Self {
            file: File::open(path).with_context(unreadable)?,
            entries: facts.len() / ENTRY_BYTES as u64,
        };
        let is_sorted = polyglot::looks_sorted(book.entries, |index| book.fetch(index));
        ensure!(
            is_sorted.with_context(unreadable)?,
            refusal("its entries are not in order")
        );
        Ok(book)
    }

    /// A move by its weight. A book that can no longer be read has none, and the engine plays.
    pub fn choose(&self, position: &Chess) -> Option<Move> {
        let moves = polyglot::look_up(position, self.entries, |index| self.fetch(index));
        polyglot::choose(&moves.ok()?, fastrand::u64(..))
    }

    fn fetch(&self, index: u64) -> io::Result<Entry> {
        let (mut file, mut entry) = (&self.file, Entry::default());
        file.seek(SeekFrom::Start(index * ENTRY_BYTES as u64))?;
        file.read_exact(&mut entry)?;
        Ok(entry)
    }
}
