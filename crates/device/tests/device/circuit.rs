//! A chip with a clock and a timer interrupt, which notes all that happens to its pins.

use std::convert::Infallible;
use std::mem;

use adoube_device::{Chip, Mode, Pins, Pulser, TICK_US};
use adoube_wire::{Abilities, Level, Pin, Register, Scanner};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorType, InputPin, OutputPin};

use crate::carriage::Carriage;

const PIN_COUNT: usize = 70;
const US_PER_LED_BYTE: u64 = 10;

/// A change of level that the chip made.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub at_us: u64,
    pub pin: Pin,
    pub is_high: bool,
}

pub struct Circuit {
    pub now_us: u64,
    pub abilities: Abilities,
    pub modes: [Mode; PIN_COUNT],
    /// Levels that something outside forces on a pin.
    pub forced: [Option<Level>; PIN_COUNT],
    pub edges: Vec<Edge>,
    pub strips: Vec<(Pin, Vec<u8>)>,
    pub sent: Vec<u8>,
    /// Which sensors are closed, a bit each.
    pub closed: u64,
    pub carriage: Option<Carriage>,
    /// When the timer next fires, if it is running.
    pub timer_us: Option<u64>,
    scanner: Scanner,
    chain: u64,
    latched: [bool; PIN_COUNT],
    pulser: Pulser,
    is_in_interrupt: bool,
}

impl Circuit {
    pub fn new(abilities: Abilities, scanner: Scanner) -> Self {
        Self {
            now_us: 0,
            abilities,
            modes: [Mode::Floating; _],
            forced: [None; _],
            edges: Vec::new(),
            strips: Vec::new(),
            sent: Vec::new(),
            closed: 0,
            carriage: None,
            timer_us: None,
            scanner,
            chain: 0,
            latched: [false; _],
            pulser: Pulser::new(),
            is_in_interrupt: false,
        }
    }

    /// Lets time pass, with the timer firing.
    pub fn pass_us(&mut self, us: u64) {
        let end_us = self.now_us + us;
        while let Some(due_us) = self
            .timer_us
            .filter(|&it| it <= end_us && !self.is_in_interrupt)
        {
            let due_us = due_us.max(self.now_us);
            self.now_us = due_us;
            self.is_in_interrupt = true;
            let mut pulser = mem::take(&mut self.pulser);
            let wait_us = pulser.tick(self);
            self.pulser = pulser;
            self.is_in_interrupt = false;
            assert!(wait_us.is_none_or(|us| (TICK_US..2 * TICK_US).contains(&us)));
            self.timer_us = wait_us.map(|us| due_us + u64::from(us));
        }
        self.now_us = self.now_us.max(end_us);
    }

    /// Whether the chip drives or pulls a pin high.
    pub fn is_high(&self, pin: Pin) -> bool {
        match self.modes[usize::from(pin.0)] {
            Mode::Output => self.latched[usize::from(pin.0)],
            mode => mode == Mode::PullUp,
        }
    }

    /// The start and the width of each finished high pulse on a pin.
    pub fn pulses_us(&self, pin: Pin) -> Vec<(u64, u64)> {
        let edges: Vec<_> = self.edges.iter().filter(|edge| edge.pin == pin).collect();
        let pairs = edges.windows(2).filter(|pair| pair[0].is_high);
        pairs
            .map(|pair| (pair[0].at_us, pair[1].at_us - pair[0].at_us))
            .collect()
    }

    fn change(&mut self, pin: Pin, alter: impl FnOnce(&mut Self)) {
        assert!(self.abilities.pins.contains(pin), "{pin:?} is not for use");
        let was_high = self.is_high(pin);
        alter(self);
        let is_high = self.is_high(pin);
        if is_high == was_high {
            return;
        }
        let edge = Edge {
            at_us: self.now_us,
            pin,
            is_high,
        };
        self.edges.push(edge);
        if let Some(carriage) = &mut self.carriage {
            carriage.see(edge);
        }
        if let Scanner::ShiftRegisters {
            register,
            latch,
            clock,
            ..
        } = self.scanner
        {
            let loads_while_high = register == Register::Cd4021;
            if pin == latch && is_high != loads_while_high {
                self.chain = self.closed;
            } else if pin == clock && is_high && self.is_high(latch) != loads_while_high {
                self.chain >>= 1;
            }
        }
    }

    fn sensor_level(&self, pin: Pin) -> Option<Level> {
        match self.scanner {
            Scanner::ShiftRegisters { data, closed, .. } if pin == data => {
                Some(if self.chain & 1 == 1 { closed } else { !closed })
            }
            Scanner::Matrix {
                rows,
                columns,
                closed,
            } => {
                let column = columns.iter().position(|&column| column == pin)?;
                let is_selected = |row: Pin| {
                    self.modes[usize::from(row.0)] == Mode::Output
                        && self.is_high(row) == (closed == Level::High)
                };
                (0..8)
                    .any(|row| is_selected(rows[row]) && self.closed >> (8 * row + column) & 1 == 1)
                    .then_some(closed)
            }
            _ => None,
        }
    }

    fn reads_high(&self, pin: Pin) -> bool {
        self.forced[usize::from(pin.0)]
            .or_else(|| self.carriage.as_ref()?.end_level(pin))
            .or_else(|| self.sensor_level(pin))
            .map_or(self.is_high(pin), |level| level == Level::High)
    }
}

impl DelayNs for Circuit {
    fn delay_ns(&mut self, ns: u32) {
        self.pass_us(ns.div_ceil(1_000).into());
    }
}

impl Pins for Circuit {
    fn pin(&mut self, pin: Pin) -> impl InputPin<Error = Infallible> + OutputPin {
        Lent(self, pin)
    }
}

impl Chip for Circuit {
    fn abilities(&self) -> Abilities {
        self.abilities
    }

    fn set_mode(&mut self, pin: Pin, mode: Mode) {
        self.change(pin, |circuit| circuit.modes[usize::from(pin.0)] = mode);
    }

    fn write_strip(&mut self, pin: Pin, bytes: &[u8]) {
        assert_eq!(self.modes[usize::from(pin.0)], Mode::Output);
        self.strips.push((pin, bytes.to_vec()));
        if self.abilities.leds_block {
            self.now_us += US_PER_LED_BYTE * bytes.len() as u64;
        }
    }

    fn with_pulser<R>(&mut self, visit: impl FnOnce(&mut Pulser) -> R) -> R {
        visit(&mut self.pulser)
    }

    fn start_timer(&mut self) {
        self.timer_us
            .get_or_insert(self.now_us + u64::from(TICK_US));
    }

    fn send(&mut self, frame: &[u8]) {
        self.sent.extend(frame);
    }
}

struct Lent<'a>(&'a mut Circuit, Pin);

impl Lent<'_> {
    fn latch(&mut self, is_high: bool) -> Result<(), Infallible> {
        let Self(circuit, pin) = self;
        circuit.change(*pin, |it| it.latched[usize::from(pin.0)] = is_high);
        Ok(())
    }
}

impl ErrorType for Lent<'_> {
    type Error = Infallible;
}

impl InputPin for Lent<'_> {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.reads_high(self.1))
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(!self.0.reads_high(self.1))
    }
}

impl OutputPin for Lent<'_> {
    fn set_high(&mut self) -> Result<(), Infallible> {
        self.latch(true)
    }

    fn set_low(&mut self) -> Result<(), Infallible> {
        self.latch(false)
    }
}
