//! Another program at the end of two pipes, which can neither hold us up nor outlive us.

use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use adoube_protocols::uci;

use crate::uci::lines::{TooLong, lines};

/// How many lines may wait to be read, before the program is made to wait too.
const BACKLOG_LINES: usize = 256;

/// How long it is given to end by itself.
const PARTING: Duration = Duration::from_millis(500);

/// How long we go without looking up from waiting for it.
const GLANCE: Duration = Duration::from_millis(5);

/// The most that is quoted of anything that it says.
const MAX_QUOTE_CHARS: usize = 120;

/// What became of an engine. Each reads on from its name.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("has quit{0}")]
    Quit(String),
    #[error("does not answer")]
    Silent,
    #[error("writes without end")]
    Flood,
    #[error("played '{0}', which is not a legal move")]
    Illegal(String),
    #[error("gave no move")]
    NoMove,
}

/// A running engine. Dropping it ends it.
pub struct Process {
    child: Child,
    warden: Option<Child>,
    commands: Sender<String>,
    lines: Receiver<Result<String, TooLong>>,
    /// Gives the last line of its standard error.
    last_words: Option<JoinHandle<Option<String>>>,
}

impl Process {
    pub fn spawn(program: &Path) -> io::Result<Self> {
        let (stdin, mut to_it) = io::pipe()?;
        let (from_it, stdout) = io::pipe()?;
        let (complaints, stderr) = io::pipe()?;
        let (commands, to_send) = mpsc::channel::<String>();
        let (heard, heard_lines) = mpsc::sync_channel(BACKLOG_LINES);
        let named = |name: &str| thread::Builder::new().name(name.into());
        named("to engine").spawn(move || {
            to_send
                .iter()
                .try_for_each(|it| to_it.write_all(it.as_bytes()))
        })?;
        named("from engine")
            .spawn(move || lines(BufReader::new(from_it)).try_for_each(|it| heard.send(it).ok()))?;
        let last_words = named("engine's errors").spawn(move || {
            let said = lines(BufReader::new(complaints)).flatten();
            said.filter(|line| !line.is_empty()).last()
        })?;

        let mut command = Command::new(program);
        command.env_remove(crate::online::TOKEN_VARIABLE);
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let warden = post_warden(&mut command)?;
        Ok(Self {
            child: command.spawn()?,
            warden,
            commands,
            lines: heard_lines,
            last_words: Some(last_words),
        })
    }

    /// Never waits. A program that has stopped reading is found out by its silence.
    pub fn send(&self, command: &uci::Command) {
        let _ = self.commands.send(format!("{command}\n"));
    }

    /// Its next line, if that comes within a moment.
    pub fn listen(&mut self) -> Result<Option<String>, Failure> {
        match self.lines.recv_timeout(GLANCE) {
            Ok(Ok(line)) => Ok(Some(line)),
            Ok(Err(TooLong)) => Err(Failure::Flood),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Failure::Quit(self.how_it_ended())),
        }
    }

    fn how_it_ended(&mut self) -> String {
        self.linger(|it| it.has_ended() && it.last_words.iter().all(JoinHandle::is_finished));
        let status = self.child.try_wait().ok().flatten();
        let status = status.filter(|it| !it.success());
        let words = self.last_words.take_if(|it| it.is_finished());
        let words = words.and_then(|it| it.join().ok().flatten());
        let status = status.map(|status| format!(" ({status})"));
        let words = words.map(|words| format!(", saying '{}'", quote(&words)));
        status.into_iter().chain(words).collect()
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn linger(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let since = Instant::now();
        while !is_done(self) && since.elapsed() < PARTING {
            thread::sleep(GLANCE);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(&uci::Command::Quit);
        self.linger(Self::has_ended);
        // These fail only if it has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
        // Waiting closes the warden's pipe.
        let _ = self.warden.as_mut().map(Child::wait);
    }
}

/// An engine's words, made fit to show in a terminal.
pub fn quote(text: &str) -> String {
    let printable = text.chars().filter(|c| !c.is_control());
    printable.take(MAX_QUOTE_CHARS).collect()
}

/// Puts `engine` in a new process group, led by a shell that kills the group when its pipe from us
/// closes. So whatever the engine starts goes with it, even if we are killed without warning.
#[cfg(unix)]
fn post_warden(engine: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let warden = Command::new("/bin/sh")
        .args(["-c", "read -r _; kill -s KILL 0"])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    engine.process_group(warden.id().cast_signed());
    Ok(Some(warden))
}

/// Elsewhere an engine that we could not end is left to notice that its input has closed.
#[cfg(not(unix))]
fn post_warden(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}
