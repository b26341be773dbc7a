//! A thread that owns an engine, and does jobs with it that can be cancelled.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use super::Message;
use super::thinker::{Role, Thought};
use crate::engines::Stop;

/// Dropping it stops its job, and waits until its engine has gone.
pub struct Worker<E> {
    /// `None` wakes the thread as it closes.
    tasks: mpsc::Sender<Option<Task<E>>>,
    is_closing: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// Work that is waiting or under way. Dropping this cancels it, though an answer that was already
/// sent still arrives.
#[must_use = "a job is cancelled when it is dropped"]
pub struct Job {
    is_cancelled: Arc<AtomicBool>,
}

/// The worker's half of a [`Job`].
pub struct Task<E> {
    work: Box<Work<E>>,
    is_cancelled: Arc<AtomicBool>,
}

type Work<E> = dyn FnOnce(&mut E, Stop) -> Option<Message> + Send;

impl<E: Send + 'static> Worker<E> {
    /// Starts the thread. It sends `inbox` its jobs' messages, and its engine's note as it changes.
    pub fn spawn(
        role: Role,
        mut engine: E,
        note_of: fn(&E) -> Option<&str>,
        inbox: mpsc::Sender<Message>,
    ) -> io::Result<Self> {
        let (tasks, waiting) = mpsc::channel::<Option<Task<E>>>();
        let is_closing = Arc::<AtomicBool>::default();
        let closing = is_closing.clone();
        // Sending fails only once the table has closed.
        let send = move |message| drop(inbox.send(message));
        let serve = move || {
            let mut told = String::new();
            let mut tell = |engine: &E| {
                if let Some(note) = note_of(engine).filter(|note| *note != told) {
                    told = note.into();
                    send(Message::Thought(Thought::Note(role, told.clone())));
                }
            };
            tell(&engine);
            while let Ok(Some(Task { work, is_cancelled })) = waiting.recv() {
                let mut stop =
                    || is_cancelled.load(Ordering::Relaxed) || closing.load(Ordering::Relaxed);
                if stop() {
                    continue;
                }
                let message = work(&mut engine, &mut stop);
                tell(&engine);
                if let Some(message) = message.filter(|_| !stop()) {
                    send(message);
                }
            }
        };
        let name = match role {
            Role::Opponent => "opponent",
            Role::Coach => "coach",
        };
        let thread = Some(thread::Builder::new().name(name.into()).spawn(serve)?);
        Ok(Self {
            tasks,
            is_closing,
            thread,
        })
    }

    /// Has `work` done after the jobs before it.
    pub fn run(&self, work: impl FnOnce(&mut E, Stop) -> Option<Message> + Send + 'static) -> Job {
        let (job, task) = Job::of(work);
        self.queue(task);
        job
    }

    pub fn queue(&self, task: Task<E>) {
        let sent = self.tasks.send(Some(task));
        sent.expect("an engine's thread runs for as long as the table's");
    }
}

impl<E> Drop for Worker<E> {
    fn drop(&mut self) {
        self.is_closing.store(true, Ordering::Relaxed);
        // A thread that has panicked has said so already.
        let _ = self.tasks.send(None);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Job {
    /// A job, and the task that a worker is to be given for it.
    pub fn of<E>(
        work: impl FnOnce(&mut E, Stop) -> Option<Message> + Send + 'static,
    ) -> (Self, Task<E>) {
        let is_cancelled = Arc::<AtomicBool>::default();
        let task = Task {
            work: Box::new(work),
            is_cancelled: is_cancelled.clone(),
        };
        (Self { is_cancelled }, task)
    }
}

impl<E> Task<E> {
    /// Another way to cancel it.
    pub fn job(&self) -> Job {
        Job {
            is_cancelled: self.is_cancelled.clone(),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}
