//! The virtual board on the bench: the person types what a hand does, and reads what an eye sees.
//!
//! Its time stands still while the person thinks, so the same lines always give the same story.

mod gantry;

use std::collections::VecDeque;

use adoube_board::{Board, Controller, Sensing};
use adoube_protocols::gcode::mock::{self, Mock};
use adoube_sim::{Control, Gesture, PieceId, VirtualBoard};
use adoube_wire::{Beep, Point, Rgb};
use anyhow::Result;
use shakmaty::Square;

use super::{Awaited, Machine, Person, grid};

/// What the person can type.
pub const HAND_HELP: &str = "\
This board is virtual, so you type what your hand does:
  e4     puts the piece on e4, or presses it; a line can name several
  all    visits every square
  auto   keeps putting the piece, or the magnet, where it is asked for
  ready, hint, confirm, stop, x, y   works that button or end switch";

/// Long enough for a piece to land and be noticed, and for the lights to follow.
const SETTLE_MS: u64 = 1_000;

/// How long a finger stays on a switch.
const PRESS_MS: u64 = 300;

/// A virtual board, empty at first, and one piece to move about on it.
pub struct Practice {
    truth: Board,
    board: VirtualBoard,
    controller: Option<Mock>,
    now_ms: u64,
    /// When the person has next caught up. `None` until they are waited for.
    settled_ms: Option<u64>,
    acts: VecDeque<Act>,
    /// What a finger is on, and until when.
    held: Option<(Act, u64)>,
    /// While the hand moves by itself: the square that it last went to, if any.
    auto: Option<Option<Square>>,
    /// What the person was last shown.
    sights: [String; 5],
    beep: Option<Beep>,
    grips: bool,
    /// Whether the person was last asked to steer the magnet.
    is_steering: bool,
    /// Whether the automatic hand has moved the magnet since it last named a corner.
    has_steered: bool,
}

#[derive(Clone, Copy)]
enum Act {
    Put(Square),
    Press(Control),
    /// Pushes the carriage against the end switch of x (0) or y (1), and back.
    Bump(usize),
}

impl Practice {
    /// A board that is really wired as described.
    pub fn new(truth: Board) -> Self {
        let mut practice = Self {
            board: VirtualBoard::wired(0, &shakmaty::Board::empty(), truth.clone(), 0),
            controller: truth.controller().map(mock::controller),
            truth,
            now_ms: 0,
            settled_ms: None,
            acts: VecDeque::new(),
            held: None,
            auto: None,
            sights: Default::default(),
            beep: None,
            grips: false,
            is_steering: false,
            has_steered: false,
        };
        practice.sights = practice.look();
        practice
    }

    /// The board itself, to break things on.
    pub fn board_mut(&mut self) -> &mut VirtualBoard {
        &mut self.board
    }

    /// Its mock controller, to make things happen to.
    #[cfg(test)]
    pub fn controller_mut(&mut self) -> &mut Mock {
        self.controller.as_mut().unwrap()
    }

    /// The automatic hand's next act. It gives up where it has just been, for that did not help.
    fn follow(&mut self, awaited: Awaited) -> Option<Act> {
        let last = self.auto.take()?;
        let is_lit = |square: &Square| self.board.leds()[square.to_usize()] != Rgb::BLACK;
        let square = match awaited {
            Awaited::Piece(square) => square,
            Awaited::PieceOnLight => Square::ALL.into_iter().find(is_lit)?,
            Awaited::Answer | Awaited::Steering | Awaited::Hand => return None,
        };
        (last != Some(square)).then(|| {
            self.auto = Some(Some(square));
            Act::Put(square)
        })
    }

    fn perform(&mut self, act: Act, is_beginning: bool) {
        match (act, self.truth.gantry()) {
            (Act::Put(square), _) => {
                // Lifting it in the ordinary way would press the key that it stands on.
                if self.truth.sensing() == Sensing::Keys {
                    self.board.arrange(self.now_ms, &shakmaty::Board::empty());
                }
                let gesture = Gesture::Put(PieceId(0), Some(square));
                let taken = self.board.hand(self.now_ms, gesture);
                return taken.expect("the tray has a piece, and the hand has had its time");
            }
            (Act::Press(control), _) => self.board.set_control(self.now_ms, control, is_beginning),
            (Act::Bump(axis), Some(gantry)) => {
                let mut place = [gantry.travel().x / 2, gantry.travel().y / 2];
                if is_beginning {
                    place[axis] = 0;
                }
                let [x, y] = place;
                self.board.push_carriage(self.now_ms, Point::new(x, y));
            }
            (Act::Bump(_), None) => {}
        }
        self.held = is_beginning.then_some((act, self.now_ms + PRESS_MS));
    }

