//! The opponent's thread and the coach's. Each takes jobs in turn, and answers by message.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use adoube_coach::Analyst;
use adoube_engine::{Level, Limits, Study, TimeLeft};
use adoube_game::{Game, Purpose, Record, Ticket};
use shakmaty::ByColor;

use super::Message;
use crate::engines::{Adviser, Choice, Engines, Opponent, Stop, Turn};

/// Good advice in about a tenth of a second on a PC.
const HINT_NODES: u64 = 120_000;

/// The table's way to its engines. Dropping it stops them, and waits until they have gone.
pub struct Thinker {
    opponent: Worker<Opponent>,
    coach: Worker<Adviser>,
    /// The one search that the game is waiting for.
    awaited: Option<Job>,
    /// The latest note of each [`Role`].
    notes: [Option<String>; 2],
}

/// What the engines have to tell the table, which hands it to [`Thinker::take`].
pub enum Thought {
    /// The move that the game asked for.
    Answer(Ticket, Choice),
    /// Who has this role, or what became of the engine that had it.
    Note(Role, String),
}

#[derive(Clone, Copy)]
pub enum Role {
    Opponent,
    Coach,
}

/// Work that is waiting or under way. Dropping this cancels it, though an answer that was already
/// sent still arrives.
#[must_use = "a job is cancelled when it is dropped"]
pub struct Job {
    is_cancelled: Arc<AtomicBool>,
}

impl Thinker {
    /// Starts the threads, which send their answers to `inbox`.
    pub fn spawn(engines: Engines, inbox: mpsc::Sender<Message>) -> io::Result<Self> {
        let Engines { opponent, adviser } = engines;
        Ok(Self {
            opponent: Worker::spawn(Role::Opponent, opponent, Opponent::note, inbox.clone())?,
            coach: Worker::spawn(Role::Coach, adviser, Adviser::note, inbox)?,
            awaited: None,
            notes: Default::default(),
        })
    }

    /// Finds a move or a hint in the last position of `record`, instead of the one last asked for.
    /// With `clocks`, the opponent keeps within its time.
    pub fn think(
        &mut self,
        ticket: Ticket,
        purpose: Purpose,
        record: &Record,
        clocks: Option<ByColor<TimeLeft>>,
    ) {
        let record = record.clone();
        let answer = move |choice| Message::Thought(Thought::Answer(ticket, choice));
        self.awaited = Some(match purpose {
            Purpose::Play(level) => {
                let level = Level::new(level).unwrap_or(Level::STRONGEST);
                let turn = Turn {
                    record,
                    level,
                    clocks,
                };
                (self.opponent).run(move |opponent, stop| opponent.choose(&turn, stop).map(answer))
            }
            _ => self.coach(move |it, stop| hint(it, &record, stop).map(answer)),
        });
    }

    /// Gives up what [`think`](Self::think) was last asked.
    pub fn stop(&mut self) {
        self.awaited = None;
    }

    /// Has `work` done on the coach's thread after the jobs before it, and sends on its message.
    /// It must heed its stop function, and long work should come in steps so that hints get a turn.
    pub fn coach(
        &self,
        work: impl FnOnce(&mut dyn Analyst, Stop) -> Option<Message> + Send + 'static,
    ) -> Job {
        self.coach.run(|adviser, stop| work(adviser, stop))
    }

    /// Gives an answer to the game, or a note to the terminal and the page.
    pub fn take(&mut self, now_ms: u64, thought: Thought, game: &mut Game) {
        match thought {
            Thought::Answer(ticket, it) => game.answer(now_ms, ticket, it.best, it.score),
            Thought::Note(role, note) => {
                // The game can go on with nobody reading.
                let _ = writeln!(io::stderr(), "{note}");
                self.notes[role as usize] = Some(note);
            }
        }
    }

    /// What the page should say of the engines.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.notes.iter().flatten().cloned()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

fn hint(analyst: &mut dyn Analyst, record: &Record, stop: Stop) -> Option<Choice> {
    let study = Study {
        start: &record.start,
        moves: &record.moves,
        limits: Limits::nodes(HINT_NODES),
    };
    let line = analyst.lines(&study, 1, stop).ok()?.into_iter().next()?;
    Some(Choice {
        best: line.moves[0],
        score: line.score.into(),
    })
}

type Work<E> = Box<dyn FnOnce(&mut E, Stop) -> Option<Message> + Send>;

/// A thread that owns an engine.
struct Worker<E> {
    /// Work with its job's flag, or `None` to wake the thread as it closes.
    queue: mpsc::Sender<Option<(Work<E>, Arc<AtomicBool>)>>,
    is_closing: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl<E: Send + 'static> Worker<E> {
    fn spawn(
        role: Role,
        mut engine: E,
        note_of: fn(&E) -> Option<&str>,
        inbox: mpsc::Sender<Message>,
    ) -> io::Result<Self> {
        let (queue, jobs) = mpsc::channel::<Option<(Work<E>, Arc<AtomicBool>)>>();
        let is_closing = Arc::<AtomicBool>::default();
        let closing = is_closing.clone();
        // Sending fails only when the table has closed, and then so is this about to.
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
            while let Ok(Some((work, is_cancelled))) = jobs.recv() {
                let mut stop = || {
                    [&is_cancelled, &closing]
                        .iter()
                        .any(|it| it.load(Ordering::Relaxed))
                };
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
            queue,
            is_closing,
            thread,
        })
    }

    fn run(&self, work: impl FnOnce(&mut E, Stop) -> Option<Message> + Send + 'static) -> Job {
        let is_cancelled = Arc::<AtomicBool>::default();
        self.queue
            .send(Some((Box::new(work), is_cancelled.clone())))
            .expect("an engine's thread runs for as long as the table's");
        Job { is_cancelled }
    }
}

impl<E> Drop for Worker<E> {
    fn drop(&mut self) {
        self.is_closing.store(true, Ordering::Relaxed);
        // A thread that has panicked has said so already.
        let _ = self.queue.send(None);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
