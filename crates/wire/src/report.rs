//! What a chip tells the host unasked.

use serde::{Deserialize, Serialize};

use crate::{Motion, Sensors};

/// The longest that a configured chip goes without sending a [`Report`].
pub const HEARTBEAT_MS: u32 = 250;

/// The state of the whole board, so that any one report makes up for all those lost before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// When the report was sent, by the chip's clock, which wraps.
    pub sent_ms: u32,
    /// How long before that a scan first found these sensors and controls.
    pub age_ms: u32,
    /// The squares, with no debouncing.
    pub sensors: Sensors,
    /// The other switches, with no debouncing.
    pub controls: Controls,
    /// The gantry, if there is one.
    pub motion: Option<Motion>,
    /// How well the chip keeps up.
    pub scan_rate: ScanRate,
}

/// Which of the panel's and the gantry's switches are closed. One that is not wired is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct Controls {
    /// The ready switch.
    pub ready: bool,
    /// The hint button.
    pub hint: bool,
    /// The confirm button.
    pub confirm: bool,
    /// The stop button.
    pub stop: bool,
    /// The end switches of x and y.
    pub ends: [bool; 2],
}

impl From<Controls> for u8 {
    fn from(controls: Controls) -> Self {
        let Controls {
            ready,
            hint,
            confirm,
            stop,
            ends: [x, y],
        } = controls;
        let bits = [y, x, stop, confirm, hint, ready].into_iter();
        bits.fold(0, |byte, bit| byte << 1 | Self::from(bit))
    }
}

impl From<u8> for Controls {
    fn from(byte: u8) -> Self {
        let bit = |index: u8| (byte >> index) & 1 == 1;
        Self {
            ready: bit(0),
            hint: bit(1),
            confirm: bit(2),
            stop: bit(3),
            ends: [bit(4), bit(5)],
        }
    }
}

/// The scans of the latest whole second. Both are 0 until one has passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScanRate {
    /// How many there were.
    pub per_second: u16,
    /// The longest time from one to the next, up to 255.
    pub longest_gap_ms: u8,
}
