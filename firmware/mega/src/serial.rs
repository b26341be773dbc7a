//! The serial port that the board's USB bridge is wired to, at 115200 baud.

use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::register::Register;

const UCSR0A: Register = Register::at(0xc0);
const UCSR0B: Register = Register::at(0xc1);
const UCSR0C: Register = Register::at(0xc2);
const UBRR0L: Register = Register::at(0xc4);
const UBRR0H: Register = Register::at(0xc5);
const UDR0: Register = Register::at(0xc6);

const DOUBLE_SPEED: u8 = 0x02;
const EIGHT_BITS: u8 = 0x06;
/// The receiver with its interrupt, and the transmitter.
const LISTENING: u8 = 0x98;
/// Also the interrupt that asks for the next byte.
const SENDING: u8 = LISTENING | 0x20;
/// This gives 117647 baud, as it does in the USB bridge, which has the same clock.
const DIVIDER: u8 = 16;

static RECEIVED: Queue = Queue::new();
static TO_SEND: Queue = Queue::new();

pub fn start() {
    UBRR0H.write(0);
    UBRR0L.write(DIVIDER);
    UCSR0A.write(DOUBLE_SPEED);
    UCSR0C.write(EIGHT_BITS);
    UCSR0B.write(LISTENING);
}

/// The oldest byte from the host that has not been read.
pub fn read() -> Option<u8> {
    RECEIVED.pop()
}

/// Queues a frame whole, or drops it if there is no room.
pub fn send(frame: &[u8]) {
    TO_SEND.push(frame);
    UCSR0B.write(SENDING);
}

/// USART0_RX: a byte has arrived.
// SAFETY: avr-libc's table of interrupts calls this name, and nothing else defines it.
#[unsafe(export_name = "__vector_25")]
extern "avr-interrupt" fn on_received() {
    RECEIVED.push(&[UDR0.read()]);
}

/// USART0_UDRE: there is room for a byte.
// SAFETY: as for `on_received`.
#[unsafe(export_name = "__vector_26")]
extern "avr-interrupt" fn on_ready_to_send() {
    match TO_SEND.pop() {
        Some(byte) => UDR0.write(byte),
        None => UCSR0B.write(LISTENING),
    }
}

/// Up to 255 bytes on their way between the main loop and an interrupt: one pushes, the other pops.
struct Queue {
    bytes: [AtomicU8; 256],
    pushed: AtomicU8,
    popped: AtomicU8,
}

impl Queue {
    const fn new() -> Self {
        Self {
            bytes: [const { AtomicU8::new(0) }; 256],
            pushed: AtomicU8::new(0),
            popped: AtomicU8::new(0),
        }
    }

    /// Adds all of the bytes, or none.
    #[inline(always)]
    fn push(&self, bytes: &[u8]) {
        let mut end = self.pushed.load(Relaxed);
        let room = u8::MAX - end.wrapping_sub(self.popped.load(Acquire));
        if bytes.len() > room.into() {
            return;
        }
        for &byte in bytes {
            self.bytes[usize::from(end)].store(byte, Relaxed);
            end = end.wrapping_add(1);
        }
        self.pushed.store(end, Release);
    }

    #[inline(always)]
    fn pop(&self) -> Option<u8> {
        let start = self.popped.load(Relaxed);
        if start == self.pushed.load(Acquire) {
            return None;
        }
        let byte = self.bytes[usize::from(start)].load(Relaxed);
        self.popped.store(start.wrapping_add(1), Release);
        Some(byte)
    }
}
