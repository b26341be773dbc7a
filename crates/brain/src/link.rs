//! The host's end of the wire: it connects, turns reports into readings, and keeps the LEDs right.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use adoube_board::{Board, Sensing};
use adoube_sense::Reading;
use adoube_wire::{
    Command, Decoder, FrameError, HEARTBEAT_MS, Message, Outcome, Paint, Refusal, Report, Request,
    Response, Rgb, Sensors, Switches, Tags, VERSION,
};
use shakmaty::{Bitboard, Piece};

/// How long a request waits for its answer before it is sent again.
const RESEND_MS: u64 = 100;

/// How often a command is sent before the board counts as deaf. A hello is sent for ever.
const MAX_SENDS: u32 = 30;

/// How long a board may send no report before it counts as lost.
const SILENCE_MS: u64 = 8 * HEARTBEAT_MS as u64;

/// How long to leave a chip that cannot do the job before asking again.
const REFUSED_MS: u64 = 1_000;

/// A key that closes again within this time of opening is bouncing.
const KEY_BOUNCE_MS: u32 = 30;

/// A chip's clock may lose one part in this many. A ceramic resonator loses about half as much.
const DRIFT_PARTS: u64 = 100;

/// The most events that wait to be polled. Beyond this, the oldest are dropped.
const MAX_EVENTS: usize = 4_096;

/// The most bytes that wait to be taken. Beyond this, requests are lost as on a bad cable.
const MAX_UNSENT_BYTES: usize = 4_096;

/// Something that a [`Link`] has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// The chip has taken its pin map. Unless it has a keypad, a reading follows.
    Connected,
    /// The chip has fallen silent, stopped answering or restarted. The link keeps trying.
    Lost,
    /// A sensor changed, or a key went down. Only keys are debounced.
    Sensed {
        /// When the chip saw it, by the host's clock. Never in the future, and never decreasing.
        at_ms: u64,
        /// What it saw, by square.
        reading: Reading,
    },
}

/// Why a chip that answers is of no use. Trying again does not cure it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkFault {
    /// The firmware speaks this other version of the protocol.
    #[error("the firmware speaks protocol version {0}, and this program speaks {VERSION}")]
    Version(u8),
    /// The chip cannot be wired as the board's description says.
    #[error(transparent)]
    Refused(Refusal),
}

/// The conversation with one board's chip, over any carrier that keeps bytes in order.
///
/// After each call that takes the time, send on what [`take_bytes`](Self::take_bytes) gives, and
/// empty [`poll_event`](Self::poll_event). Pass on the bytes that have arrived before calling
/// [`handle_timeout`](Self::handle_timeout), or a host that was held up blames the board.
#[derive(Debug)]
pub struct Link {
    board: Board,
    decoder: Decoder<Response>,
    /// The number of the latest request.
    sequence: u8,
    pending: Option<Pending>,
    connection: Option<Connection>,
    fault: Option<LinkFault>,
    /// What each LED along the strip should show.
    wanted: Vec<Rgb>,
    sensed_ms: u64,
    unsent: Vec<u8>,
    events: VecDeque<LinkEvent>,
}

/// The one command that awaits its answer.
#[derive(Debug)]
struct Pending {
    command: Command,
    sends: u32,
    due_ms: u64,
}

/// What is known of a configured chip, and forgotten when it is lost.
#[derive(Debug)]
struct Connection {
    heard_ms: u64,
    /// The latest report, and when it was sent by the host's clock.
    latest: Option<(Report, u64)>,
    /// When each key last opened, by the chip's clock.
    opened_ms: [Option<u32>; 64],
    /// What each LED shows once `paints` are done.
    painted: Vec<Rgb>,
    paints: VecDeque<Paint>,
}

impl Link {
    /// A link that starts connecting at its first deadline, which is due at once.
    pub fn new(board: Board) -> Self {
        Self {
            decoder: Decoder::default(),
            sequence: 0,
            pending: Some(Pending {
                command: Command::Hello,
                sends: 0,
                due_ms: 0,
            }),
            connection: None,
            fault: None,
            wanted: board.strip_colours(&[Rgb::BLACK; 64]),
            sensed_ms: 0,
            unsent: Vec::new(),
            events: VecDeque::new(),
            board,
        }
    }

    /// The machine at the other end.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What keeps a chip that answers from connecting, if anything does.
    pub fn fault(&self) -> Option<LinkFault> {
        self.fault
    }

