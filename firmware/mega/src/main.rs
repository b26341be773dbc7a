//! Adoube's firmware for the Arduino Mega 2560: the chip's peripherals, handed to `device`.
//!
//! It needs few registers, and names them itself: the `avr-device` crate would bring some
//! ninety build dependencies, and has no pins that are chosen at run time.
#![no_std]
#![no_main]
#![feature(abi_avr_interrupt, asm_experimental_arch)]

mod chip;
mod clock;
mod pins;
mod pulses;
mod register;
mod serial;
mod watchdog;
mod ws2812;

use core::panic::PanicInfo;

use adoube_device::Device;

use crate::chip::Mega;
use crate::clock::Clock;
use crate::register::{wait_for_interrupt, without_interrupts};
use crate::ws2812::Strips;

// SAFETY: avr-libc's start-up code calls this name, and nothing else defines it.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // A static, so that the image's sizes say how much RAM is left for the stack.
    static mut DEVICE: Device = Device::new();
    // SAFETY: `main` runs once, and nothing else can name the static.
    #[expect(static_mut_refs)]
    let device = unsafe { &mut DEVICE };

    watchdog::start();
    serial::start();
    let mut clock = Clock::start();
    let mut chip = Mega {
        strips: Strips::new(),
    };
    loop {
        watchdog::feed();
        device.poll(clock.now_ms(), &mut chip);
        match serial::read() {
            Some(byte) => device.receive(clock.now_ms(), &[byte], &mut chip),
            None => wait_for_interrupt(),
        }
    }
}

/// Stops the steps at once, and leaves the rest to the watchdog.
#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    without_interrupts(|| {
        loop {
            core::hint::spin_loop();
        }
    })
}
