//! Both ends, in a time that jumps from one deadline to the next.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use adoube_brain::{Brain, GantryStatus, Link, LinkEvent};
use adoube_sense::Reading;
use adoube_sim::{Carriage, Gesture, PieceId, Place, Rig, VirtualBoard};
use adoube_wire::{MotionState, Point, Rgb};
use fastrand::Rng;
use shakmaty::{Board, Square};

const START_MS: u64 = 1_003;

/// A byte's time at 115200 baud.
const BYTE_US: u64 = 87;

/// A bare link, or a brain with a game.
pub trait Host {
    fn link(&mut self) -> &mut Link;
    /// Takes the chip's bytes and the time, and gives its own bytes.
    fn turn(&mut self, now_ms: u64, bytes: &[u8]) -> Vec<u8>;
    fn next_ms(&self) -> Option<u64>;
}

impl Host for Link {
    fn link(&mut self) -> &mut Link {
        self
    }

    fn turn(&mut self, now_ms: u64, bytes: &[u8]) -> Vec<u8> {
        self.receive(now_ms, bytes);
        self.handle_timeout(now_ms);
        self.take_bytes()
    }

    fn next_ms(&self) -> Option<u64> {
        self.deadline_ms()
    }
}

impl Host for Brain {
    fn link(&mut self) -> &mut Link {
        self.link_mut()
    }

    fn turn(&mut self, now_ms: u64, bytes: &[u8]) -> Vec<u8> {
        self.advance(now_ms, bytes);
        while self.game.poll_effect().is_some() {}
        self.show(now_ms)
    }

    fn next_ms(&self) -> Option<u64> {
        self.deadline_ms()
    }
}

pub struct Pair<H = Link> {
    pub host: H,
    pub board: VirtualBoard,
    pub now_ms: u64,
    pub rng: Rng,
    /// How many bytes in a hundred are lost or changed on the way to the chip, and back.
    pub spoilt_percent: [u8; 2],
    /// With this, bytes take as long as on a serial line and this much more. Without, no time.
    pub latency_ms: Option<u64>,
    pub wakings: usize,
    /// The bytes on their way to the chip and back, each with when it arrives, in the chip's µs.
    in_flight: [VecDeque<(u64, u8)>; 2],
    emulator: Option<Emulator>,
}

/// Holds the chip's time back.
struct Emulator {
    /// What a millisecond on the chip costs the host. It is drawn again for every hundred.
    costs_ms: RangeInclusive<u64>,
    cost_ms: u64,
    chip_ms: u64,
    next_ms: u64,
}

impl Pair {
    /// Connects, and leaves the first events unread.
    pub fn new(rig: Rig, seed: u64) -> Self {
        let board = VirtualBoard::new(START_MS, &Board::new(), rig, seed);
        let mut pair = Self::join(Link::new(board.description()), board, seed);
        pair.wait(0);
        pair
    }

    pub fn connected(rig: Rig, seed: u64) -> Self {
        let mut pair = Self::new(rig, seed);
        assert_eq!(pair.events()[0], LinkEvent::Connected);
        pair
    }

    /// Connects to a board that is built as described, and leaves the first events unread.
    pub fn wired(description: adoube_board::Board) -> Self {
        let mut pair = Self::serial(Link::new(description), 1);
        pair.wait(300);
        assert!(pair.host.is_connected());
        pair
    }

    pub fn events(&mut self) -> Vec<LinkEvent> {
        std::iter::from_fn(|| self.host.poll_event()).collect()
    }

    /// The readings since the last call, during which the link must have stayed up.
    pub fn sensed(&mut self) -> Vec<(u64, Reading)> {
        let sensed = self.events().into_iter().map(|event| match event {
            LinkEvent::Sensed { at_ms, reading } => (at_ms, reading),
            other => panic!("{other:?} at {} ms", self.now_ms),
        });
        let sensed: Vec<_> = sensed.collect();
        assert!(sensed.is_sorted_by_key(|(at_ms, _)| *at_ms));
        assert!(sensed.iter().all(|(at_ms, _)| *at_ms <= self.now_ms));
        sensed
    }

