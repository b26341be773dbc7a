//! What the logic needs from a microcontroller.

use core::convert::Infallible;

use adoube_wire::{Pin, Tag};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};

/// A microcontroller whose pins get their jobs at run time, from the host.
///
/// It is only ever asked for pins below [`PIN_COUNT`](Self::PIN_COUNT).
pub trait Chip: DelayNs {
    /// How many pins it has.
    const PIN_COUNT: u8;

    /// Makes a pin an input or an output.
    fn set_mode(&mut self, pin: Pin, mode: Mode);

    /// Lends out a pin, in the mode that it was last given.
    fn pin(&mut self, pin: Pin) -> impl InputPin<Error = Infallible> + OutputPin;

    /// Sends bytes down an output with WS2812 timing, and then rests it so that the LEDs latch.
    ///
    /// The pulses are too short for [`OutputPin`], so each chip makes them in its own way.
    fn write_strip(&mut self, pin: Pin, bytes: &[u8]);

    /// The driver of the board's tag readers, if this firmware has one.
    fn tag_reader(&mut self) -> Option<&mut dyn TagReader>;

    /// Sends a frame to the host without waiting. It may be dropped when there is no room.
    fn send(&mut self, frame: &[u8]);
}

/// How a pin is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// An input that nothing pulls. Pins start like this.
    Floating,
    /// An input that reads high when nothing drives it.
    PullUp,
    /// An input that reads low when nothing drives it.
    PullDown,
    /// An output, at the level last set.
    Output,
}

/// Antennas that read the tags in the pieces, one under each square.
pub trait TagReader {
    /// The tag last seen over an antenna, numbered from 0 to 63. It must not wait for the radio.
    fn read(&mut self, antenna: usize) -> Option<Tag>;
}
