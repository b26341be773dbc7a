//! Stores and fetches games and settings.

mod online;
mod reviews;
mod running_clock;
mod solver;

use std::fmt;
use std::path::Path;

use adoube_game::{Ending, HouseRules, Press, Record, Seat, Timing, spelling};
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Row, named_params};
use shakmaty::{ByColor, CastlingMode, Position};

use crate::{Error, Result, columns, schema};
pub use solver::Solver;

/// A connection to the database of games.
#[derive(Debug)]
pub struct Archive {
    db: Connection,
}

/// A game's number in the archive. Later games have higher ones, and none is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GameId(pub i64);

/// A game as the archive holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    /// Its number.
    pub id: GameId,
    /// When it began, in seconds since 1970.
    pub started_at: i64,
    /// The engine that played, unless it was ours throughout.
    pub engine: Option<String>,
    /// The game itself.
    pub record: Record,
}

/// What a list shows of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Its number.
    pub id: GameId,
    /// When it began, in seconds since 1970.
    pub started_at: i64,
    /// Who played each side.
    pub seats: ByColor<Seat>,
    /// What the players are called, if that is known.
    pub names: Option<ByColor<String>>,
    /// The engine that played, unless it was ours throughout.
    pub engine: Option<String>,
    /// How it ended, once it has.
    pub ending: Option<Ending>,
    /// How many moves it has, counting both sides'.
    pub plies: usize,
}

/// One stretch of the list of games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The games, newest first.
    pub games: Vec<Summary>,
    /// Whether older ones follow.
    pub more: bool,
}

impl Archive {
    /// Opens the database at `path`, creating or migrating it as needed. One that is damaged or
    /// from a newer version is refused and left as it is.
    pub fn open(path: &Path) -> Result<Self> {
        schema::open(path, &schema::GAMES).map(|db| Self { db })
    }

