//! The ATmega2560's I/O registers, and switching its interrupts off and on.

use core::arch::asm;
use core::ptr::with_exposed_provenance_mut;

/// An I/O register, by its address in data space.
#[derive(Clone, Copy)]
pub struct Register(u16);

impl Register {
    /// The register at this address, which the datasheet's summary gives in brackets.
    pub const fn at(address: u16) -> Self {
        // Below lie the CPU's own registers, and above is RAM.
        assert!(address >= 0x20 && address < 0x200);
        Self(address)
    }

    /// The register at the next address.
    pub const fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn as_ptr(self) -> *mut u8 {
        with_exposed_provenance_mut(self.0.into())
    }

    pub fn read(self) -> u8 {
        // SAFETY: the address is in I/O space, where no Rust value lives.
        unsafe { self.as_ptr().read_volatile() }
    }

    pub fn write(self, value: u8) {
        // SAFETY: as in `read`. This chip has no peripheral that writes to RAM by itself.
        unsafe { self.as_ptr().write_volatile(value) }
    }

    /// Sets or clears some bits, even if an interrupt changes the others.
    pub fn set_bits(self, mask: u8, are_set: bool) {
        without_interrupts(|| {
            let others = self.read() & !mask;
            self.write(if are_set { others | mask } else { others });
        });
    }
}

/// Holds interrupts off while `work` runs, and then leaves them as they were.
#[inline(always)]
pub fn without_interrupts<T>(work: impl FnOnce() -> T) -> T {
    let status: u8;
    // SAFETY: this only saves the status register and clears its interrupt flag. Without `nomem`,
    // the compiler moves no memory access across it.
    unsafe { asm!("in {}, 0x3f", "cli", out(reg) status, options(nostack)) };
    let result = work();
    // SAFETY: interrupts come back on only if they were on before.
    unsafe { asm!("out 0x3f, {}", in(reg) status, options(nostack)) };
    result
}

/// Turns interrupts on, and idles until the next one.
pub fn wait_for_interrupt() {
    const SMCR: Register = Register::at(0x53);
    const IDLE: u8 = 1;
    SMCR.write(IDLE);
    // SAFETY: only the main loop calls this, and never within `without_interrupts`.
    unsafe { asm!("sei", "sleep", options(nostack)) };
}
