//! An HD44780 and its backpack, which replay a chip's edges and insist on their timing.

use adoube_wire::Pin;

use crate::circuit::Edge;

pub struct Hd44780 {
    memory: [u8; 128],
    address: usize,
    is_four_bit: bool,
    first_half: Option<u8>,
    has_two_lines: bool,
    is_on: bool,
    wakes: u8,
    busy_until_us: u64,
    /// RS, E and the data, and when RS and E last changed.
    lines: (bool, bool, u8),
    rs_changed_us: u64,
    enable_changed_us: u64,
}

impl Hd44780 {
    pub fn just_powered() -> Self {
        Self {
            memory: [b'#'; _],
            address: 0,
            is_four_bit: false,
            first_half: None,
            has_two_lines: false,
            is_on: false,
            wakes: 0,
            busy_until_us: 40_000,
            lines: (false, false, 0),
            rs_changed_us: 0,
            enable_changed_us: 0,
        }
    }

    /// As a chip leaves it that restarts between the two halves of a byte.
    pub fn interrupted() -> Self {
        Self {
            is_four_bit: true,
            first_half: Some(0),
            ..Self::just_powered()
        }
    }

    pub fn rows(&self, columns: usize, rows: usize) -> Vec<String> {
        assert!(self.is_on && self.is_four_bit && self.has_two_lines);
        let text =
            |&start: &usize| String::from_utf8_lossy(&self.memory[start..][..columns]).into();
        [0, 0x40, columns, 0x40 + columns][..rows]
            .iter()
            .map(text)
            .collect()
    }

    pub fn replay_direct(&mut self, edges: &[Edge], rs: Pin, enable: Pin, data: [Pin; 4]) {
        for edge in edges {
            let mut lines = self.lines;
            if edge.pin == rs {
                lines.0 = edge.is_high;
            } else if edge.pin == enable {
                lines.1 = edge.is_high;
            } else if let Some(bit) = data.iter().position(|&pin| pin == edge.pin) {
                lines.2 = lines.2 & !(1 << bit) | u8::from(edge.is_high) << bit;
            }
            self.set_lines(edge.at_us, lines);
        }
    }

    /// Decodes I2C at up to 100 kHz, for a PCF8574 at this address.
    pub fn replay_backpack(&mut self, edges: &[Edge], sda: Pin, scl: Pin, address: u8) {
        let (mut data, mut clock, mut clock_changed_us) = (false, false, 0);
        // The bits since the start condition.
        let mut transfer: Option<Vec<bool>> = None;
        for edge in edges.iter().filter(|edge| [sda, scl].contains(&edge.pin)) {
            let is_settled = edge.at_us >= clock_changed_us + 5;
            if edge.pin == sda {
                data = edge.is_high;
                if clock {
                    assert!(is_settled);
                    assert!(
                        transfer.is_none_or(|bits| bits.len() % 9 == 1),
                        "a broken byte"
                    );
                    transfer = (!data).then(Vec::new);
                }
                continue;
            }
            (clock, clock_changed_us) = (edge.is_high, edge.at_us);
            let Some(bits) = &mut transfer else { continue };
            assert!(is_settled);
            bits.extend(clock.then_some(data));
            if clock && bits.len() % 9 == 0 {
                assert!(data, "the line is left free for the acknowledgement");
                let eight = &bits[bits.len() - 9..][..8];
                let byte = eight.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
                if bits.len() == 9 {
                    assert_eq!(byte, address << 1);
                } else {
                    assert_eq!(byte & 0b1010, 0b1000, "writing, with the backlight on");
                    self.set_lines(edge.at_us, (byte & 1 != 0, byte & 4 != 0, byte >> 4));
                }
            }
        }
    }

    fn set_lines(&mut self, at_us: u64, lines: (bool, bool, u8)) {
        let ((rs, enable, data), (old_rs, old_enable, old_data)) = (lines, self.lines);
        self.lines = lines;
        if rs != old_rs {
            assert!(!enable && !old_enable, "RS changed during a transfer");
            self.rs_changed_us = at_us;
        }
        if enable != old_enable {
            assert!(at_us > self.rs_changed_us && at_us > self.enable_changed_us);
            assert!(at_us >= self.busy_until_us, "written to while busy");
            self.enable_changed_us = at_us;
            if !enable {
                assert_eq!(data, old_data, "the data changed as E fell");
                self.take_half(at_us, rs, data);
            }
        }
    }

    fn take_half(&mut self, at_us: u64, is_character: bool, half: u8) {
        let byte = match self.first_half.take() {
            Some(first) => first << 4 | half,
            None if self.is_four_bit => return self.first_half = Some(half),
            None => half << 4,
        };
        // The times are for the slowest clock that the data sheet allows.
        let mut busy_us = 53;
        match byte {
            _ if is_character => {
                self.memory[self.address] = byte;
                self.address += 1;
            }
            0x80.. => self.address = usize::from(byte & 0x7f),
            0x20..0x40 => {
                (self.is_four_bit, self.has_two_lines) = (byte & 0x10 == 0, byte & 0x08 != 0);
                self.wakes += 1;
                busy_us = if self.wakes == 1 { 4_100 } else { 100 };
            }
            0x08 | 0x0c => self.is_on = byte == 0x0c,
            0x06 => {}
            0x02 | 0x03 => (self.address, busy_us) = (0, 2_200),
            0x01 => (self.memory, self.address, busy_us) = ([b' '; _], 0, 2_200),
            _ => panic!("unexpected instruction {byte:#x}"),
        }
        self.busy_until_us = at_us + busy_us;
    }
}
