//! Commands from standard input, which is read on a thread of its own so that a search can listen.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{io, thread};

use adoube_protocols::uci::{Command, Reply};

use super::lines::{MAX_LINE_BYTES, lines};
use super::{remark, say};

/// How many commands may wait for a search to end. Any more are left unread until then.
const MAX_WAITING: usize = 256;

/// The most that is quoted of a line that means nothing.
const MAX_QUOTE_CHARS: usize = 60;

pub struct Input {
    arriving: Receiver<Command>,
    /// What came during a search, and is obeyed after it.
    waiting: VecDeque<Command>,
}

/// What a search has to know of.
pub enum Interruption {
    Stop,
    PonderHit,
    /// No `stop` can come: the input has ended, or too much of it is waiting.
    Deaf,
}

impl Input {
    pub fn spawn() -> io::Result<Self> {
        let (sender, arriving) = mpsc::sync_channel(MAX_WAITING);
        thread::Builder::new().name("input".into()).spawn(move || {
            let mut commands = lines(io::stdin().lock()).filter_map(|line| understand(line.ok()));
            commands.try_for_each(|command| sender.send(command).ok())
        })?;
        let waiting = VecDeque::new();
        Ok(Self { arriving, waiting })
    }

    /// Waits for the next command. `None` is the end of the input.
    pub fn next(&mut self) -> Option<Command> {
        (self.waiting.pop_front()).or_else(|| self.arriving.recv().ok())
    }

    /// Deals with what has come during a search, without waiting.
    pub fn poll(&mut self) -> Option<Interruption> {
        // A script may have sent this search and its end while an earlier one ran.
        let ends = |it: &Command| matches!(it, Command::Stop | Command::Quit);
        if self.waiting.iter().any(ends) {
            return Some(Interruption::Stop);
        }
        while self.waiting.len() < MAX_WAITING {
            match self.arriving.try_recv() {
                Ok(command) => {
                    if let Some(interruption) = self.sort(command) {
                        return Some(interruption);
                    }
                }
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => break,
            }
        }
        Some(Interruption::Deaf)
    }

    /// As [`poll`](Self::poll), for a search that has nothing left to do but wait.
    pub fn wait(&mut self) -> Interruption {
        loop {
            let heard = self.poll().or_else(|| match self.arriving.recv() {
                Ok(command) => self.sort(command),
                Err(_) => Some(Interruption::Deaf),
            });
            if let Some(interruption) = heard {
                return interruption;
            }
        }
    }

    fn sort(&mut self, command: Command) -> Option<Interruption> {
        match command {
            Command::IsReady => say(Reply::ReadyOk),
            Command::PonderHit => return Some(Interruption::PonderHit),
            Command::Stop | Command::Quit => {
                self.waiting.push_back(command);
                return Some(Interruption::Stop);
            }
            _ => self.waiting.push_back(command),
        }
        None
    }
}

/// Says so if a line holds no command. `None` is one that was too long.
fn understand(line: Option<String>) -> Option<Command> {
    let Some(line) = line else {
        remark(format_args!(
            "a line of over {MAX_LINE_BYTES} bytes is ignored"
        ));
        return None;
    };
    let command = Command::parse(&line);
    if command.is_none() && !line.is_empty() {
        remark(format_args!(
            "there is no command in '{line:.MAX_QUOTE_CHARS$}'"
        ));
    }
    command
}
