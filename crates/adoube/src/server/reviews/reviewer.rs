//! Reviews one game at a time, on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};

use adoube_archive::{GameId, StoredGame};
use adoube_coach::{Analyst, Coach, Effort, Halt};
use anyhow::{Result, ensure};
use axum::http::StatusCode;

use crate::server::reply::{Failure, broken};
use crate::server::store::Store;
use crate::table::Table;

/// A way to the one review that may be under way.
#[derive(Clone)]
pub struct Reviewer {
    store: Store,
    table: Table,
    latest: Arc<Mutex<Option<Job>>>,
}

/// What is being done about a game.
pub enum Work {
    /// Nothing.
    Idle,
    /// Its moves are being examined.
    Busy,
    /// The last try ended early, for this reason.
    Failed(String),
}

struct Job {
    game: GameId,
    thread: JoinHandle<()>,
    signals: Arc<Signals>,
}

#[derive(Default)]
struct Signals {
    stop: AtomicBool,
    failure: OnceLock<String>,
}

impl Reviewer {
    /// A reviewer that asks the coach's engine at `table`, and keeps its findings in `store`.
    pub fn new(store: Store, table: Table) -> Self {
        Self {
            store,
            table,
            latest: Arc::default(),
        }
    }

    /// Carries on from what is known of `game`, unless another is being reviewed.
    pub fn start(&self, game: StoredGame) -> Result<(), Failure> {
        let mut latest = self.latest();
        match latest.as_ref().filter(|job| job.is_busy()) {
            Some(job) if job.game == game.id => return Ok(()),
            Some(Job { game, .. }) => {
                let reason = format!("Game {} is being reviewed. Wait, or stop that.\n", game.0);
                return Err((StatusCode::CONFLICT, reason));
            }
            None => {}
        }
        let (id, store, signals) = (game.id, self.store.clone(), Arc::<Signals>::default());
        let (mut analyst, shared) = (self.table.analyst(), signals.clone());
        let work = move || {
            let outcome = examine(&store, &game, &mut analyst, &shared.stop);
            if let Err(error) = outcome
                && error.downcast_ref() != Some(&Halt::Stopped)
            {
                shared.failure.get_or_init(|| error.to_string());
            }
        };
        let thread = thread::Builder::new().name("review".into()).spawn(work);
        *latest = Some(Job {
            game: id,
            thread: thread.map_err(broken)?,
            signals,
        });
        Ok(())
    }

    /// Stops the work on this game, if there is any. What has been found is kept.
    pub fn stop(&self, game: GameId) {
        if let Some(job) = self.latest().as_ref().filter(|job| job.game == game) {
            job.signals.stop.store(true, Ordering::Relaxed);
        }
    }

    /// What is being done about this game.
    pub fn work_on(&self, game: GameId) -> Work {
        match self.latest().as_ref().filter(|job| job.game == game) {
            Some(job) if job.is_busy() => Work::Busy,
            Some(job) => (job.signals.failure.get().cloned()).map_or(Work::Idle, Work::Failed),
            None => Work::Idle,
        }
    }

    fn latest(&self) -> MutexGuard<'_, Option<Job>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Job {
    fn is_busy(&self) -> bool {
        !self.thread.is_finished() && !self.signals.stop.load(Ordering::Relaxed)
    }
}

/// The store is free during each search, and the table may play on in this very game.
fn examine(
    store: &Store,
    game: &StoredGame,
    analyst: &mut dyn Analyst,
    stop: &AtomicBool,
) -> Result<()> {
    let is_stopped = || stop.load(Ordering::Relaxed);
    let mut coach = Coach::new(analyst, is_stopped).with_effort(Effort::THOROUGH);
    let mut ply = store.lock().findings(game)?.len();
    while let Some(finding) = coach.examine(&game.record, ply)? {
        let archive = store.lock();
        archive.save_finding(game, ply, &finding)?;
        ply += 1;
        let is_kept = archive.findings(game)?.len() >= ply;
        ensure!(is_kept, "the game has gone on since the review began");
    }
    Ok(())
}
