//! Resets a chip that has stuck. Every pin then floats, so the steps end. A servo stays put.

use core::arch::asm;

use crate::register::Register;

const MCUSR: Register = Register::at(0x54);
const WDTCSR: Register = Register::at(0x60);
const CHANGE: u8 = 0x10;
const ENABLE: u8 = 0x08;
const AFTER_125_MS: u8 = 0x03;

/// From now on, the chip resets if it is not [fed](feed) for 125 ms. Interrupts must be off.
pub fn start() {
    // While this records a reset by the watchdog, the shortest time-out cannot be left.
    MCUSR.write(0);
    feed();
    // SAFETY: two writes to an I/O register, in assembly because they must be at most four cycles
    // apart.
    unsafe {
        asm!(
            "st Z, {unlock}",
            "st Z, {setting}",
            in("Z") WDTCSR.as_ptr(),
            unlock = in(reg) CHANGE | ENABLE,
            setting = in(reg) ENABLE | AFTER_125_MS,
            options(nostack, preserves_flags),
        );
    }
}

pub fn feed() {
    // SAFETY: the instruction restarts the watchdog's count, and does nothing else.
    unsafe { asm!("wdr", options(nomem, nostack, preserves_flags)) };
}
