//! An HD44780 display, on its own pins or behind a PCF8574.

use adoube_wire::{Display, DisplayBus, Level, Pin};

use super::pins::Header;

#[derive(Debug)]
pub(super) struct Screen {
    wiring: Display,
    backpack: Pcf8574,
    controller: Hd44780,
}

impl Screen {
    pub(super) fn new(wiring: Display) -> Self {
        Self {
            wiring,
            backpack: Pcf8574::default(),
            controller: Hd44780::new(),
        }
    }

    /// Follows a change of any pin.
    pub(super) fn follow(&mut self, header: &Header) {
        match self.wiring.bus {
            DisplayBus::Direct { rs, enable, data } => {
                let bits = data.iter().rev().map(|&pin| u8::from(header.is_high(pin)));
                let nibble = bits.fold(0, |nibble, bit| nibble << 1 | bit);
                self.controller
                    .follow(header.is_high(rs), header.is_high(enable), nibble);
            }
            DisplayBus::Backpack { sda, scl, address } => {
                // The backpack pulls both lines up.
                let [sda, scl] = [sda, scl].map(|pin| header.driven(pin) != Some(Level::Low));
                if let Some(port) = self.backpack.follow(address, sda, scl) {
                    // With R/W high, the display is being read.
                    let enable = port & 0b110 == 0b100;
                    self.controller.follow(port & 1 == 1, enable, port >> 4);
                }
            }
        }
    }

    /// The level that it holds a pin at.
    pub(super) fn output(&self, pin: Pin) -> Option<Level> {
        match self.wiring.bus {
            DisplayBus::Backpack { sda, .. } if pin == sda && self.backpack.is_acknowledging => {
                Some(Level::Low)
            }
            DisplayBus::Backpack { sda, scl, .. } if pin == sda || pin == scl => Some(Level::High),
            _ => None,
        }
    }

    /// What can be read on it, without the spaces that end each row.
    pub(super) fn rows(&self) -> Vec<String> {
        let columns = usize::from(self.wiring.columns);
        // A third and a fourth row carry on where the first and second end.
        let starts = [0, 0x40, columns, 0x40 + columns].into_iter();
        let row = |start: usize| {
            let codes = &self.controller.memory[start..start + columns];
            let shown = codes.iter().filter(|_| self.controller.is_on);
            let row: String = shown.copied().map(char::from).collect();
            row.trim_end().to_owned()
        };
        starts.take(self.wiring.rows.into()).map(row).collect()
    }
}

/// The controller, with only D4 to D7 wired. It knows the instructions that write plain text.
#[derive(Debug)]
struct Hd44780 {
    memory: [u8; 0x80],
    cursor: u8,
    is_on: bool,
    takes_nibbles: bool,
    high_nibble: Option<u8>,
    was_enabled: bool,
}

impl Hd44780 {
    fn new() -> Self {
        Self {
            memory: [b' '; 0x80],
            cursor: 0,
            is_on: false,
            takes_nibbles: false,
            high_nibble: None,
            was_enabled: false,
        }
    }

    fn follow(&mut self, is_text: bool, is_enabled: bool, nibble: u8) {
        let was_enabled = std::mem::replace(&mut self.was_enabled, is_enabled);
        if is_enabled || !was_enabled {
            return;
        }
        match self.high_nibble.take() {
            Some(high) => self.take(is_text, high << 4 | nibble),
            None if self.takes_nibbles => self.high_nibble = Some(nibble),
            None => self.take(is_text, nibble << 4),
        }
    }

    fn take(&mut self, is_text: bool, byte: u8) {
        match byte {
            _ if is_text => {
                self.memory[usize::from(self.cursor)] = byte;
                self.cursor = match self.cursor {
                    0x27 => 0x40,
                    0x67.. => 0,
                    cursor => cursor + 1,
                };
            }
            0x01 => (self.memory, self.cursor) = ([b' '; 0x80], 0),
            0x02..=0x03 => self.cursor = 0,
            0x08..=0x0f => self.is_on = byte & 0x04 != 0,
            0x20..=0x3f => self.takes_nibbles = byte & 0x10 == 0,
            0x80.. => self.cursor = byte & 0x7f,
            _ => {}
        }
    }
}

/// An I2C port expander, which is only written to.
#[derive(Debug, Default)]
struct Pcf8574 {
    sda_was_low: bool,
    scl_was_low: bool,
    transfer: Option<Transfer>,
    is_acknowledging: bool,
}

#[derive(Debug, Default)]
struct Transfer {
    is_addressed: bool,
    byte: u8,
    bit_count: u8,
}

impl Pcf8574 {
    /// Gives each byte that reaches its port.
    fn follow(&mut self, address: u8, sda: bool, scl: bool) -> Option<u8> {
        let sda_changed = std::mem::replace(&mut self.sda_was_low, !sda) == sda;
        let scl_changed = std::mem::replace(&mut self.scl_was_low, !scl) == scl;
        if scl && sda_changed && !scl_changed {
            // Falling is a start, and rising a stop.
            self.transfer = (!sda).then(Transfer::default);
            self.is_acknowledging = false;
        }
        let transfer = self.transfer.as_mut().filter(|_| scl_changed)?;
        match (scl, transfer.bit_count) {
            (true, _) => {
                transfer.byte = transfer.byte << 1 | u8::from(sda);
                transfer.bit_count += 1;
            }
            (false, 8) if transfer.is_addressed => {
                self.is_acknowledging = true;
                return Some(transfer.byte);
            }
            (false, 8) if transfer.byte == address << 1 => {
                transfer.is_addressed = true;
                self.is_acknowledging = true;
            }
            (false, 8) => self.transfer = None,
            (false, 9) => (transfer.bit_count, self.is_acknowledging) = (0, false),
            (false, _) => {}
        }
        None
    }
}
