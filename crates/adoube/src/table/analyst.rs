//! The coach's engine, lent to other threads one search at a time, so that hints still get a turn.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use adoube_coach::{Analyst, Halt};
use adoube_engine::{Limits, Line, Study};

use super::thinker::{Job, Thought};
use super::{Message, Table};
use crate::engines::{Adviser, Stop};

/// How often the borrower's stop function is polled.
const GLANCE: Duration = Duration::from_millis(20);

struct Borrowed(mpsc::Sender<Message>);

impl Table {
    /// Whichever engine coaches. Its searches block, and are stopped when the table closes.
    pub fn analyst(&self) -> impl Analyst + Send + use<> {
        Borrowed(self.inbox.clone())
    }
}

impl Analyst for Borrowed {
    fn lines(&mut self, study: &Study, count: usize, stop: Stop) -> Result<Vec<Line>, Halt> {
        let Limits {
            nodes,
            depth,
            mate_in,
            only,
        } = study.limits;
        let (start, moves, only) = (study.start.clone(), study.moves.to_vec(), only.to_vec());
        let (answer, answered) = mpsc::channel();
        let (_job, task) = Job::of(move |adviser: &mut Adviser, stop| {
            let limits = Limits {
                nodes,
                depth,
                mate_in,
                only: &only,
            };
            let study = Study {
                start: &start,
                moves: &moves,
                limits,
            };
            // The borrower may have stopped waiting.
            let _ = answer.send(adviser.lines(&study, count, stop));
            None
        });
        let sent = self.0.send(Message::Thought(Thought::Errand(task)));
        sent.map_err(|_| Halt::Stopped)?;
        loop {
            match answered.recv_timeout(GLANCE) {
                Ok(lines) => return lines,
                Err(RecvTimeoutError::Timeout) if !stop() => {}
                Err(_) => return Err(Halt::Stopped),
            }
        }
    }
}