    /// The lights, the status light, the display, the magnet and the piece.
    fn look(&self) -> [String; 5] {
        let leds = self.board.leds();
        let lights = match leds == [Rgb::BLACK; 64] {
            true => "  [The squares are dark.]".into(),
            false => grid(|square| colour(leds[square.to_usize()]).0),
        };
        let status = self.board.status_light().map(|it| colour(it).1);
        let status = status.map(|name| format!("  [The status light is {name}.]"));
        let display = format!("  [The display shows {:?}.]", self.board.display());
        let magnet = match self.is_steering {
            true => self.see_corner(),
            false => self.see_carriage(),
        };
        [
            Some(lights),
            status,
            Some(display),
            magnet,
            self.see_piece(),
        ]
        .map(Option::unwrap_or_default)
    }

    /// Tells of things that are over before anyone is asked about them.
    fn narrate(&mut self, person: &mut dyn Person) {
        let grips = self.board.magnet().is_some_and(|it| it.grips);
        if std::mem::replace(&mut self.grips, grips) != grips && !self.is_steering {
            let deed = if grips { "grips" } else { "lets go" };
            person.tell(&format!("  [The magnet {deed}.]"));
        }
        let beep = self.board.last_beep();
        if std::mem::replace(&mut self.beep, beep).is_none() && beep.is_some() {
            person.tell("  [The buzzer sounds.]");
        }
    }
}

impl Machine for Practice {
    fn now_ms(&self) -> u64 {
        self.now_ms
    }

    fn send(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.board.receive(self.now_ms, bytes);
        }
    }

    fn receive(&mut self, until_ms: u64, person: &mut dyn Person) -> Vec<u8> {
        let answer = self.board.take_bytes();
        if !answer.is_empty() {
            return answer;
        }
        self.now_ms = until_ms.max(self.now_ms + 1);
        self.board.advance(self.now_ms);
        if let Some((act, _)) = self.held.filter(|&(_, end_ms)| end_ms <= self.now_ms) {
            self.perform(act, false);
        }
        self.narrate(person);
        self.board.take_bytes()
    }

    fn listen(&mut self, awaited: Awaited, person: &mut dyn Person) -> Result<Option<String>> {
        if self.now_ms < *self.settled_ms.get_or_insert(self.now_ms + SETTLE_MS) {
            return Ok(None);
        }
        self.settled_ms = None;
        self.is_steering = awaited == Awaited::Steering;
        if awaited == Awaited::Answer {
            self.acts.clear();
        }
        if self.is_steering
            && let Some(line) = self.steer()
        {
            person.tell(&format!("  [You type {line}]"));
            return Ok(Some(line));
        }
        if let Some(act) = self.acts.pop_front().or_else(|| self.follow(awaited)) {
            self.perform(act, true);
            return Ok(None);
        }
        for (sight, last) in self.look().into_iter().zip(&mut self.sights) {
            if sight != *last && !sight.is_empty() {
                person.tell(&sight);
                *last = sight;
            }
        }
        let line = person.typed(true)?.unwrap_or_default();
        let words = line.trim().to_lowercase();
        match read_acts(&words) {
            _ if awaited == Awaited::Answer => return Ok(Some(line)),
            _ if words == "auto" => self.auto = Some(None),
            Some(acts) if !self.is_steering => self.acts = acts,
            _ => return Ok(Some(line)),
        }
        Ok(None)
    }

    fn trouble(&self) -> Option<String> {
        None
    }

    /// Its controller was bolted on when it was built.
    fn plug_controller(&mut self, _: Option<&Controller>) {}

    fn talk_to_controller(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.run_controller(bytes)
    }

    fn controller_trouble(&self) -> Option<String> {
        None
    }

    fn take_interrupt(&mut self) -> bool {
        false
    }
}

/// What a line asks of the hand, if it is meant for the hand.
fn read_acts(line: &str) -> Option<VecDeque<Act>> {
    let read = |word| match word {
        "ready" => Some(Act::Press(Control::Ready)),
        "hint" => Some(Act::Press(Control::Hint)),
        "confirm" => Some(Act::Press(Control::Confirm)),
        "stop" => Some(Act::Press(Control::Stop)),
        "x" => Some(Act::Bump(0)),
        "y" => Some(Act::Bump(1)),
        _ => word.parse().ok().map(Act::Put),
    };
    match line {
        "" => None,
        "all" => Some(Square::ALL.map(Act::Put).into()),
        _ => line.split_whitespace().map(read).collect(),
    }
}

/// A colour's letter and name.
fn colour(Rgb { red, green, blue }: Rgb) -> (char, &'static str) {
    match (red > 0, green > 0, blue > 0) {
        (false, false, false) => ('.', "dark"),
        (true, false, false) => ('R', "red"),
        (false, true, false) => ('G', "green"),
        (false, false, true) => ('B', "blue"),
        _ => ('W', "white"),
    }
}
