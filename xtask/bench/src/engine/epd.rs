//! Files of positions in EPD, one a line. A whole FEN will do too.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess};

/// A position, and what follows it on its line.
pub struct Entry {
    pub position: Chess,
    pub line_number: usize,
    operations: String,
}

impl Entry {
    /// The words after `opcode`, such as the moves after `bm`.
    pub fn operands(&self, opcode: &str) -> Vec<&str> {
        let operations = self.operations.split(';').map(str::split_whitespace);
        let mut named = operations.filter_map(|mut words| {
            let first = words.find(|word| word.parse::<u32>().is_err())?;
            first.eq_ignore_ascii_case(opcode).then(|| words.collect())
        });
        named.next().unwrap_or_default()
    }
}

/// Reads a file of at least one position. Empty lines and those that start with `#` are skipped.
pub fn read(path: &Path) -> Result<Vec<Entry>> {
    let read = || parse(&String::from_utf8_lossy(&fs::read(path)?));
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn parse(text: &str) -> Result<Vec<Entry>> {
    let lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map(str::trim)
        .zip(1..);
    let lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let entries =
        lines.map(|(line, number)| entry(line, number).with_context(|| format!("line {number}")));
    let entries: Vec<_> = entries.collect::<Result<_>>()?;
    ensure!(!entries.is_empty(), "it holds no position");
    Ok(entries)
}

fn entry(line: &str, line_number: usize) -> Result<Entry> {
    let words: Vec<_> = line.split_whitespace().collect();
    let (fields, operations) = words.split_at(words.len().min(4));
    let fen: Fen = fields.join(" ").trim_end_matches(';').parse()?;
    Ok(Entry {
        position: fen.into_position(CastlingMode::Standard)?,
        line_number,
        operations: operations.join(" "),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_as_people_save_it() {
        let text =
            "\u{feff}# Mates\r\n\r\nk7/8/1K6/8/8/8/8/6RR w - - 0 1 BM Rg8# Rh8#; id \"one\";\r\n";
        let entries = parse(text).unwrap();
        assert_eq!((entries.len(), entries[0].line_number), (1, 3));
        assert_eq!(entries[0].operands("bm"), ["Rg8#", "Rh8#"]);
        assert!(entries[0].operands("am").is_empty());
    }

    #[test]
    fn a_bad_line_is_named() {
        let error = parse("k7/8/1K6/8/8/8/8/7R w - -\nk7/8 w - -")
            .err()
            .unwrap();
        assert_eq!(error.to_string(), "line 2");
    }
}
