//! WS2812 pulses on any pin, by counting cycles.
//!
//! A bit takes 20 cycles of 62.5 ns, at the end of a byte too. A 0 is high for 375 ns and a 1 for
//! 812 ns, where the WS2812B wants 400 and 800, each within 150.

use core::arch::asm;

use adoube_wire::Pin;

use crate::clock;
use crate::pins::{Line, PIN_COUNT};
use crate::register::{Register, without_interrupts};

/// How long a pin rests between frames, so that the LEDs latch.
const LATCH_US: u16 = 300;

/// Sends frames, and keeps those on one pin apart.
pub struct Strips {
    /// The clock's count when each pin's last frame ended. Its wrapping can only add a wait.
    ended: [u16; PIN_COUNT],
}

impl Strips {
    pub const fn new() -> Self {
        Self {
            ended: [0; PIN_COUNT],
        }
    }

    /// Sends bytes, top bit first, and leaves the pin low. Interrupts are off for 10 µs a byte.
    pub fn send(&mut self, pin: Pin, bytes: &[u8]) {
        let ended = &mut self.ended[usize::from(pin.0)];
        while clock::count().wrapping_sub(*ended) <= LATCH_US / clock::COUNT_US {}
        let line = Line::of(pin);
        pulse_out(line.output(), line.mask, bytes);
        *ended = clock::count();
    }
}

fn pulse_out(port: Register, mask: u8, bytes: &[u8]) {
    if bytes.is_empty() {
        return;
    }
    without_interrupts(|| {
        let low = port.read() & !mask;
        // SAFETY: the loop reads exactly `bytes`, and writes only to the port. No interrupt can
        // change the port's other bits between reading them above and writing them back here.
        unsafe {
            asm!(
                "ld {byte}, X+",
                // The cycle at which each instruction starts:
                "1:",
                "st Z, {high}",         //  0  Every bit rises.
                "mov {level}, {low}",   //  2
                "sbrc {byte}, 7",       //  3
                "mov {level}, {high}",  //  4
                "lsl {byte}",           //  5
                "st Z, {level}",        //  6  A 0 falls.
                "subi {eighths}, 32",   //  8  This is back at zero after eight bits.
                "breq 2f",              //  9
                "nop", "nop", "nop",    // 10
                "st Z, {low}",          // 13  A 1 falls.
                "nop", "nop", "nop",    // 15
                "rjmp 1b",              // 18
                "2:",
                "sbiw r24, 1",          // 11
                "st Z, {low}",          // 13  A byte's last 1 falls.
                "breq 3f",              // 15
                "ld {byte}, X+",        // 16
                "rjmp 1b",              // 18
                "3:",
                in("Z") port.as_ptr(),
                inout("X") bytes.as_ptr() => _,
                inout("r25r24") bytes.len() => _,
                high = in(reg) low | mask,
                low = in(reg) low,
                eighths = inout(reg_upper) 0u8 => _,
                byte = out(reg) _,
                level = out(reg) _,
                options(nostack),
            );
        }
    });
}
