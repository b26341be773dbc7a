//! Opens the database and brings its layout up to date.

pub(crate) mod library;

use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, TransactionBehavior, ffi};

use crate::{Error, Result};

/// The database's version is the number of these that have run. Add to the end, and never edit.
const MIGRATIONS: [&str; 5] = [
    include_str!("../migrations/001-games.sql"),
    include_str!("../migrations/002-coach.sql"),
    include_str!("../migrations/003-clock.sql"),
    include_str!("../migrations/004-engine.sql"),
    include_str!("../migrations/005-touch.sql"),
];
const VERSION: u32 = MIGRATIONS.len() as u32;

/// Tells our databases from those of other programs.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Adou");

/// How long to wait for another connection's write.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// Opens or creates the database. A file that is refused is not written to.
pub(crate) fn open(path: &Path) -> Result<Connection> {
    connect(path).map_err(|error| match error {
        Error::Database(error) => explain(&error, path),
        refusal => refusal,
    })
}

fn connect(path: &Path) -> Result<Connection> {
    let mut db = Connection::open(path)?;
    db.busy_timeout(BUSY_TIMEOUT)?;

    // Closing would fold the log into the main file, even into one that we refuse.
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let version = read_version(&db, path)?;
    if db.pragma_query_value(None, "quick_check", |row| row.get::<_, String>(0))? != "ok" {
        return Err(Error::Damaged(path.into()));
    }
    db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

    // Without `fullfsync`, macOS leaves a commit in the drive's cache.
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
    )?;
    if version < VERSION {
        migrate(&mut db, path)?;
    }
    Ok(db)
}

/// The version of a database that we can use, or 0 for an empty one.
fn read_version(db: &Connection, path: &Path) -> Result<u32> {
    let (owner, version, has_tables): (i32, i32, bool) = db.query_row(
        "SELECT application_id, user_version, EXISTS (SELECT * FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    match (owner, u32::try_from(version), has_tables) {
        (0, Ok(0), false) => Ok(0),
        (APPLICATION_ID, Ok(version @ 1..=VERSION), true) => Ok(version),
        (APPLICATION_ID, Ok(version), _) if version > VERSION => Err(Error::Newer(path.into())),
        _ => Err(Error::Damaged(path.into())),
    }
}

fn migrate(db: &mut Connection, path: &Path) -> Result<()> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have migrated while we waited for the lock.
    let done = read_version(&transaction, path)?;
    for migration in MIGRATIONS.iter().skip(done as usize) {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    Ok(transaction.commit()?)
}

fn explain(error: &rusqlite::Error, path: &Path) -> Error {
    let path = path.to_owned();
    match error.sqlite_error() {
        Some(ffi::Error {
            code: ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt,
            ..
        }) => Error::Damaged(path),
        // The full message would name the path a second time.
        Some(cause) => Error::Open {
            path,
            reason: ffi::code_to_str(cause.extended_code.get()).into(),
        },
        None => Error::Open {
            path,
            reason: error.to_string(),
        },
    }
}
