//! The panel's switches and its buzzer.

use adoube_wire::{Beep, Level, Panel, Pin};

/// A buzzer's pin that has been low for this long has finished its beep.
const BEEP_GAP_US: u64 = 30_000;

/// A switch on the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// The latching ready switch.
    Ready,
    /// The hint button.
    Hint,
    /// The confirm button.
    Confirm,
    /// The stop button.
    Stop,
}

/// Which of them are closed.
#[derive(Debug, Default)]
pub(super) struct Switches([bool; 4]);

impl Switches {
    pub(super) fn set(&mut self, control: Control, is_closed: bool) {
        self.0[control as usize] = is_closed;
    }

    /// The level that one of them holds a pin at.
    pub(super) fn output(&self, panel: &Panel, pin: Pin) -> Option<Level> {
        if self.0 == [false; 4] {
            return None;
        }
        let mut switches = [panel.ready, panel.hint, panel.confirm, panel.stop]
            .into_iter()
            .zip(self.0);
        switches.find_map(|(switch, is_closed)| {
            Some(switch.filter(|it| is_closed && it.pin == pin)?.closed)
        })
    }
}

/// Listens to a buzzer's pin.
#[derive(Debug, Default)]
pub(super) struct Ear {
    is_high: bool,
    began_us: u64,
    rose_us: u64,
    changed_us: u64,
    rise_count: u64,
}

impl Ear {
    pub(super) fn follow(&mut self, now_us: u64, is_high: bool) {
        if is_high == self.is_high {
            return;
        }
        if is_high {
            if self.rise_count == 0 || now_us - self.changed_us > BEEP_GAP_US {
                (self.began_us, self.rise_count) = (now_us, 0);
            }
            self.rose_us = now_us;
            self.rise_count += 1;
        }
        (self.is_high, self.changed_us) = (is_high, now_us);
    }

    pub(super) fn last_beep(&self) -> Option<Beep> {
        let cycle_count = self.rise_count.checked_sub(1)?;
        let hz = cycle_count * 1_000_000 / (self.rose_us - self.began_us).max(1);
        let ms = (self.changed_us - self.began_us) / 1_000;
        let [hz, ms] = [hz, ms].map(|number| number.try_into().unwrap_or(u16::MAX));
        Some(Beep { hz, ms })
    }
}
