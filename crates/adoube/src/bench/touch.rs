//! Which sensor a piece has been put on.

use adoube_board::Sensing;
use adoube_brain::Link;
use adoube_wire::Sensors;
use anyhow::Result;

use super::{Awaited, Bench, Seen};

/// Two sets of places on a grid of eight by eight. Each has one in every row and column, so that
/// any crossed row or column shows, and neither is the same when turned or mirrored.
pub const SPREADS: [[usize; 8]; 2] = [
    [0, 12, 23, 29, 34, 46, 49, 59],
    [7, 10, 16, 28, 38, 43, 53, 57],
];

/// A piece that stays this long has been put down, and is not just passing.
const PIECE_STAYS_MS: u64 = 350;

/// A key that stays down this long is not bouncing.
const KEY_STAYS_MS: u64 = 30;

/// The sensors that feel something, a bit each by number. `None` while the board is lost.
pub fn closed_sensors(link: &Link) -> Option<u64> {
    let pack =
        |bits: u64, (sensor, is_closed): (usize, bool)| bits | u64::from(is_closed) << sensor;
    Some(match link.report()?.sensors {
        Sensors::Switches(switches) => switches.iter().enumerate().fold(0, pack),
        Sensors::Tags(tags) => tags.iter().map(|it| it.is_some()).enumerate().fold(0, pack),
    })
}

impl Bench<'_> {
    /// How to ask for a square to be touched, up to its name.
    pub fn touch_words(&self) -> &'static str {
        match self.board().sensing() {
            Sensing::Keys => "Press",
            _ => "Put the piece on",
        }
    }

    /// Waits for one more sensor to close and stay closed, and gives its number.
    ///
    /// A sensor that is closed already counts only once it has opened, so a stuck one is ignored.
    pub fn touch(&mut self, awaited: Awaited) -> Result<Seen<usize>> {
        let stays_ms = match self.board().sensing() {
            Sensing::Keys => KEY_STAYS_MS,
            _ => PIECE_STAYS_MS,
        };
        let mut old = closed_sensors(&self.link).unwrap_or(u64::MAX);
        let (mut new, mut since_ms, mut has_warned) = (0, 0, false);
        self.watch(awaited, |bench| {
            let closed = closed_sensors(&bench.link)?;
            old &= closed;
            if new != closed & !old {
                (new, since_ms) = (closed & !old, bench.now_ms());
            }
            if new == 0 || bench.now_ms() < since_ms + stays_ms {
                return None;
            }
            let count = new.count_ones();
            if count > 1 && !std::mem::replace(&mut has_warned, true) {
                bench.say(format!(
                    "{count} sensors feel that. Use one piece, in the middle of its square."
                ));
            }
            (count == 1).then_some(new.trailing_zeros() as usize)
        })
    }
}
