//! Keeps what must outlast the program: the game, its trace, and how the board was left.

use std::fs;
use std::path::{Path, PathBuf};

use adoube_archive::{Archive, StoredGame};
use adoube_game::Record;
use adoube_sense::Input;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::request::RigJson;
use super::trace_file::{self, TraceFile};

/// How long after a failure storing is tried again.
const RETRY_MS: u64 = 2_000;

/// How the board was left. A real one keeps its own pieces, so only `turned` is of use for it.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct LeftAs {
    /// The placement field of a FEN, in the board's own coordinates.
    pub placement: String,
    pub turned: bool,
    pub rig: RigJson,
}

pub struct Keeper {
    archive: Archive,
    traces: PathBuf,
    /// The game as it was last given, stored or not.
    game: StoredGame,
    /// The trace is only an aid to finding faults, so a failure to write it stops no game.
    trace: Option<TraceFile>,
    /// The game has changed since the trace's last line.
    trace_lags: bool,
    left_as: LeftAs,
    left_as_key: &'static str,
    unsaved: Option<Unsaved>,
}

struct Unsaved {
    cause: String,
    retry_ms: u64,
}

impl Keeper {
    /// Keeps the game that `carry_on` makes of the latest one, or else the one from `new_game`.
    pub fn open(
        archive: Archive,
        traces: PathBuf,
        is_wired: bool,
        carry_on: impl FnOnce(Record) -> Option<Record>,
        new_game: impl FnOnce() -> Record,
    ) -> Result<Self> {
        let resumed = archive.latest()?.and_then(|game| {
            let record = carry_on(game.record)?;
            Some(StoredGame { record, ..game })
        });
        let game = resumed.map_or_else(|| begin(&archive, &traces, &new_game()), Ok)?;
        archive.save(game.id, &game.record)?;
        let left_as_key = if is_wired {
            "wired-board"
        } else {
            "virtual-board"
        };
        let left_as = archive
            .setting(left_as_key)?
            .and_then(|json| serde_json::from_str(&json).ok());
        Ok(Self {
            trace: Some(
                TraceFile::open(&traces, game.id, 0)
                    .with_context(|| format!("cannot write a trace in {}", traces.display()))?,
            ),
            left_as: left_as.unwrap_or_default(),
            left_as_key,
            archive,
            traces,
            game,
            trace_lags: false,
            unsaved: None,
        })
    }

    pub fn game(&self) -> &StoredGame {
        &self.game
    }

    pub fn left_as(&self) -> &LeftAs {
        &self.left_as
    }

    /// Why the game is not safely stored, while that is so.
    pub fn trouble(&self) -> Option<&str> {
        self.unsaved.as_ref().map(|unsaved| unsaved.cause.as_str())
    }

    /// Goes on to a new game, but never leaves the old one unsaved.
    pub fn begin(&mut self, now_ms: u64, record: &Record) -> Result<()> {
        if self.unsaved.is_some() {
            self.archive.save(self.game.id, &self.game.record)?;
        }
        self.game = begin(&self.archive, &self.traces, record)?;
        self.trace = TraceFile::open(&self.traces, self.game.id, now_ms).ok();
        self.unsaved = None;
        Ok(())
    }

    /// Stores the game. If that fails, play goes on and [`retry`](Self::retry) catches up.
    pub fn save(&mut self, now_ms: u64, record: &Record) {
        self.game.record.clone_from(record);
        self.trace_lags = true;
        self.store(now_ms);
    }

    /// Stores the game again, if that failed a while ago.
    pub fn retry(&mut self, now_ms: u64) {
        if self
            .unsaved
            .as_ref()
            .is_some_and(|unsaved| unsaved.retry_ms <= now_ms)
        {
            self.store(now_ms);
        }
    }

    /// Shows a failure to store until the next success.
    pub fn report(&mut self, now_ms: u64, error: &anyhow::Error) {
        self.unsaved = Some(Unsaved {
            cause: format!("{error:#}"),
            retry_ms: now_ms + RETRY_MS,
        });
    }

    pub fn trace(&mut self, at_ms: u64, input: &Input) {
        if let Some(trace) = &mut self.trace {
            let _ = trace.record(at_ms, input);
        }
    }

    /// Makes the trace reach the moment of the last change to the game.
    pub fn mark_trace(&mut self, now_ms: u64) {
        if std::mem::take(&mut self.trace_lags)
            && let Some(trace) = &mut self.trace
        {
            let _ = trace.mark(now_ms);
        }
    }

    /// Remembers the board. If that fails, the lights lead back after a restart.
    pub fn leave(&mut self, left_as: LeftAs) {
        if left_as != self.left_as
            && let Ok(json) = serde_json::to_string(&left_as)
        {
            let _ = self.archive.set_setting(self.left_as_key, &json);
            self.left_as = left_as;
        }
    }

    fn store(&mut self, now_ms: u64) {
        match self.archive.save(self.game.id, &self.game.record) {
            Ok(()) => self.unsaved = None,
            Err(error) => self.report(now_ms, &error.into()),
        }
    }
}

fn begin(archive: &Archive, traces: &Path, record: &Record) -> Result<StoredGame> {
    let last = archive.latest()?.map(|game| game.id);
    let id = archive.begin(record)?;
    // A game in which nobody moved is replaced, and its trace goes with it.
    if let Some(last) = last
        && archive.game(last)?.is_none()
    {
        let _ = fs::remove_file(trace_file::path(traces, last));
    }
    archive
        .game(id)?
        .context("the new game is not in the archive")
}
