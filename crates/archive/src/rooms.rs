//! Keeps rooms, so that their games outlast a restart of the server.

use std::path::Path;

use rusqlite::Connection;

use crate::{Result, schema};

/// A connection to a database of rooms, each of which is a text under an id.
#[derive(Debug)]
pub struct Rooms {
    db: Connection,
}

impl Rooms {
    /// Opens the database at `path`, as [`Archive::open`](crate::Archive::open) does.
    pub fn open(path: &Path) -> Result<Self> {
        schema::open(path, &schema::ROOMS).map(|db| Self { db })
    }

    /// Every room's id and text.
    pub fn all(&self) -> Result<Vec<(String, String)>> {
        let mut query = self.db.prepare("SELECT id, room FROM rooms")?;
        let rows = query.query_map([], |row| row.try_into())?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// Stores each room, or deletes it if it has no text. All of that takes one flush of the disk.
    pub fn save<'a>(
        &mut self,
        changes: impl IntoIterator<Item = (&'a str, Option<String>)>,
    ) -> Result<()> {
        let transaction = self.db.transaction()?;
        {
            let mut replace = transaction.prepare("REPLACE INTO rooms VALUES (?, ?)")?;
            let mut delete = transaction.prepare("DELETE FROM rooms WHERE id = ?")?;
            for (id, room) in changes {
                match room {
                    Some(text) => replace.execute((id, text))?,
                    None => delete.execute([id])?,
                };
            }
        }
        Ok(transaction.commit()?)
    }
}