    /// Takes bytes from the chip.
    pub fn receive(&mut self, now_ms: u64, bytes: &[u8]) {
        for &byte in bytes {
            match self.decoder.push(byte) {
                Some(Ok(Response::Answer { sequence, outcome })) if sequence == self.sequence => {
                    self.handle_answer(now_ms, outcome);
                }
                Some(Ok(Response::Report(report))) => self.handle_report(now_ms, report),
                Some(Err(FrameError::Version(version))) => {
                    self.fault = Some(LinkFault::Version(version));
                }
                _ => {}
            }
        }
    }

    /// Sends again what has had no answer, and notices silence. Calling it early does no harm.
    pub fn handle_timeout(&mut self, now_ms: u64) {
        if self.silent_ms().is_some_and(|ms| ms <= now_ms) {
            self.start_over(now_ms);
        }
        if let Some(pending) = self.pending.as_ref().filter(|it| it.due_ms <= now_ms)
            && pending.command != Command::Hello
            && pending.sends >= MAX_SENDS
        {
            self.start_over(now_ms);
        }
        self.send_if_due(now_ms);
    }

    /// When [`handle_timeout`](Self::handle_timeout) next has work to do.
    pub fn deadline_ms(&self) -> Option<u64> {
        let resend_ms = self.pending.as_ref().map(|pending| pending.due_ms);
        resend_ms.into_iter().chain(self.silent_ms()).min()
    }

    /// The bytes for the chip since the last call.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        core::mem::take(&mut self.unsent)
    }

    /// The oldest event not yet polled.
    pub fn poll_event(&mut self) -> Option<LinkEvent> {
        self.events.pop_front()
    }

    /// Lights the squares, a1 to h8, now and after any reconnection. Only changes are sent.
    pub fn show(&mut self, now_ms: u64, colours: &[Rgb; 64]) {
        self.wanted = self.board.strip_colours(colours);
        self.paint(now_ms);
    }

    fn handle_answer(&mut self, now_ms: u64, outcome: Outcome) {
        let Some(pending) = &self.pending else { return };
        match (&pending.command, outcome) {
            (Command::Hello, Outcome::Described(abilities)) => {
                let config = self.board.config();
                match config.check(&abilities) {
                    Ok(()) => self.request(now_ms, Command::Configure(config)),
                    Err(refusal) => self.back_off(now_ms, refusal),
                }
            }
            (Command::Configure(_), Outcome::Done) => {
                self.pending = None;
                self.fault = None;
                self.connection = Some(Connection::new(now_ms, &self.board));
                self.tell(LinkEvent::Connected);
                self.paint(now_ms);
            }
            (Command::Paint(_), Outcome::Done) => {
                self.pending = None;
                self.paint(now_ms);
            }
            // An answer to an earlier host, whose number happens to match.
            (Command::Hello, _) | (_, Outcome::Described(_)) => {}
            (_, Outcome::Refused(Refusal::NotReady)) => {
                self.start_over(now_ms);
                self.send_if_due(now_ms);
            }
            (_, Outcome::Refused(refusal)) => self.back_off(now_ms, refusal),
        }
    }

    fn handle_report(&mut self, now_ms: u64, report: Report) {
        let Some(connection) = &mut self.connection else {
            return;
        };
        let (changed_ms, readings) = connection.read(now_ms, report, &self.board);
        for reading in readings {
            self.sensed_ms = self.sensed_ms.max(changed_ms);
            let at_ms = self.sensed_ms;
            self.tell(LinkEvent::Sensed { at_ms, reading });
        }
    }

    /// Sends the next part of the picture. One picture is finished before the next is begun, so
    /// that lights which change faster than the cable can follow still show.
    fn paint(&mut self, now_ms: u64) {
        let (None, Some(connection)) = (&self.pending, &mut self.connection) else {
            return;
        };
        if connection.paints.is_empty() {
            connection.paints = Paint::between(&connection.painted, &self.wanted).collect();
            connection.painted.clone_from(&self.wanted);
        }
        if let Some(paint) = connection.paints.pop_front() {
            self.request(now_ms, Command::Paint(paint));
        }
    }

    fn back_off(&mut self, now_ms: u64, refusal: Refusal) {
        self.fault = Some(LinkFault::Refused(refusal));
        self.start_over(now_ms + REFUSED_MS);
    }

    fn start_over(&mut self, hello_ms: u64) {
        if self.connection.take().is_some() {
            self.tell(LinkEvent::Lost);
        }
        self.schedule(hello_ms, Command::Hello);
    }

    fn request(&mut self, now_ms: u64, command: Command) {
        self.schedule(now_ms, command);
        self.send_if_due(now_ms);
    }

    fn schedule(&mut self, due_ms: u64, command: Command) {
        self.sequence = self.sequence.wrapping_add(1);
        self.pending = Some(Pending {
            command,
            sends: 0,
            due_ms,
        });
    }

    fn send_if_due(&mut self, now_ms: u64) {
        let Some(pending) = self.pending.as_mut().filter(|it| it.due_ms <= now_ms) else {
            return;
        };
        pending.sends = pending.sends.saturating_add(1);
        pending.due_ms = now_ms + RESEND_MS;
        let request = Request {
            sequence: self.sequence,
            command: pending.command.clone(),
        };
        let frame = request.to_frame();
        if self.unsent.len() + frame.len() <= MAX_UNSENT_BYTES {
            self.unsent.extend(frame);
        }
    }

    fn silent_ms(&self) -> Option<u64> {
        Some(self.connection.as_ref()?.heard_ms + SILENCE_MS)
    }

    fn tell(&mut self, event: LinkEvent) {
        if self.events.len() == MAX_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }
}

