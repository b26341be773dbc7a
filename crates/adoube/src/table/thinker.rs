//! The engine's thread.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::{io, thread};

use adoube_engine::{Engine, Level, Question, Slot};
use adoube_game::{Purpose, Record, Ticket};

use super::Message;

/// Entries in the engine's table: 8 MiB.
const TABLE_SLOTS: usize = 1 << 20;

pub struct Thinker {
    jobs: mpsc::Sender<Job>,
    /// The number of the one job that is still wanted.
    wanted: Arc<AtomicU64>,
}

struct Job {
    number: u64,
    ticket: Ticket,
    level: Level,
    record: Record,
}

impl Thinker {
    /// Starts the thread, which sends its answers to `inbox`.
    pub fn spawn(inbox: mpsc::Sender<Message>) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let wanted = Arc::new(AtomicU64::new(0));
        let thinker = Self {
            jobs,
            wanted: wanted.clone(),
        };
        thread::Builder::new()
            .name("engine".into())
            .spawn(move || {
                let mut table = vec![Slot::default(); TABLE_SLOTS];
                let mut engine = Engine::new(&mut table);
                for job in queue {
                    let question = Question {
                        start: &job.record.start,
                        moves: &job.record.moves,
                        level: job.level,
                        seed: fastrand::u64(..),
                    };
                    let answer =
                        engine.think(&question, || wanted.load(Ordering::Relaxed) != job.number);
                    if answer.is_some_and(|answer| {
                        inbox.send(Message::Answer(job.ticket, answer)).is_err()
                    }) {
                        break;
                    }
                }
            })?;
        Ok(thinker)
    }

    /// Searches the last position of `record`, instead of whatever is being searched.
    pub fn think(&self, ticket: Ticket, purpose: Purpose, record: &Record) {
        let level = match purpose {
            Purpose::Play(level) => Level::new(level).unwrap_or(Level::STRONGEST),
            Purpose::Hint => Level::HINT,
        };
        let job = Job {
            number: self.wanted.fetch_add(1, Ordering::Relaxed) + 1,
            ticket,
            level,
            record: record.clone(),
        };
        self.jobs
            .send(job)
            .expect("the engine's thread runs for as long as the table's");
    }

    pub fn stop(&self) {
        self.wanted.fetch_add(1, Ordering::Relaxed);
    }
}
