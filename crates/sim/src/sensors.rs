//! What each square's sensor makes of the pieces, with its bounce and its faults.

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;
use shakmaty::{Board, Color, Piece, Square};

use crate::{Rig, Sensing, SensorFault};

/// How long a key stays down.
const PRESS_MS: u64 = 90;

/// The longest that a sensor chatters after a change.
const MAX_BOUNCE_MS: u64 = 25;

/// A flaky sensor drops out once in each period of this length, somewhere in its first half.
const FLAKY_PERIOD_MS: u64 = 6_000;
const DROPOUT_MS: RangeInclusive<u64> = 30..=300;

const NEVER_MS: u64 = u64::MAX;

/// The 64 sensors, from a1 to h8.
#[derive(Debug)]
pub(crate) struct Sensors {
    sensors: [Sensor; 64],
    are_keys: bool,
    bounce: bool,
    /// What was touching the board when they last felt.
    touching: Board,
    /// When one may next change with no piece moving.
    next_change_ms: Option<u64>,
}

#[derive(Debug)]
struct Sensor {
    seed: u64,
    fault: Option<SensorFault>,
    /// What a perfect sensor would feel.
    truth: Option<Piece>,
    /// What it would have felt before that, and goes back to while it chatters.
    previous: Option<Piece>,
    settled_ms: u64,
    /// What is holding its key down, and until when.
    press: Option<(Piece, u64)>,
}

impl Sensors {
    /// Sensors that have long been under these pieces.
    pub(crate) fn new(rig: &Rig, touching: &Board, seed: u64) -> Self {
        let are_keys = rig.sensing == Sensing::Keys;
        let mut seeds = Rng::with_seed(seed);
        let mut sensors = Self {
            sensors: Square::ALL.map(|square| Sensor {
                seed: seeds.u64(..),
                fault: None,
                truth: touching.piece_at(square).filter(|_| !are_keys),
                previous: None,
                settled_ms: 0,
                press: None,
            }),
            are_keys,
            bounce: false,
            touching: touching.clone(),
            next_change_ms: None,
        };
        sensors.set_flaws(rig);
        sensors
    }

    /// Takes on a rig's bounce and faults.
    pub(crate) fn set_flaws(&mut self, rig: &Rig) {
        self.bounce = rig.bounce;
        self.next_change_ms = Some(0);
        for sensor in &mut self.sensors {
            sensor.fault = None;
        }
        for &(square, fault) in &rig.faults {
            self.sensors[square.to_usize()].fault = Some(fault);
        }
    }

    /// Presses a square, which only a keypad notices.
    pub(crate) fn press(&mut self, now_ms: u64, square: Square, piece: Piece) {
        if self.are_keys {
            self.sensors[square.to_usize()].press = Some((piece, now_ms + PRESS_MS));
            self.next_change_ms = Some(now_ms);
        }
    }

    /// What each sensor feels now, with these pieces touching the board, unless nothing is new.
    pub(crate) fn feel(&mut self, now_ms: u64, touching: &Board) -> Option<[Option<Piece>; 64]> {
        if *touching == self.touching && self.next_change_ms.is_none_or(|ms| ms > now_ms) {
            return None;
        }
        self.touching.clone_from(touching);
        let felt = Square::ALL.map(|square| {
            let sensor = &mut self.sensors[square.to_usize()];
            sensor.press.take_if(|(_, until_ms)| *until_ms <= now_ms);
            let truth = if self.are_keys {
                sensor.press.map(|(piece, _)| piece)
            } else {
                touching.piece_at(square)
            };
            if truth != sensor.truth {
                sensor.previous = std::mem::replace(&mut sensor.truth, truth);
                if self.bounce {
                    sensor.settled_ms = now_ms + sensor.dice(now_ms).u64(..=MAX_BOUNCE_MS);
                }
            }
            sensor.output(now_ms)
        });
        let changes = self.sensors.iter().map(|it| it.next_change_ms(now_ms));
        self.next_change_ms = changes.min().filter(|&ms| ms < NEVER_MS);
        Some(felt)
    }

    /// When a sensor may next change with no piece moving, which may be past.
    pub(crate) fn next_change_ms(&self) -> Option<u64> {
        self.next_change_ms
    }
}

impl Sensor {
    fn next_change_ms(&self, now_ms: u64) -> u64 {
        if now_ms < self.settled_ms {
            return now_ms + 1;
        }
        let release_ms = self.press.map_or(NEVER_MS, |(_, until_ms)| until_ms);
        release_ms.min(self.next_dropout_edge_ms(now_ms).unwrap_or(NEVER_MS))
    }

    fn output(&self, now_ms: u64) -> Option<Piece> {
        match self.fault {
            Some(SensorFault::Dead) => None,
            Some(SensorFault::Stuck) => self.truth.or(self.previous).or(Some(Color::White.pawn())),
            Some(SensorFault::Flaky) if self.dropout_ms(now_ms).contains(&now_ms) => None,
            _ if now_ms < self.settled_ms && self.dice(now_ms).bool() => self.previous,
            _ => self.truth,
        }
    }

    fn next_dropout_edge_ms(&self, now_ms: u64) -> Option<u64> {
        if self.fault != Some(SensorFault::Flaky) || self.truth.is_none() {
            return None;
        }
        let Range { start, end } = self.dropout_ms(now_ms);
        let next_start = self.dropout_ms(now_ms + FLAKY_PERIOD_MS).start;
        [start, end, next_start].into_iter().find(|&ms| ms > now_ms)
    }

    /// The dropout in the same period as this time.
    fn dropout_ms(&self, at_ms: u64) -> Range<u64> {
        let period_ms = at_ms - at_ms % FLAKY_PERIOD_MS;
        let mut dice = self.dice(period_ms);
        let start_ms = period_ms + dice.u64(..FLAKY_PERIOD_MS / 2);
        start_ms..start_ms + dice.u64(DROPOUT_MS)
    }

    /// Chance depends on the time alone, so it is the same however often the board is woken.
    fn dice(&self, at_ms: u64) -> Rng {
        Rng::with_seed(self.seed ^ Rng::with_seed(at_ms).u64(..))
    }
}
