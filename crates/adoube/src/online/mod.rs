//! The program's ways out to the network: calls to Lichess, and visits to rooms.

mod address;
mod credentials;
pub mod http;
mod options;
mod transport;
mod visit;

use std::sync::Arc;
use std::thread;

use adoube_online::lichess::{Answer, CallId};
use adoube_online::room::Opened;
use anyhow::Result;
use tokio::runtime::{Builder, Handle};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::AbortHandle;

pub use self::address::Address;
pub use self::credentials::{Credentials, TOKEN_VARIABLE, Token};
pub use self::options::{OnlineOptions, name};
pub use self::visit::{Host, Word};

/// Tasks wait once this many of their arrivals are unread, so a flood stays in its socket.
const MOST_UNREAD: usize = 64;

/// What the network brings.
pub enum Arrival {
    /// For a call to Lichess.
    Answer(CallId, Answer),
    /// A browser has come back from signing in.
    SignedIn(Result<Token>),
    /// For the task with this number, which was to open a room.
    Opened(u64, Result<Opened>),
    /// From the visit with this number.
    Word(u64, Word),
}

/// An arrival on its way. Dropping it makes space for another.
pub struct Parcel {
    /// What has come.
    pub arrival: Arrival,
    _space: Option<OwnedSemaphorePermit>,
}

/// A thread for tasks, and their way back.
#[derive(Clone)]
pub struct Network {
    tasks: Handle,
    space: Arc<Semaphore>,
    deliver: Arc<dyn Fn(Parcel) + Send + Sync>,
}

/// A task, which ends when this is dropped.
pub struct Task(AbortHandle);

impl Network {
    /// Starts the thread. Its tasks report to `deliver`.
    pub fn start(deliver: impl Fn(Parcel) + Send + Sync + 'static) -> Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let tasks = runtime.handle().clone();
        let thread = thread::Builder::new().name("network".into());
        thread.spawn(move || runtime.block_on(std::future::pending::<()>()))?;
        Ok(Self {
            tasks,
            space: Arc::new(Semaphore::new(MOST_UNREAD)),
            deliver: Arc::new(deliver),
        })
    }

    /// Runs what `work` makes of a way back.
    pub fn spawn<F>(&self, work: impl FnOnce(Self) -> F) -> Task
    where
        F: Future<Output = ()> + Send + 'static,
    {
        Task(self.tasks.spawn(work(self.clone())).abort_handle())
    }

    /// Hands `arrival` over, once there is space.
    pub async fn post(&self, arrival: Arrival) {
        let _space = self.space.clone().acquire_owned().await.ok();
        (self.deliver)(Parcel { arrival, _space });
    }
}

impl From<Arrival> for Parcel {
    fn from(arrival: Arrival) -> Self {
        Self {
            arrival,
            _space: None,
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}
