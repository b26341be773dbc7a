//! The electronics: a microcontroller, and models of the parts on its pins.

mod chip;
mod display;
mod gantry;
mod panel;
mod pins;
mod scanner;

use std::collections::VecDeque;

use adoube_device::{Mode, Pulser};
use adoube_wire::{Abilities, Beep, Config, Level, Pin, Point, Rgb, SENSOR_COUNT, Scanner};
use shakmaty::Piece;

use display::Screen;
pub use gantry::Carriage;
use gantry::Mechanism;
pub use panel::Control;
use panel::{Ear, Switches};
use pins::Header;
use scanner::Grid;

use crate::WiringFault;

/// The parts, as they are soldered. The firmware learns of them only through its pins.
#[derive(Debug)]
pub(crate) struct Circuit {
    wiring: Config,
    abilities: Abilities,
    now_us: u64,
    header: Header,
    /// What is soldered to each pin.
    parts: [Part; 256],
    pulser: Pulser,
    /// When the timer next interrupts, if it runs.
    timer_us: Option<u64>,
    /// Until when an LED frame holds interrupts off.
    blocked_us: u64,
    unread: VecDeque<u8>,
    grid: Grid,
    leds: Vec<Rgb>,
    dead_leds: Vec<usize>,
    switches: Switches,
    ear: Ear,
    screen: Option<Screen>,
    mechanism: Option<Mechanism>,
}

/// The parts that are told of their own pins only, since those change all the time.
#[derive(Clone, Copy, Debug)]
enum Part {
    Grid,
    Mechanism,
    Panel,
}

impl Part {
    fn on_each_pin(wiring: &Config) -> [Self; 256] {
        let mut parts = [Self::Panel; 256];
        let mut config = Config::new(Scanner::TagReader);
        config.gantry = wiring.gantry;
        for (config, part) in [
            (config, Self::Mechanism),
            (Config::new(wiring.scanner), Self::Grid),
        ] {
            for pin in config.pins() {
                parts[usize::from(pin.0)] = part;
            }
        }
        parts
    }
}

impl Circuit {
    pub(crate) fn new(wiring: Config, abilities: Abilities) -> Self {
        Self {
            abilities,
            now_us: 0,
            header: Header::new(),
            parts: Part::on_each_pin(&wiring),
            pulser: Pulser::new(),
            timer_us: None,
            blocked_us: 0,
            unread: VecDeque::new(),
            grid: Grid::new(wiring.scanner),
            leds: vec![Rgb::BLACK; wiring.led_count()],
            dead_leds: Vec::new(),
            switches: Switches::default(),
            ear: Ear::default(),
            screen: wiring.panel.display.map(Screen::new),
            mechanism: wiring.gantry.map(Mechanism::new),
            wiring,
        }
    }

    /// Resets the microcontroller. The parts keep their power, and so their state.
    pub(crate) fn reset(&mut self) {
        self.pulser = Pulser::new();
        self.timer_us = None;
        self.blocked_us = 0;
        for pin in self.abilities.pins.iter() {
            self.alter(pin, |header| {
                header.set_mode(pin, Mode::Floating);
                header.set_level(pin, Level::Low);
            });
        }
    }

    /// Breaks these things, and mends all others.
    pub(crate) fn set_faults(&mut self, faults: &[WiringFault]) {
        for pin in self.abilities.pins.iter() {
            let is_cut = faults.contains(&WiringFault::CutWire(pin));
            self.alter(pin, |header| header.set_cut(pin, is_cut));
        }
        self.grid.dead_register =
            (0..8).find(|&it| faults.contains(&WiringFault::DeadRegister(it)));
        self.dead_leds = (0..self.leds.len())
            .filter(|&it| faults.contains(&WiringFault::DeadLed(it)))
            .collect();
    }

    /// Runs the timer's interrupts up to a time. Those due while they are held off are lost.
    pub(crate) fn run_until(&mut self, until_ms: u64) {
        let until_us = until_ms * 1_000;
        self.settle();
        if let Some(due_us) = self.timer_us {
            // Lent out, since it needs the rest of the circuit as its pins.
            let mut pulser = std::mem::take(&mut self.pulser);
            let has_coils = self.mechanism.as_ref().is_some_and(Mechanism::has_coils);
            self.timer_us = Some(due_us.max(self.blocked_us).max(self.now_us));
            while let Some(tick_us) = self.timer_us
                && tick_us <= until_us
            {
                self.now_us = tick_us;
                self.timer_us = pulser.tick(self).map(|us| tick_us + u64::from(us));
                if has_coils {
                    self.settle();
                }
            }
            self.pulser = pulser;
        }
        self.skip_to(until_ms);
    }

