//! Which puzzles have been tried, how strong the solver is, and the puzzles from their own games.

use adoube_game::Puzzle;
use rusqlite::{OptionalExtension, params};

use crate::{Archive, Error, GameId, Result, Source, StoredPuzzle};

const RATING_SETTING: &str = "puzzle rating";
const FIRST_RATING: u16 = 1200;
/// The most that one puzzle moves the rating: at first, and once it has settled.
const FIRST_STAKE: f32 = 160.0;
const SETTLED_STAKE: f32 = 24.0;
/// After this many puzzles the stake has halved.
const HALVING_PUZZLES: f32 = 5.0;

/// The person who solves puzzles at this board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solver {
    /// An Elo rating on the scale of the imported puzzles.
    pub rating: u16,
    /// How many different puzzles they have tried.
    pub tried: u32,
    /// How many of those they solved at the latest attempt.
    pub solved: u32,
    /// How many puzzles their reviewed games hold.
    pub own_puzzles: u32,
}

/// The latest attempt at a puzzle. The one that is most due to be repeated compares as least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LastAttempt {
    solved: bool,
    turn: i64,
}

impl Archive {
    /// How the solver has done so far.
    pub fn solver(&self) -> Result<Solver> {
        let (tried, solved, own_puzzles) = self.db.query_row(
            "SELECT count(*), coalesce(sum(solved), 0), (SELECT count(*) FROM findings WHERE solutions != '')
             FROM attempts",
            [],
            |row| row.try_into(),
        )?;
        let rating = self
            .setting(RATING_SETTING)?
            .and_then(|text| text.parse().ok());
        Ok(Solver {
            rating: rating.unwrap_or(FIRST_RATING),
            tried,
            solved,
            own_puzzles,
        })
    }

    /// Remembers how an attempt went. Only the first at a rated puzzle moves the solver's rating.
    pub fn record_attempt(&self, source: &Source, solved: bool) -> Result<Solver> {
        let (before, is_first) = (self.solver()?, self.last_attempt(source)?.is_none());
        let transaction = self.db.unchecked_transaction()?;
        self.db.execute(
            "REPLACE INTO attempts (puzzle, solved) VALUES (?, ?)",
            params![key(source), solved],
        )?;
        if let (true, &Source::Lichess { rating, .. }) = (is_first, source) {
            self.set_setting(
                RATING_SETTING,
                &rating_after(before, rating, solved).to_string(),
            )?;
        }
        transaction.commit()?;
        self.solver()
    }

    /// A puzzle from a mistake in a reviewed game: an untried one from the latest game that has any,
    /// or else the one that was failed longest ago, or else the one solved longest ago.
    pub fn own_puzzle(&self) -> Result<Option<StoredPuzzle>> {
        let sql = "SELECT game, ply FROM findings LEFT JOIN attempts ON puzzle = format('game %d %d', game, ply)
             WHERE solutions != '' ORDER BY solved NULLS FIRST, turn, game DESC, ply LIMIT 1";
        let next = self
            .db
            .query_row(sql, [], |row| Ok((GameId(row.get(0)?), row.get(1)?)));
        next.optional()?
            .map(|(game, ply)| self.mistake(game, ply))
            .transpose()
    }

    pub(crate) fn last_attempt(&self, source: &Source) -> Result<Option<LastAttempt>> {
        let sql = "SELECT solved, turn FROM attempts WHERE puzzle = ?";
        let read = |row: &rusqlite::Row| {
            Ok(LastAttempt {
                solved: row.get(0)?,
                turn: row.get(1)?,
            })
        };
        Ok(self.db.query_row(sql, [key(source)], read).optional()?)
    }

    fn mistake(&self, id: GameId, ply: u32) -> Result<StoredPuzzle> {
        let game = self.game(id)?.ok_or(Error::NoSuchGame(id))?;
        let (record, ply) = (&game.record, ply as usize);
        let puzzle = self.findings(&game)?.get(ply).and_then(|finding| {
            Puzzle::from_game(
                record.start.clone(),
                &record.moves[..ply],
                &finding.solutions,
            )
        });
        Ok(StoredPuzzle {
            source: Source::Mistake { game: id, ply },
            puzzle: puzzle.ok_or(Error::DamagedGame(id))?,
        })
    }
}

fn key(source: &Source) -> String {
    match source {
        Source::Lichess { id, .. } => format!("lichess {id}"),
        Source::Mistake { game, ply } => format!("game {game} {ply}"),
    }
}

fn rating_after(solver: Solver, puzzle_rating: u16, solved: bool) -> u16 {
    let (ours, theirs) = (f32::from(solver.rating), f32::from(puzzle_rating));
    let expected = 1.0 / (1.0 + 10_f32.powf((theirs - ours) / 400.0));
    let stake = (FIRST_STAKE / (1.0 + solver.tried as f32 / HALVING_PUZZLES)).max(SETTLED_STAKE);
    (ours + stake * (f32::from(solved) - expected)).round() as u16
}