impl Connection {
    fn new(now_ms: u64, board: &Board) -> Self {
        Self {
            heard_ms: now_ms,
            latest: None,
            opened_ms: [None; 64],
            painted: board.strip_colours(&[Rgb::BLACK; 64]),
            paints: VecDeque::new(),
        }
    }

    /// What is new in a report, and when it happened by the host's clock.
    fn read(&mut self, now_ms: u64, report: Report, board: &Board) -> (u64, Vec<Reading>) {
        // A report can be held up but cannot come early, so the quickest one sets the clock.
        let sent_ms = self.latest.map_or(now_ms, |(latest, latest_ms)| {
            let elapsed_ms = u64::from(report.sent_ms.wrapping_sub(latest.sent_ms));
            now_ms.min(latest_ms + elapsed_ms + elapsed_ms / DRIFT_PARTS)
        });
        let before = self.latest.map(|(latest, _)| latest.sensors);
        self.latest = Some((report, sent_ms));
        self.heard_ms = now_ms;

        let readings = match (board.sensing(), before, report.sensors) {
            _ if before == Some(report.sensors) => Vec::new(),
            (Sensing::Occupancy, _, Sensors::Switches(switches)) => {
                [Reading::Occupancy(closed(switches, board))].into()
            }
            (Sensing::Identity, _, Sensors::Tags(tags)) => {
                [Reading::Pieces(placement(tags, board))].into()
            }
            // A key that is down in the first report is stuck, or was pressed for another host.
            (Sensing::Keys, Some(Sensors::Switches(before)), Sensors::Switches(after)) => {
                let chip_ms = report.sent_ms.wrapping_sub(report.age_ms);
                self.presses(chip_ms, closed(before, board), closed(after, board))
            }
            _ => Vec::new(),
        };
        (sent_ms.saturating_sub(report.age_ms.into()), readings)
    }

    /// A press counts from its first contact, so debouncing adds no delay.
    fn presses(&mut self, chip_ms: u32, before: Bitboard, after: Bitboard) -> Vec<Reading> {
        for square in before & !after {
            self.opened_ms[square.to_usize()] = Some(chip_ms);
        }
        let pressed = (after & !before).into_iter().filter(|square| {
            self.opened_ms[square.to_usize()]
                .is_none_or(|opened_ms| chip_ms.wrapping_sub(opened_ms) >= KEY_BOUNCE_MS)
        });
        pressed.map(Reading::Press).collect()
    }
}

fn closed(switches: Switches, board: &Board) -> Bitboard {
    let sensors = board.sensor_squares().into_iter().zip(switches.iter());
    sensors
        .filter_map(|(square, is_closed)| is_closed.then_some(square))
        .collect()
}

fn placement(tags: Tags, board: &Board) -> shakmaty::Board {
    let mut placement = shakmaty::Board::empty();
    for (square, tag) in board.sensor_squares().into_iter().zip(tags.iter()) {
        if let Some(piece) = tag.and_then(|tag| Piece::from_char(tag.letter())) {
            placement.set_piece_at(square, piece);
        }
    }
    placement
}
