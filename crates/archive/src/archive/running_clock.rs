//! The clock of the game on the board, as it stands between moves.

use rusqlite::{OptionalExtension, params};

use crate::{Archive, GameId, Result};

impl Archive {
    /// Remembers the clock of game `id`, in place of any other game's.
    ///
    /// This does not wait for the disk, so that it can be done every second without holding up the
    /// sensors. It outlasts the program at once, and a loss of power soon afterwards.
    pub fn save_running_clock(&self, id: GameId, state: &str) -> Result<()> {
        self.db.pragma_update(None, "synchronous", "NORMAL")?;
        let sql = "REPLACE INTO running_clock (only, game, state) VALUES (1, ?, ?)";
        let written = self.db.execute(sql, params![id.0, state]);
        self.db.pragma_update(None, "synchronous", "FULL")?;
        Ok(written.map(drop)?)
    }

    /// The clock that was last saved, if it is that of game `id`.
    pub fn running_clock(&self, id: GameId) -> Result<Option<String>> {
        let sql = "SELECT state FROM running_clock WHERE game = ?";
        Ok(self
            .db
            .query_row(sql, [id.0], |row| row.get(0))
            .optional()?)
    }
}