    pub fn readings(&mut self) -> Vec<Reading> {
        self.sensed()
            .into_iter()
            .map(|(_, reading)| reading)
            .collect()
    }

    pub fn show_anything(&mut self) -> [Rgb; 64] {
        let colours = [(); 64].map(|()| Rgb::new(self.rng.u8(..), self.rng.u8(..), 7));
        self.host.show(self.now_ms, &colours);
        colours
    }
}

impl<H: Host> Pair<H> {
    /// Lays a serial line from a host to the board that it expects. Nothing has crossed it yet.
    pub fn serial(mut host: H, seed: u64) -> Self {
        let description = host.link().board().clone();
        let board = VirtualBoard::wired(START_MS, &Board::new(), description, seed);
        Self {
            latency_ms: Some(2),
            ..Self::join(host, board, seed)
        }
    }

    fn join(host: H, board: VirtualBoard, seed: u64) -> Self {
        Self {
            host,
            board,
            now_ms: START_MS,
            rng: Rng::with_seed(seed),
            spoilt_percent: [0, 0],
            latency_ms: None,
            wakings: 0,
            in_flight: Default::default(),
            emulator: None,
        }
    }

    /// From now on, the chip runs so many times slower than the host.
    pub fn emulate(&mut self, costs_ms: RangeInclusive<u64>) {
        self.emulator = Some(Emulator {
            cost_ms: *costs_ms.end(),
            costs_ms,
            chip_ms: self.chip_ms(),
            next_ms: self.now_ms + 1,
        });
    }

    /// The time at the board.
    pub fn chip_ms(&self) -> u64 {
        self.emulator.as_ref().map_or(self.now_ms, |it| it.chip_ms)
    }

    pub fn wait(&mut self, wait_ms: u64) {
        let until_ms = self.now_ms + wait_ms;
        loop {
            self.carry();
            if self.now_ms == until_ms {
                return;
            }
            let next_ms = [self.board_deadline_ms(), self.host.next_ms()]
                .into_iter()
                .flatten()
                .fold(until_ms, u64::min);
            assert!(
                next_ms > self.now_ms,
                "a deadline in the past would spin the host"
            );
            self.now_ms = next_ms;
            self.wakings += 1;
            if let Some(emulator) = self.emulator.as_mut().filter(|it| it.next_ms == next_ms) {
                emulator.chip_ms += 1;
                if emulator.chip_ms % 100 == 0 {
                    emulator.cost_ms = self.rng.u64(emulator.costs_ms.clone());
                }
                emulator.next_ms += emulator.cost_ms;
            }
        }
    }

    /// Gives how long it took by the chip's clock, to the next 10 ms of the host's.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) -> u64 {
        let start_ms = self.chip_ms();
        while !is_so(self) {
            assert!(self.chip_ms() - start_ms < 120_000, "it never came about");
            self.wait(10);
        }
        self.chip_ms() - start_ms
    }

    pub fn on(&self, square: Square) -> PieceId {
        let mut pieces = self.board.pieces();
        pieces
            .find(|view| view.place == Place::Board(square))
            .unwrap()
            .id
    }

    pub fn carry_piece(&mut self, from: Square, to: Square) {
        let gesture = Gesture::Put(self.on(from), Some(to));
        self.board.hand(self.chip_ms(), gesture).unwrap();
    }

    fn board_deadline_ms(&self) -> Option<u64> {
        if let Some(emulator) = &self.emulator {
            return Some(emulator.next_ms);
        }
        let arrivals = self.in_flight.iter().filter_map(|line| line.front());
        arrivals
            .map(|(us, _)| us.div_ceil(1_000))
            .chain(self.board.deadline_ms())
            .min()
    }

    /// Carries bytes both ways until no more arrive in this millisecond.
    fn carry(&mut self) {
        let mut is_first = true;
        loop {
            let down = self.arrived(0);
            self.board.receive(self.chip_ms(), &down);
            let bytes = self.board.take_bytes();
            self.send(1, bytes);
            let up = self.arrived(1);
            if up.is_empty() && !std::mem::take(&mut is_first) {
                return;
            }
            let bytes = self.host.turn(self.now_ms, &up);
            self.send(0, bytes);
        }
    }

    fn send(&mut self, way: usize, bytes: Vec<u8>) {
        let chip_ms = self.chip_ms();
        for mut byte in bytes {
            if self.rng.u8(..100) < self.spoilt_percent[way] {
                byte ^= self.rng.u8(1..);
                if self.rng.bool() {
                    continue;
                }
            }
            let line = &mut self.in_flight[way];
            let due_us = self.latency_ms.map_or(0, |latency_ms| {
                let free_us = line.back().map_or(0, |&(us, _)| us);
                free_us.max((chip_ms + latency_ms) * 1_000) + BYTE_US
            });
            line.push_back((due_us, byte));
        }
    }

    fn arrived(&mut self, way: usize) -> Vec<u8> {
        let chip_us = self.chip_ms() * 1_000;
        let line = &mut self.in_flight[way];
        let count = line.partition_point(|&(us, _)| us <= chip_us);
        line.drain(..count).map(|(_, byte)| byte).collect()
    }
}