    pub(crate) fn is_stepping(&self) -> bool {
        self.pulser.is_stepping()
    }

    /// Whether the timer is running, and has motors or a servo that it could be sending pulses.
    pub(crate) fn may_move_gantry(&self) -> bool {
        self.timer_us.is_some() && self.mechanism.is_some()
    }

    /// Lets time pass with no interrupts.
    pub(crate) fn skip_to(&mut self, now_ms: u64) {
        self.now_us = self.now_us.max(now_ms * 1_000);
    }

    /// When the LED frame ends, if one is making the chip deaf.
    pub(crate) fn blocked_until_ms(&self) -> Option<u64> {
        (self.now_us < self.blocked_us).then(|| self.blocked_us.div_ceil(1_000))
    }

    /// What the firmware has sent since the last call. Nothing leaves during a blocking frame.
    pub(crate) fn take_bytes(&mut self) -> Vec<u8> {
        match self.blocked_until_ms() {
            Some(_) => Vec::new(),
            None => self.unread.drain(..).collect(),
        }
    }

    /// Sets what each sensor feels, in the scanner's order.
    pub(crate) fn feel(&mut self, felt: [Option<Piece>; SENSOR_COUNT]) {
        self.grid.felt = felt;
    }

    pub(crate) fn set_control(&mut self, control: Control, is_closed: bool) {
        self.switches.set(control, is_closed);
    }

    pub(crate) fn push_carriage(&mut self, position: Point) {
        if let Some(mechanism) = &mut self.mechanism {
            mechanism.push_to(position);
        }
    }

    pub(crate) fn leds(&self) -> &[Rgb] {
        &self.leds
    }

    pub(crate) fn status_light(&self) -> Option<Rgb> {
        let light = self.wiring.panel.status?;
        let part = |pin| if self.header.is_high(pin) { u8::MAX } else { 0 };
        Some(Rgb::new(
            part(light.red),
            part(light.green),
            part(light.blue),
        ))
    }

    pub(crate) fn display(&self) -> Vec<String> {
        self.screen.iter().flat_map(Screen::rows).collect()
    }

    pub(crate) fn last_beep(&self) -> Option<Beep> {
        self.ear.last_beep()
    }

    pub(crate) fn carriage(&self) -> Option<Carriage> {
        self.mechanism.as_ref().map(Mechanism::carriage)
    }

    /// Does something to a pin, and has the parts follow if they can tell.
    fn alter(&mut self, pin: Pin, change: impl FnOnce(&mut Header)) {
        let before = self.header.driven(pin);
        change(&mut self.header);
        if self.header.driven(pin) == before {
            return;
        }
        match (self.parts[usize::from(pin.0)], &mut self.mechanism) {
            (Part::Grid, _) => self.grid.follow(&self.header, pin),
            (Part::Mechanism, Some(it)) => it.follow(self.now_us, &self.header, pin),
            _ => self.follow_panel(pin),
        }
    }

    fn follow_panel(&mut self, pin: Pin) {
        if self.wiring.panel.buzzer.is_some_and(|it| it.pin == pin) {
            self.ear.follow(self.now_us, self.header.is_high(pin));
        }
        if let Some(screen) = &mut self.screen {
            screen.follow(&self.header);
        }
    }

    fn settle(&mut self) {
        if let Some(mechanism) = &mut self.mechanism {
            mechanism.settle(&self.header);
        }
    }

    fn read(&self, pin: Pin) -> Level {
        let from_outside = match (self.parts[usize::from(pin.0)], &self.mechanism) {
            (Part::Grid, _) => self.grid.output(&self.header, pin),
            (Part::Mechanism, Some(mechanism)) => mechanism.output(pin),
            _ => (self.switches.output(&self.wiring.panel, pin))
                .or_else(|| self.screen.as_ref()?.output(pin)),
        };
        self.header.read(pin, from_outside)
    }
}

#[cfg(test)]
mod tests;
