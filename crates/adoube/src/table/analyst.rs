//! The coach's engine, lent to other threads one search at a time. The board always comes first.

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
        loop {
            match self.search(study, count, stop)? {
                // It gave way to the board, and queues again.
                Err(Halt::Stopped) => {}
                answer => return answer,
            }
        }
    }
}

impl Borrowed {
    /// What the coach's thread answers. Fails if the borrower stops first, or the table has closed.
    fn search(
        &self,
        study: &Study,
        count: usize,
        stop: Stop,
    ) -> Result<Result<Vec<Line>, Halt>, Halt> {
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
                Ok(lines) => return Ok(lines),
                Err(RecvTimeoutError::Disconnected) if !stop() => return Ok(Err(Halt::Stopped)),
                Err(RecvTimeoutError::Timeout) if !stop() => {}
                Err(_) => return Err(Halt::Stopped),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use shakmaty::Chess;

    use super::*;
    use crate::table::thinker::Role;
    use crate::table::worker::Worker;

    #[test]
    fn a_search_that_had_to_give_way_is_made_again() {
        let (inbox, messages) = mpsc::channel();
        let adviser = crate::engines::adviser(None).unwrap();
        let worker = Worker::spawn(Role::Coach, adviser, Adviser::note, inbox.clone()).unwrap();
        let borrower = thread::spawn(move || {
            let study = Study {
                start: &Chess::new(),
                moves: &[],
                limits: Limits::depth(1),
            };
            Borrowed(inbox).lines(&study, 1, &mut || false)
        });
        for gives_way in [true, false] {
            let Ok(Message::Thought(Thought::Errand(task))) =
                messages.recv_timeout(Duration::from_secs(60))
            else {
                panic!("no search was asked for");
            };
            if gives_way {
                drop(task.job());
            }
            worker.queue(task);
        }
        assert_eq!(borrower.join().unwrap().unwrap().len(), 1);
    }
}
