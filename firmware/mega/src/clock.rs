//! The time, and short waits.
//!
//! Timer 1 runs free and is only ever read, so no time is lost while interrupts are off.

use core::arch::asm;

use crate::register::Register;

const TCCR0A: Register = Register::at(0x44);
const TCCR0B: Register = Register::at(0x45);
const OCR0A: Register = Register::at(0x47);
const TIMSK0: Register = Register::at(0x6e);
const TCCR1A: Register = Register::at(0x80);
const TCCR1B: Register = Register::at(0x81);
const TCNT1L: Register = Register::at(0x84);
const TCNT1H: Register = Register::at(0x85);

const EVERY_64_CYCLES: u8 = 0x03;
const RESTART_ON_MATCH: u8 = 0x02;
const INTERRUPT_ON_MATCH: u8 = 0x02;

pub const COUNT_US: u16 = 4;
const COUNTS_PER_MS: u16 = 1000 / COUNT_US;

/// Milliseconds since the start, wrapping.
pub struct Clock {
    now_ms: u32,
    /// The timer's count when that millisecond began.
    began: u16,
}

impl Clock {
    /// Starts the time, and an interrupt that wakes the main loop every millisecond.
    pub fn start() -> Self {
        TCCR1A.write(0);
        TCCR1B.write(EVERY_64_CYCLES);
        let began = count();

        TCCR0A.write(RESTART_ON_MATCH);
        OCR0A.write((COUNTS_PER_MS - 1) as u8);
        TIMSK0.write(INTERRUPT_ON_MATCH);
        TCCR0B.write(EVERY_64_CYCLES);
        Self { now_ms: 0, began }
    }

    /// Must be called before the count comes round, in 262 ms. The watchdog bites sooner.
    pub fn now_ms(&mut self) -> u32 {
        while count().wrapping_sub(self.began) >= COUNTS_PER_MS {
            self.began = self.began.wrapping_add(COUNTS_PER_MS);
            self.now_ms = self.now_ms.wrapping_add(1);
        }
        self.now_ms
    }
}

/// Goes up by one every [`COUNT_US`], and wraps. No interrupt may call this.
pub fn count() -> u16 {
    // Reading the low byte freezes the high one.
    u16::from_le_bytes([TCNT1L.read(), TCNT1H.read()])
}

/// Waits for at least this long.
#[inline(always)]
pub fn delay_us(mut us: u32) {
    const TURNS_PER_US: u16 = 4;
    while us > 0 {
        let part_us = us.min((u16::MAX / TURNS_PER_US).into());
        us -= part_us;
        // SAFETY: this only counts a scratch register down, at four cycles a turn.
        unsafe {
            asm!(
                "1: sbiw {turns}, 1",
                "brne 1b",
                "nop",
                turns = inout(reg_iw) part_us as u16 * TURNS_PER_US => _,
                options(nomem, nostack),
            );
        }
    }
}

/// TIMER0_COMPA: waking the main loop is all that it is for.
// SAFETY: avr-libc's table of interrupts calls this name, and nothing else defines it.
#[unsafe(export_name = "__vector_21")]
extern "avr-interrupt" fn on_millisecond() {}
