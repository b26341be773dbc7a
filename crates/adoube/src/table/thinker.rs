//! The opponent's thread and the coach's. Each takes jobs in turn, and answers by message.

use std::io;
use std::sync::mpsc;

use adoube_coach::{Analyst, Coach, Halt};
use adoube_engine::{Level, Limits, Study, TimeLeft};
use adoube_game::{Advice, Game, Purpose, Record, Ticket};
use shakmaty::{ByColor, Chess};

use super::Message;
pub use super::worker::Job;
use super::worker::{Task, Worker};
use crate::engines::{Adviser, Choice, Engines, Opponent, Stop, Turn};

/// Good advice in about a tenth of a second on a PC.
const HINT_NODES: u64 = 120_000;

/// The table's way to its engines. Dropping it stops them, and waits until they have gone.
pub struct Thinker {
    opponent: Worker<Opponent>,
    coach: Worker<Adviser>,
    /// The one search that the game is waiting for.
    awaited: Option<Job>,
    /// The coach's work for another thread, which gives way so that no lifted piece waits for it.
    errand: Option<Job>,
    /// The name of the engine that is playing, unless ours is.
    guest: Option<String>,
    /// The latest note of each [`Role`].
    notes: [Option<String>; 2],
}

/// A message from or for the engines, which the table hands to [`Thinker::take`].
pub enum Thought {
    /// The opponent's move, and its name unless it is ours.
    Move(Ticket, Choice, Option<String>),
    /// The move to hint at.
    Hint(Ticket, Choice),
    /// What the coach makes of the position or move that the game asked about.
    Advice(Ticket, Advice),
    /// Who has this role, or what became of the engine that had it.
    Note(Role, String),
    /// Work for the coach, from another thread.
    Errand(Task<Adviser>),
}

#[derive(Clone, Copy)]
pub enum Role {
    Opponent,
    Coach,
}

impl Thinker {
    /// Starts the threads, which send their answers to `inbox`.
    pub fn spawn(engines: Engines, inbox: mpsc::Sender<Message>) -> io::Result<Self> {
        let Engines { opponent, adviser } = engines;
        Ok(Self {
            guest: opponent.guest(&Chess::new()),
            opponent: Worker::spawn(Role::Opponent, opponent, Opponent::note, inbox.clone())?,
            coach: Worker::spawn(Role::Coach, adviser, Adviser::note, inbox)?,
            awaited: None,
            errand: None,
            notes: Default::default(),
        })
    }

    /// Finds a move or advice in the last position of `record`, instead of the one last asked for.
    /// With `clocks`, the opponent keeps within its time.
    pub fn think(
        &mut self,
        ticket: Ticket,
        purpose: Purpose,
        record: &Record,
        clocks: Option<ByColor<TimeLeft>>,
    ) {
        let record = record.clone();
        self.awaited = Some(match purpose {
            Purpose::Play(level) => {
                let level = Level::new(level).unwrap_or(Level::STRONGEST);
                let turn = Turn {
                    record,
                    level,
                    clocks,
                };
                self.opponent.run(move |opponent, stop| {
                    let choice = opponent.choose(&turn, stop)?;
                    let guest = opponent.guest(&turn.record.start);
                    Some(Message::Thought(Thought::Move(ticket, choice, guest)))
                })
            }
            Purpose::Hint => self.coach(move |analyst, stop| {
                Some(Message::Thought(match hint(analyst, &record, stop) {
                    Some(choice) => Thought::Hint(ticket, choice),
                    None => Thought::Advice(ticket, Advice::Nothing),
                }))
            }),
            Purpose::Grade | Purpose::Judge | Purpose::Evaluate => {
                self.coach(move |analyst, stop| {
                    // Play may be waiting, so even a failure is answered.
                    let advice = advice(Coach::new(analyst, stop), purpose, &record);
                    let advice = advice.unwrap_or(Advice::Nothing);
                    Some(Message::Thought(Thought::Advice(ticket, advice)))
                })
            }
        });
    }

    /// Gives up what [`think`](Self::think) was last asked.
    pub fn stop(&mut self) {
        self.awaited = None;
    }

    /// Has `work` done on the coach's thread at once, and sends on its message.
    fn coach(
        &mut self,
        work: impl FnOnce(&mut dyn Analyst, Stop) -> Option<Message> + Send + 'static,
    ) -> Job {
        self.errand = None;
        self.coach.run(|adviser, stop| work(adviser, stop))
    }

    /// Gives an answer to the game, or keeps a note.
    pub fn take(&mut self, now_ms: u64, thought: Thought, game: &mut Game) {
        match thought {
            Thought::Move(ticket, it, guest) => {
                self.guest = guest;
                game.answer(now_ms, ticket, it.best, it.score);
            }
            Thought::Hint(ticket, it) => game.answer(now_ms, ticket, it.best, it.score),
            Thought::Errand(task) => {
                self.errand = Some(task.job());
                self.coach.queue(task);
            }
            Thought::Advice(ticket, advice) => game.advise(now_ms, ticket, advice),
            Thought::Note(role, note) => self.notes[role as usize] = Some(note),
        }
    }

    /// The name of the engine that is playing, unless ours is.
    pub fn guest(&self) -> Option<&str> {
        self.guest.as_deref()
    }

    /// What there is to say of the engines.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.notes.iter().flatten().cloned()
    }
}

fn advice(mut coach: Coach, purpose: Purpose, record: &Record) -> Result<Advice, Halt> {
    let Record { start, moves, .. } = record;
    Ok(match (purpose, moves.split_last()) {
        (Purpose::Grade, _) => Advice::Grades(coach.grade_moves(start, moves)?),
        (Purpose::Judge, Some((&played, before))) => {
            Advice::Verdict(coach.judge(start, before, played)?)
        }
        (Purpose::Evaluate, _) => coach
            .best(start, moves)?
            .map_or(Advice::Nothing, Advice::Line),
        _ => Advice::Nothing,
    })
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
