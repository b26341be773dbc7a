//! Cuts text into lines and cells. No cell runs on to the next line, so a stray quote spoils one row.

use std::io::{self, BufRead};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// The rows of Lichess's own file are under 500 bytes.
pub const MAX_LINE_BYTES: usize = 8192;

/// Lines that end in LF, CRLF or CR.
pub struct Lines<R> {
    source: R,
    line: Vec<u8>,
    number: u64,
    after_return: bool,
    has_failed: bool,
}

/// Splits lines at one separator.
pub struct Splitter {
    csv: Reader,
    cell: Vec<u8>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            line: Vec::new(),
            number: 0,
            after_return: false,
            has_failed: false,
        }
    }

    /// The next line and its number. Of an overlong one it keeps a byte more than the limit.
    pub fn next(&mut self) -> io::Result<Option<(u64, &[u8])>> {
        self.line.clear();
        while !self.has_failed {
            let bytes = self
                .source
                .fill_buf()
                .inspect_err(|_| self.has_failed = true)?;
            if std::mem::take(&mut self.after_return) && bytes.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            if bytes.is_empty() && self.line.is_empty() {
                break;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let room = MAX_LINE_BYTES + 1 - self.line.len();
            self.line
                .extend_from_slice(&bytes[..end.unwrap_or(bytes.len()).min(room)]);
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            let used = end.map_or(bytes.len(), |end| end + 1);
            self.source.consume(used);
            if end.is_some() || used == 0 {
                self.number += 1;
                return Ok(Some((self.number, &self.line)));
            }
        }
        Ok(None)
    }
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        Self {
            csv: ReaderBuilder::new().delimiter(separator).build(),
            cell: vec![0; MAX_LINE_BYTES + 1],
        }
    }

    /// The cells of `line` with no space round them, or `None` if it is too long.
    pub fn split(&mut self, mut line: &[u8]) -> Option<Vec<String>> {
        if line.len() > MAX_LINE_BYTES {
            return None;
        }
        self.csv.reset();
        let (mut cells, mut length) = (Vec::new(), 0);
        loop {
            let (result, read, written) = self.csv.read_field(line, &mut self.cell[length..]);
            (line, length) = (&line[read..], length + written);
            match result {
                // Asking again with nothing left ends the last cell.
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    cells.push(String::from_utf8_lossy(&self.cell[..length]).trim().into());
                    length = 0;
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return Some(cells),
            }
        }
    }
}
