//! Timer 2's interrupt, which makes the steps, the servo's pulses and the buzzer's tone.

use core::cell::RefCell;

use adoube_device::{Pulser, TICK_US};

use crate::chip::Mega;
use crate::register::{Register, without_interrupts};

const TIMSK2: Register = Register::at(0x70);
const TCCR2A: Register = Register::at(0xb0);
const TCCR2B: Register = Register::at(0xb1);
const TCNT2: Register = Register::at(0xb2);
const OCR2A: Register = Register::at(0xb3);

const STOPPED: u8 = 0;
const EVERY_32_CYCLES: u8 = 0x03;
const RESTART_ON_MATCH: u8 = 0x02;
const INTERRUPT_ON_MATCH: u8 = 0x02;
const COUNT_US: u16 = 2;

static PULSER: Shared = Shared(RefCell::new(Pulser::new()));

struct Shared(RefCell<Pulser>);

// SAFETY: there is one core, and `with_pulser` keeps interrupts off while it touches the cell.
unsafe impl Sync for Shared {}

#[inline(always)]
pub fn with_pulser<R>(visit: impl FnOnce(&mut Pulser) -> R) -> R {
    without_interrupts(|| visit(&mut PULSER.0.borrow_mut()))
}

/// Starts the ticks, unless they are going already.
pub fn start() {
    without_interrupts(|| {
        if TCCR2B.read() == STOPPED {
            TCCR2A.write(RESTART_ON_MATCH);
            TCNT2.write(0);
            set_period(TICK_US);
            TIMSK2.write(INTERRUPT_ON_MATCH);
            TCCR2B.write(EVERY_32_CYCLES);
        }
    });
}

/// The timer restarts by itself, so a period does not depend on how late its interrupt ran.
fn set_period(us: u16) {
    const { assert!(2 * TICK_US / COUNT_US <= 256) };
    OCR2A.write((us / COUNT_US - 1) as u8);
}

/// TIMER2_COMPA.
// SAFETY: avr-libc's table of interrupts calls this name, and nothing else defines it.
#[unsafe(export_name = "__vector_13")]
extern "avr-interrupt" fn on_tick() {
    match with_pulser(|pulser| pulser.tick(&mut Mega { strips: () })) {
        Some(us) => set_period(us),
        None => TCCR2B.write(STOPPED),
    }
}
