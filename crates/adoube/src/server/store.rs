//! The server's way to the archive.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use adoube_archive::{Archive, GameId, StoredGame};
use axum::http::StatusCode;

use super::reply::{Failure, broken};

/// A connection apart from the table's, which the routes share.
#[derive(Clone)]
pub struct Store(Arc<Mutex<Archive>>);

impl Store {
    /// Shares `archive`.
    pub fn new(archive: Archive) -> Self {
        Self(Arc::new(Mutex::new(archive)))
    }

    /// The archive, for a thread that may wait for the disk.
    pub fn lock(&self) -> MutexGuard<'_, Archive> {
        // A user that panicked has left nothing half done.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `query` off the server's thread, so that a slow disk holds up no socket.
    pub async fn run<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Archive) -> adoube_archive::Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let store = self.clone();
        tokio::task::spawn_blocking(move || query(&store.lock()))
            .await
            .map_err(broken)?
            .map_err(broken)
    }

    /// A game that must be there.
    pub async fn game(&self, id: GameId) -> Result<StoredGame, Failure> {
        let game = self.run(move |archive| archive.game(id)).await?;
        let missing = || format!("There is no game {}.\n", id.0);
        game.ok_or_else(|| (StatusCode::NOT_FOUND, missing()))
    }
}
