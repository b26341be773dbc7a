//! The serial cables to a real board and its controller, and the options that choose them.

mod names;
mod option;
mod ports;

use std::io::{self, ErrorKind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use adoube_board::{Board, Controller};
use serialport::{ClearBuffer, SerialPort};

pub use names::LastingName;
pub use option::{BoardOption, named_board, read_board, read_board_text};
pub use ports::Port;

/// The longest that bytes wait to be sent. One thread reads and writes by turns, because on Windows
/// a read holds up every write to the same port.
const TURN: Duration = Duration::from_millis(3);

/// How long a port that is missing or refused is left before the next try.
const REOPEN: Duration = Duration::from_millis(500);

/// The most sends that wait their turn. Beyond this they are lost, and the link repeats them.
const MAX_WAITING_SENDS: usize = 64;

/// An Arduino restarts when its port opens, and stays in its bootloader until it has heard nothing
/// for about a second.
const BOOTLOADER_HUSH: Duration = Duration::from_secs(2);

/// A serial port that reopens itself whenever it is lost. Dropping it closes the port.
pub struct Cable {
    /// Taken on dropping, which tells the thread to end.
    sends: Option<SyncSender<Vec<u8>>>,
    trouble: Arc<Mutex<Option<String>>>,
    thread: Option<JoinHandle<()>>,
}

impl Cable {
    /// Opens the named port, or else the one that looks like the board's, and keeps it open.
    ///
    /// `on_bytes` is called on the cable's own thread, and must not block for long. The first try
    /// is made before this returns, so [`trouble`](Self::trouble) is true from the start.
    pub fn to_chip(
        board: &Board,
        port: Option<String>,
        on_bytes: impl Fn(Vec<u8>) + Send + 'static,
    ) -> Self {
        let taken = board.controller().and_then(|it| it.port.clone());
        Self::to(FarEnd::Chip { port, taken }, board.baud(), on_bytes)
    }

    /// The same for a G-code controller. Its port is never guessed, as it might be a printer's.
    pub fn to_controller(
        controller: &Controller,
        on_bytes: impl Fn(Vec<u8>) + Send + 'static,
    ) -> Self {
        let port = controller.port.clone();
        Self::to(FarEnd::Controller { port }, controller.baud, on_bytes)
    }

    fn to(far_end: FarEnd, baud: u32, on_bytes: impl Fn(Vec<u8>) + Send + 'static) -> Self {
        let (sends, waiting) = mpsc::sync_channel(MAX_WAITING_SENDS);
        let trouble = Arc::default();
        let carrier = Carrier {
            far_end,
            baud,
            waiting,
            trouble: Arc::clone(&trouble),
        };
        let first = carrier.connect();
        Self {
            sends: Some(sends),
            trouble,
            thread: Some(thread::spawn(move || carrier.run(first, &on_bytes))),
        }
    }

    /// Sends bytes without waiting. They are lost if the port is closed.
    pub fn send(&self, bytes: &[u8]) {
        if let Some(sends) = self.sends.as_ref().filter(|_| !bytes.is_empty()) {
            let _ = sends.try_send(bytes.to_vec());
        }
    }

    /// Why the port is not open and what to do about it, in whole sentences.
    pub fn trouble(&self) -> Option<String> {
        let trouble = self.trouble.lock();
        trouble.unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for Cable {
    fn drop(&mut self) {
        self.sends = None;
        // Waiting lets the last bytes out, and frees the port for whoever opens it next.
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// What a cable leads to.
enum FarEnd {
    Chip {
        port: Option<String>,
        /// The controller's port.
        taken: Option<String>,
    },
    Controller {
        port: Option<String>,
    },
}

impl FarEnd {
    fn find(&self) -> Result<Port, String> {
        match self {
            Self::Chip { port, taken } => Port::find(port.as_deref(), taken.as_deref()),
            Self::Controller { port: Some(port) } => Port::find(Some(port), None),
            Self::Controller { port: None } => Err(
                "The controller has no port. Run `adoube setup`, or name it with --controller-port."
                    .into(),
            ),
        }
    }
}

/// The cable's own thread.
struct Carrier {
    far_end: FarEnd,
    baud: u32,
    waiting: Receiver<Vec<u8>>,
    trouble: Arc<Mutex<Option<String>>>,
}

/// A port while it is open.
struct Connection {
    serial: Box<dyn SerialPort>,
    /// Until then nothing is sent, where there may be a bootloader.
    hushed_until: Option<Instant>,
}

impl Carrier {
    fn run(&self, mut connection: Option<Connection>, on_bytes: &dyn Fn(Vec<u8>)) {
        loop {
            if connection.is_some_and(|open| self.carry(open, on_bytes).is_ok()) || !self.rest() {
                return;
            }
            connection = self.connect();
        }
    }

    fn connect(&self) -> Option<Connection> {
        let opened = self.far_end.find().and_then(|port| {
            let mut serial = port.open(self.baud, TURN)?;
            // A pseudo-terminal has no such line, and so restarts nothing.
            let has_reset_line = serial.write_data_terminal_ready(true).is_ok();
            let restarts = has_reset_line && !port.is_pico();
            if restarts {
                // What it said before restarting is no sign of life.
                let _ = serial.clear(ClearBuffer::Input);
            }
            Ok(Connection {
                serial,
                hushed_until: restarts.then(|| Instant::now() + BOOTLOADER_HUSH),
            })
        });
        *self.trouble.lock().unwrap_or_else(PoisonError::into_inner) =
            opened.as_ref().err().cloned();
        opened.ok()
    }

    /// Carries bytes both ways until the cable is dropped or the port fails.
    fn carry(&self, mut open: Connection, on_bytes: &dyn Fn(Vec<u8>)) -> io::Result<()> {
        let mut buffer = [0; 1024];
        loop {
            let hushed = open.hushed_until.is_some_and(|end| Instant::now() < end);
            for _ in 0..MAX_WAITING_SENDS {
                match self.waiting.try_recv() {
                    Ok(_) if hushed => {}
                    Ok(bytes) => open.serial.write_all(&bytes).or_else(forgive_delay)?,
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => return Ok(()),
                }
            }
            match open.serial.read(&mut buffer) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => {
                    // A controller's greeting shows that its bootloader is done, and is answered.
                    if matches!(self.far_end, FarEnd::Controller { .. }) {
                        open.hushed_until = None;
                    }
                    on_bytes(buffer[..count].to_vec());
                }
                Err(error) => forgive_delay(error)?,
            }
        }
    }

    /// Waits for the next try, and drops what is sent meanwhile. False if the cable was dropped.
    fn rest(&self) -> bool {
        let until = Instant::now() + REOPEN;
        while let Some(left) = until.checked_duration_since(Instant::now()) {
            if self.waiting.recv_timeout(left) == Err(RecvTimeoutError::Disconnected) {
                return false;
            }
        }
        true
    }
}

fn forgive_delay(error: io::Error) -> io::Result<()> {
    match error.kind() {
        ErrorKind::TimedOut | ErrorKind::WouldBlock | ErrorKind::Interrupted => Ok(()),
        _ => Err(error),
    }
}