/// The gantry, from both ends.
impl<H: Host> Pair<H> {
    pub fn carriage(&self) -> Carriage {
        self.board.carriage().unwrap()
    }

    /// Where the carriage really is, from the origin that homing finds.
    pub fn true_position(&mut self) -> Point {
        let back_off = i32::from(
            self.host
                .link()
                .board()
                .gantry()
                .unwrap()
                .home()
                .back_off_steps,
        );
        let Point { x, y } = self.carriage().position;
        Point::new(x - back_off, y - back_off)
    }

    /// Waits for the gantry to have nothing left to do.
    #[track_caller]
    pub fn finish(&mut self) -> GantryStatus {
        self.wait_until(|pair| pair.host.link().motion().is_some_and(|it| it.is_done));
        self.host.link().motion().unwrap()
    }

    #[track_caller]
    pub fn home(&mut self) {
        self.finish();
        self.host.link().home(self.now_ms).unwrap();
        assert_eq!(self.finish().state, MotionState::Idle);
    }

    /// Asks for a piece to be fetched from the first place and dragged through the others, all in
    /// millimetres. Gives the steps that this takes each motor, from a gantry at rest.
    pub fn drag(&mut self, places: &[[f32; 2]]) -> [u64; 2] {
        let (now_ms, link) = (self.now_ms, self.host.link());
        let gantry = *link.board().gantry().unwrap();
        let mut from = gantry
            .kinematics
            .motor_steps(link.motion().unwrap().position);
        let mut steps = [0, 0];
        for (index, &[x_mm, y_mm]) in places.iter().enumerate() {
            link.line_to(now_ms, x_mm, y_mm, index > 0).unwrap();
            if index == 0 {
                link.magnet(now_ms, true).unwrap();
            }
            let to = gantry
                .kinematics
                .motor_steps(gantry.point(x_mm, y_mm).unwrap());
            steps = [0, 1].map(|motor| steps[motor] + u64::from(from[motor].abs_diff(to[motor])));
            from = to;
        }
        link.magnet(now_ms, false).unwrap();
        steps
    }

    /// The steps that each motor has turned since the carriage was so.
    pub fn steps_since(&self, before: Carriage) -> [u64; 2] {
        [0, 1].map(|motor| self.carriage().steps_turned[motor] - before.steps_turned[motor])
    }

    /// Starts a long drag, and waits until the piece is on its way.
    pub fn get_into_a_drag(&mut self) {
        self.drag(&[[20.0, 20.0], [390.0, 300.0], [20.0, 300.0]]);
        self.wait_until(|pair| pair.carriage().grips);
        let gripped = self.carriage();
        self.wait_until(|pair| pair.steps_since(gripped)[0] > 50);
    }
}
