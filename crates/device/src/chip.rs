//! What the logic needs from a microcontroller.

use core::convert::Infallible;

use adoube_wire::{Abilities, Pin, Tag};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};

use crate::Pulser;

/// Pins by number: all that the timer interrupt needs.
///
/// The main loop and the interrupt write different pins, but maybe of one port, so a write must
/// be atomic. Delays are made only with `delay_us`, and may run long.
pub trait Pins: DelayNs {
    /// Lends out a pin, in the mode that it was last given. A level set on an input is kept for
    /// when it becomes an output. This is called some 200 times a scan, and should be quick.
    fn pin(&mut self, pin: Pin) -> impl InputPin<Error = Infallible> + OutputPin;
}

/// A microcontroller whose pins get their jobs at run time, from the host.
///
/// It is only ever asked for the pins in its [`abilities`](Self::abilities).
pub trait Chip: Pins {
    /// What it can do, such as [`Abilities::MEGA`].
    fn abilities(&self) -> Abilities;

    /// Makes a pin an input or an output.
    fn set_mode(&mut self, pin: Pin, mode: Mode);

    /// Sends bytes down an output with WS2812 timing, and leaves it low.
    ///
    /// The pulses are too short for [`OutputPin`], so each chip makes them in its own way. The
    /// chip sees to it that a pin rests for 300 µs between frames, so that the LEDs latch, but
    /// should not wait between different pins: no scan runs until all the strips are written.
    fn write_strip(&mut self, pin: Pin, bytes: &[u8]);

    /// Lends out the firmware's one [`Pulser`], with the timer interrupt held off meanwhile.
    fn with_pulser<R>(&mut self, visit: impl FnOnce(&mut Pulser) -> R) -> R;

    /// Has the timer interrupt call [`Pulser::tick`] within [`TICK_US`](crate::TICK_US). If the
    /// timer is running already, this must leave it alone.
    fn start_timer(&mut self);

    /// The driver of the board's tag readers, if this firmware has one.
    fn tag_reader(&mut self) -> Option<&mut dyn TagReader> {
        None
    }

    /// Sends a frame to the host without waiting. It may be dropped, whole, when there is no room.
    fn send(&mut self, frame: &[u8]);
}

/// How a pin is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// An input that nothing pulls. Pins start like this.
    Floating,
    /// An input that reads high when nothing drives it.
    PullUp,
    /// An input that reads low when nothing drives it. A chip with no pull-downs lets it float,
    /// and its board needs a resistor.
    PullDown,
    /// An output, at the level last set.
    Output,
}

/// Antennas that read the tags in the pieces, one under each square.
pub trait TagReader {
    /// The tag last seen over an antenna, numbered from 0 to 63. It must not wait for the radio.
    fn read(&mut self, antenna: usize) -> Option<Tag>;
}
