//! The imported puzzles.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use adoube_game::Puzzle;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use crate::puzzle_file::{BadRow, MAX_RATING, Problem, PuzzleRow, read_puzzle};
use crate::{Archive, Error, GameId, Result, schema};

/// Puzzles whose ratings lie in one band of this many points count as equally hard.
const BAND_POINTS: u16 = 50;
/// The number of the theme that every puzzle has.
const ANY_THEME: i64 = 0;

/// A connection to the database of imported puzzles.
///
/// Only an import writes to it, and readers never wait for one. What the solver has done is kept in
/// the [`Archive`], so this file can be deleted and imported again at no loss.
#[derive(Debug)]
pub struct Library {
    db: Connection,
    path: PathBuf,
}

/// A puzzle, and where it is from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredPuzzle {
    /// Give it back to [`Archive::record_attempt`].
    pub source: Source,
    /// The puzzle itself.
    pub puzzle: Puzzle,
}

/// Where a puzzle is from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// An imported file.
    Lichess {
        /// Its name at Lichess.
        id: String,
        /// How hard it is.
        rating: u16,
        /// Such as `mateIn2`.
        themes: Vec<String>,
    },
    /// A reviewed game.
    Mistake {
        /// The game.
        game: GameId,
        /// The index of the mistake among its moves.
        ply: usize,
    },
}

/// What became of the rows that were given to [`Library::add`].
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Added {
    /// How many were new.
    pub new: u64,
    /// How many were there already.
    pub known: u64,
    /// Those whose id belongs to a different puzzle.
    pub refused: Vec<BadRow>,
}

impl Library {
    /// Opens or creates the library at `path`. A foreign or newer file is refused and left as it is.
    pub fn open(path: &Path) -> Result<Self> {
        schema::library::open(path).map(|db| Self {
            db,
            path: path.into(),
        })
    }

    /// Stores those of `rows` that are new, or on failure none of them.
    pub fn add(&mut self, rows: &[PuzzleRow]) -> Result<Added> {
        let transaction = self
            .db
            .transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut added = Added::default();
        let shelves = insert(&transaction, rows, &mut added)?;
        for (theme, places) in shelves {
            shelve(&transaction, theme, places)?;
        }
        transaction.commit()?;
        Ok(added)
    }

    /// How many puzzles there are.
    pub fn count(&self) -> Result<u32> {
        let sql = "SELECT puzzles FROM themes WHERE number = ?";
        Ok(self.db.query_row(sql, [ANY_THEME], |row| row.get(0))?)
    }

    /// Each theme and how many puzzles have it, in the order of the alphabet.
    pub fn themes(&self) -> Result<Vec<(String, u32)>> {
        let mut query = self
            .db
            .prepare("SELECT name, puzzles FROM themes WHERE number != ? ORDER BY name")?;
        let themes = query.query_map([ANY_THEME], |row| row.try_into())?;
        Ok(themes.collect::<Result<_, _>>()?)
    }

    /// A puzzle with this `theme`, as near to `rating` as any that `archive` knows no attempt at.
    /// `seed` chooses among those of about the same rating.
    ///
    /// Once all have been tried, it is the one failed longest ago, or else solved longest ago.
    pub fn choose(
        &self,
        archive: &Archive,
        rating: u16,
        theme: Option<&str>,
        seed: u64,
    ) -> Result<Option<StoredPuzzle>> {
        let sql = "SELECT number FROM themes WHERE name = ?";
        let theme = self
            .db
            .query_row(sql, [theme.unwrap_or("")], |row| row.get::<_, i64>(0));
        let Some(theme) = theme.optional()? else {
            return Ok(None);
        };
        let mut shelf = self.db.prepare(
            "SELECT id, rating, themes, number FROM shelves CROSS JOIN puzzles ON number = puzzle
             WHERE theme = ? AND band = ? AND puzzle BETWEEN ? AND ?",
        )?;
        let first = fastrand::Rng::with_seed(seed).i64(0..=self.count()?.into());
        let mut bands: Vec<_> = (0..=MAX_RATING / BAND_POINTS).collect();
        bands.sort_by_key(|band| (band * BAND_POINTS + BAND_POINTS / 2).abs_diff(rating));
        let mut tried = Vec::new();
        for band in bands {
            for (from, to) in [(first, i64::MAX), (0, first - 1)] {
                for row in shelf.query_map(params![theme, band, from, to], source_and_number)? {
                    let (source, number) = row?;
                    match archive.last_attempt(&source)? {
                        None => return self.fetch(source, number).map(Some),
                        Some(attempt) => tried.push((attempt, source, number)),
                    }
                }
            }
        }
        let due = tried.into_iter().min_by_key(|(attempt, ..)| *attempt);
        due.map(|(_, source, number)| self.fetch(source, number))
            .transpose()
    }

    fn fetch(&self, source: Source, number: i64) -> Result<StoredPuzzle> {
        let sql = "SELECT fen, moves FROM puzzles WHERE number = ?";
        let (fen, moves): (String, String) =
            self.db.query_row(sql, [number], |row| row.try_into())?;
        let puzzle = read_puzzle(&fen, &moves).map_err(|_| Error::Damaged(self.path.clone()))?;
        Ok(StoredPuzzle { source, puzzle })
    }
}

/// A puzzle's band and number.
type Place = (u16, i64);

/// Stores the new puzzles, and gives their places under each theme.
fn insert<'a>(
    db: &Connection,
    rows: &'a [PuzzleRow],
    added: &mut Added,
) -> Result<HashMap<&'a str, Vec<Place>>> {
    let mut known = db.prepare("SELECT fen = ? FROM puzzles WHERE id = ?")?;
    let mut insert = db.prepare(
        "INSERT OR IGNORE INTO puzzles (id, fen, moves, rating, themes) VALUES (?, ?, ?, ?, ?)",
    )?;
    let mut shelves = HashMap::<_, Vec<_>>::new();
    for row in rows {
        if insert.execute(params![row.id, row.fen, row.moves, row.rating, row.themes])? == 1 {
            added.new += 1;
            for theme in row.themes.split_whitespace().chain([""]) {
                shelves
                    .entry(theme)
                    .or_default()
                    .push((row.rating / BAND_POINTS, db.last_insert_rowid()));
            }
        } else if known.query_row([&row.fen, &row.id], |row| row.get(0))? {
            added.known += 1;
        } else {
            added.refused.push(BadRow {
                line: row.line,
                problem: Problem::IdTaken(row.id.clone()),
            });
        }
    }
    Ok(shelves)
}

fn shelve(db: &Connection, theme: &str, mut places: Vec<Place>) -> Result<()> {
    let theme: i64 = db.query_row(
        "INSERT INTO themes (name, puzzles) VALUES (?1, ?2)
         ON CONFLICT (name) DO UPDATE SET puzzles = puzzles + ?2 RETURNING number",
        params![theme, places.len() as i64],
        |row| row.get(0),
    )?;
    // In the order of the table, each page is touched once.
    places.sort_unstable();
    let mut insert = db.prepare("INSERT INTO shelves (theme, band, puzzle) VALUES (?, ?, ?)")?;
    for (band, puzzle) in places {
        insert.execute(params![theme, band, puzzle])?;
    }
    Ok(())
}

fn source_and_number(row: &rusqlite::Row) -> rusqlite::Result<(Source, i64)> {
    let (id, rating, themes, number): (_, _, String, _) = row.try_into()?;
    let themes = themes.split_whitespace().map(String::from).collect();
    Ok((Source::Lichess { id, rating, themes }, number))
}
