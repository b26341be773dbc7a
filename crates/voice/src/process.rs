//! Another program at work for us, which can be cut off and cannot keep us waiting for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// How long we go without looking up from waiting for it.
const GLANCE: Duration = Duration::from_millis(10);

/// The most that is kept of one line of its output.
const MAX_LINE_BYTES: u64 = 1024;

/// How many lines may wait to be read, before the program is made to wait too.
const BACKLOG_LINES: usize = 256;

/// Why there is no sound.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    /// It could not be started.
    #[error("{0} cannot be started: {1}")]
    Start(String, String),
    /// It gave up, for this reason.
    #[error("{0} failed: {1}")]
    Failed(String, String),
    /// It took far too long, and was stopped.
    #[error("{0} does not answer")]
    Hung(String),
    /// A file of sound could not be written or read.
    #[error("the sound cannot be stored: {0}")]
    File(String),
}

/// Why work ended early.
#[derive(Debug)]
pub enum Halt {
    Cut,
    Trouble(Trouble),
}

/// Tells whether the work in hand is no longer wanted.
pub type IsCut<'a> = &'a dyn Fn() -> bool;

/// A running program. Dropping it ends it, with whatever it started.
pub struct Process {
    name: String,
    child: Child,
    lines: Receiver<String>,
    last_line: Option<String>,
}

impl Process {
    /// Starts it with a way to send it lines, which never waits. Dropping that ends its input.
    pub fn converse(command: Command) -> Result<(Self, Sender<String>), Trouble> {
        let (stdin, mut to_it) = io::pipe().map_err(unstarted(&command))?;
        let (input, lines) = mpsc::channel::<String>();
        let feed = move || lines.iter().try_for_each(|it| writeln!(to_it, "{it}"));
        let feeder = thread::Builder::new().name("to voice".into()).spawn(feed);
        feeder.map_err(unstarted(&command))?;
        Ok((Self::start(command, stdin.into(), None)?, input))
    }

    /// Starts it with `text` as all of its input.
    pub fn given(command: Command, text: &str) -> Result<Self, Trouble> {
        let (process, input) = Self::converse(command)?;
        // A program that does not read is found out by how it ends.
        let _ = input.send(text.into());
        Ok(process)
    }

    /// Starts it. Without a `stdout`, its output is read as lines, along with its errors.
    pub fn start(
        mut command: Command,
        stdin: Stdio,
        stdout: Option<Stdio>,
    ) -> Result<Self, Trouble> {
        let fail = unstarted(&command);
        let (from_it, stderr) = io::pipe().map_err(&fail)?;
        let stdout = stdout.map_or_else(|| stderr.try_clone().map(Stdio::from), Ok);
        let (heard, lines) = mpsc::sync_channel(BACKLOG_LINES);
        let read = move || lines_of(from_it).try_for_each(|line| heard.send(line));
        let reader = thread::Builder::new().name("from voice".into()).spawn(read);
        reader.map_err(&fail)?;

        command.stdin(stdin).stderr(stderr);
        command.stdout(stdout.map_err(&fail)?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self {
            name: name_of(&command),
            child: command.spawn().map_err(&fail)?,
            lines,
            last_line: None,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Waits for it to end well, and gives its last line.
    pub fn finish(mut self, limit: Duration, is_cut: IsCut) -> Result<Option<String>, Halt> {
        let deadline = Instant::now() + limit;
        loop {
            match self.next(deadline, is_cut)? {
                Ok(_) => {}
                Err(status) if status.success() => return Ok(self.last_line.take()),
                Err(status) => return Err(self.failure(status).into()),
            }
        }
    }

    /// Waits for a line that `read` makes sense of.
    pub fn answer<T>(
        &mut self,
        limit: Duration,
        is_cut: IsCut,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Halt> {
        let deadline = Instant::now() + limit;
        loop {
            match self.next(deadline, is_cut)?.map(|line| read(&line)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(status) => return Err(self.failure(status).into()),
            }
        }
    }

    /// Its next line, or else how it ended.
    fn next(
        &mut self,
        deadline: Instant,
        is_cut: IsCut,
    ) -> Result<Result<String, ExitStatus>, Halt> {
        let mut status = None;
        while !is_cut() {
            if Instant::now() > deadline {
                return Err(Trouble::Hung(self.name.clone()).into());
            }
            match (self.lines.recv_timeout(GLANCE), status) {
                (Ok(line), _) => return Ok(Ok(self.last_line.insert(line).clone())),
                // It had ended before this last look at its output, so nothing was missed.
                (Err(_), Some(status)) => return Ok(Err(status)),
                (Err(RecvTimeoutError::Timeout), None) => {}
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(GLANCE / 10),
            }
            status = self.child.try_wait().ok().flatten();
        }
        Err(Halt::Cut)
    }

    fn failure(&mut self, status: ExitStatus) -> Trouble {
        let reason = self.last_line.take();
        Trouble::Failed(
            self.name.clone(),
            reason.unwrap_or_else(|| status.to_string()),
        )
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            // These fail only if it has just gone.
            #[cfg(unix)]
            let _ = nix::sys::signal::killpg(
                nix::unistd::Pid::from_raw(self.child.id().cast_signed()),
                nix::sys::signal::SIGKILL,
            );
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

impl From<Trouble> for Halt {
    fn from(trouble: Trouble) -> Self {
        Self::Trouble(trouble)
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Trouble(error.into())
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::File(error.to_string())
    }
}

/// Its lines that are not blank, made fit to show in a terminal.
fn lines_of(output: impl Read) -> impl Iterator<Item = String> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let mut some = output.by_ref().take(MAX_LINE_BYTES);
        let length = some.read_until(b'\n', &mut line).ok()?;
        let line = String::from_utf8_lossy(line.trim_ascii());
        (length > 0).then(|| line.replace(char::is_control, " "))
    })
    .filter(|line| !line.is_empty())
}

fn name_of(command: &Command) -> String {
    let name = Path::new(command.get_program()).file_name();
    name.unwrap_or_default().to_string_lossy().into()
}

fn unstarted(command: &Command) -> impl Fn(io::Error) -> Trouble + use<> {
    let name = name_of(command);
    move |error| Trouble::Start(name.clone(), error.to_string())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_hangs_is_ended_with_its_children() {
        let (mut from_it, stdout) = io::pipe().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", "sleep 600 & echo; wait"]);
        let process = Process::start(command, Stdio::null(), Some(stdout.into())).unwrap();
        from_it.read_exact(&mut [0]).unwrap();

        let ending = process.finish(Duration::from_millis(50), &|| false);
        assert!(matches!(ending, Err(Halt::Trouble(Trouble::Hung(name))) if name == "sh"));
        // The pipe stays open for as long as the child lives.
        assert_eq!(from_it.read(&mut [0]).unwrap(), 0);
    }
}