    /// Stores a new game, dated now. It replaces the latest if that has no move and no ending, and
    /// an earlier copy of the same online game.
    pub fn begin(&self, record: &Record) -> Result<GameId> {
        let transaction = self.db.unchecked_transaction()?;
        transaction.execute(
            "DELETE FROM games WHERE site = ?
                 OR id = (SELECT max(id) FROM games) AND moves = '' AND ending IS NULL",
            [&record.site],
        )?;
        self.write(
            "INSERT INTO games (id, start_fen, chess960, white, black, careful, touch_move,
                 no_takebacks, moves, awaiting_hand, ending, control, manual_press, times,
                 white_coaching, black_coaching, by_touch, confirm, white_name, black_name, site)
             VALUES (:id, :start_fen, :chess960, :white, :black, :careful, :touch_move,
                 :no_takebacks, :moves, :awaiting_hand, :ending, :control, :manual_press, :times,
                 :white_coaching, :black_coaching, :by_touch, :confirm, :white_name, :black_name,
                 :site)",
            None,
            record,
        )?;
        let id = GameId(transaction.last_insert_rowid());
        transaction.commit()?;
        self.fold_log();
        Ok(id)
    }

    /// Replaces the whole of a game's record, or on failure none of it.
    pub fn save(&self, id: GameId, record: &Record) -> Result<()> {
        let rows = self.write(
            "UPDATE games SET start_fen = :start_fen, chess960 = :chess960, white = :white,
                 black = :black, careful = :careful, touch_move = :touch_move,
                 no_takebacks = :no_takebacks, moves = :moves, awaiting_hand = :awaiting_hand,
                 ending = :ending, control = :control, manual_press = :manual_press, times = :times,
                 white_coaching = :white_coaching, black_coaching = :black_coaching,
                 by_touch = :by_touch, confirm = :confirm, white_name = :white_name,
                 black_name = :black_name, site = :site
             WHERE id = :id",
            Some(id),
            record,
        )?;
        if rows == 0 {
            return Err(Error::NoSuchGame(id));
        }
        if record.ending.is_some() {
            self.fold_log();
        }
        Ok(())
    }

    /// Says which engine plays in a game, or with `None` that ours does.
    pub fn name_the_engine(&self, id: GameId, name: Option<&str>) -> Result<()> {
        let sql = "UPDATE games SET engine = ? WHERE id = ?";
        Ok(self.db.execute(sql, (name, id.0)).map(drop)?)
    }

    /// The game that was begun last.
    pub fn latest(&self) -> Result<Option<StoredGame>> {
        self.read("SELECT * FROM games ORDER BY id DESC LIMIT 1", [])
    }

    /// The game with this number.
    pub fn game(&self, id: GameId) -> Result<Option<StoredGame>> {
        self.read("SELECT * FROM games WHERE id = ?", [id.0])
    }

    /// Every game, oldest first, each read when it is asked for.
    pub fn games(&self) -> Result<impl Iterator<Item = Result<StoredGame>>> {
        let mut query = self.db.prepare("SELECT id FROM games ORDER BY id")?;
        let ids = query.query_map([], |row| row.get(0).map(GameId))?;
        let ids = ids.collect::<Result<Vec<_>, _>>()?;
        Ok(ids.into_iter().filter_map(|id| self.game(id).transpose()))
    }

    /// The newest `limit` games, or the newest of those older than `before`.
    pub fn list(&self, before: Option<GameId>, limit: u32) -> Result<Page> {
        let mut query = self
            .db
            .prepare("SELECT * FROM games WHERE id < ? ORDER BY id DESC LIMIT ?")?;
        let before = before.map_or(i64::MAX, |id| id.0);
        // One row too many tells whether there are more.
        let mut rows = query.query_and_then([before, i64::from(limit) + 1], summary)?;
        Ok(Page {
            games: rows.by_ref().take(limit as usize).collect::<Result<_>>()?,
            more: rows.next().is_some(),
        })
    }

    /// The value last set for `key`.
    pub fn setting(&self, key: &str) -> Result<Option<String>> {
        let sql = "SELECT value FROM settings WHERE key = ?";
        Ok(self.db.query_row(sql, [key], |row| row.get(0)).optional()?)
    }

    /// Remembers `value` under `key`.
    pub fn set_setting(&self, key: &str, value: &str) -> Result<()> {
        self.db.execute(
            "REPLACE INTO settings (key, value) VALUES (?, ?)",
            [key, value],
        )?;
        Ok(())
    }

    /// Brings the main file up to date, since people copy it without its log.
    fn fold_log(&self) {
        // The games are safe in the log whether or not this works.
        let _ = self.db.pragma_update(None, "wal_checkpoint", "PASSIVE");
    }

    fn write(&self, sql: &str, id: Option<GameId>, record: &Record) -> Result<usize> {
        let timing = record.timing.as_ref();
        let values = named_params! {
            ":id": id.map(|id| id.0),
            ":start_fen": spelling::write_position(&record.start),
            ":chess960": record.start.castles().mode().is_chess960(),
            ":white": columns::write_seat(record.seats.white),
            ":black": columns::write_seat(record.seats.black),
            ":white_name": record.names.as_ref().map(|it| &it.white),
            ":black_name": record.names.as_ref().map(|it| &it.black),
            ":site": record.site,
            ":careful": record.rules.careful,
            ":touch_move": record.rules.touch_move,
            ":no_takebacks": record.rules.no_takebacks,
            ":by_touch": record.rules.by_touch,
            ":confirm": record.rules.confirm,
            ":moves": spelling::write_moves(record),
            ":awaiting_hand": record.awaiting_hand,
            ":ending": record.ending.map(spelling::write_ending),
            ":control": timing.map(|timing| timing.control.to_string()),
            ":manual_press": timing.is_some_and(|timing| timing.press == Press::Manual),
            ":times": timing.map(columns::write_times).unwrap_or_default(),
            ":white_coaching": columns::write_coaching(record.coaching.white),
            ":black_coaching": columns::write_coaching(record.coaching.black),
        };
        Ok(self.db.execute(sql, values)?)
    }

    fn read(&self, sql: &str, values: impl Params) -> Result<Option<StoredGame>> {
        let mut query = self.db.prepare(sql)?;
        query
            .query_and_then(values, stored_game)?
            .next()
            .transpose()
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn summary(row: &Row) -> Result<Summary> {
    let seat = |column| parse(row, column, |text: String| columns::read_seat(&text));
    Ok(Summary {
        id: GameId(row.get("id")?),
        started_at: row.get("started_at")?,
        seats: ByColor {
            white: seat("white")?,
            black: seat("black")?,
        },
        names: Option::zip(row.get("white_name")?, row.get("black_name")?)
            .map(|(white, black)| ByColor { white, black }),
        engine: row.get("engine")?,
        ending: parse(row, "ending", |text: Option<String>| match text {
            Some(text) => spelling::read_ending(&text).map(Some),
            None => Some(None),
        })?,
        plies: row.get::<_, String>("moves")?.split_whitespace().count(),
    })
}

fn stored_game(row: &Row) -> Result<StoredGame> {
    let Summary {
        id,
        started_at,
        seats,
        names,
        engine,
        ending,
        ..
    } = summary(row)?;
    let mode = CastlingMode::from_chess960(row.get("chess960")?);
    let start = parse(row, "start_fen", |fen: String| {
        spelling::read_position(&fen, mode)
    })?;
    let coaching = |column| parse(row, column, |text: String| columns::read_coaching(&text));
    let record = Record {
        moves: parse(row, "moves", |text: String| {
            spelling::read_moves(&text, &start)
        })?,
        start,
        seats,
        names,
        site: row.get("site")?,
        rules: HouseRules {
            careful: row.get("careful")?,
            touch_move: row.get("touch_move")?,
            no_takebacks: row.get("no_takebacks")?,
            by_touch: row.get("by_touch")?,
            confirm: row.get("confirm")?,
        },
        awaiting_hand: row.get("awaiting_hand")?,
        ending,
        timing: timing(row)?,
        coaching: ByColor {
            white: coaching("white_coaching")?,
            black: coaching("black_coaching")?,
        },
    };
    Ok(StoredGame {
        id,
        started_at,
        engine,
        record,
    })
}

fn timing(row: &Row) -> Result<Option<Timing>> {
    let press = match row.get("manual_press")? {
        true => Press::Manual,
        false => Press::Automatic,
    };
    let times = parse(row, "times", |text: String| columns::read_times(&text))?;
    let timing = parse(row, "control", |text: Option<String>| match text {
        Some(text) => Timing::new(text.parse().ok()?, press).ok().map(Some),
        None => Some(None),
    })?;
    Ok(timing.map(|timing| Timing { times, ..timing }))
}

/// Reads a column whose value must also make sense, or else the game is damaged.
fn parse<V: FromSql, T>(row: &Row, column: &str, read: impl Fn(V) -> Option<T>) -> Result<T> {
    read(row.get(column)?).ok_or(Error::DamagedGame(GameId(row.get("id")?)))
}
