//! What two players agree on before a game.

use alloc::format;

use adoube_clock::{Bonus, Control, Period, TimeControl};
use adoube_game::{Press, Timing};
use serde::{Deserialize, Serialize};
use shakmaty::Color;

/// The terms of a game. By default it is casual and untimed, with colours by lot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The time that each side has.
    pub pace: Pace,
    /// The side of the player at this board, unless it is drawn by lot.
    pub colour: Option<Color>,
    /// Whether ratings are at stake.
    pub is_rated: bool,
    /// Whether the back ranks are shuffled.
    pub is_chess960: bool,
}

/// The time controls that servers keep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Pace {
    /// No limit.
    #[default]
    Untimed,
    /// A Fischer clock.
    Timed {
        /// The time to begin with.
        base_s: u32,
        /// What each move adds.
        increment_s: u32,
    },
    /// Correspondence, with so many days for each move.
    Days(u16),
}

impl Pace {
    /// The same as `control`, if that is one period with an increment, in whole seconds.
    pub fn of(control: &TimeControl) -> Option<Self> {
        let (Control::Periods(periods), None) = (control.of(0), control.odds()) else {
            return None;
        };
        let &[
            Period {
                moves: None,
                time_ms,
                bonus: Bonus::Increment(bonus_ms),
            },
        ] = &periods[..]
        else {
            return None;
        };
        (time_ms % 1_000 == 0 && bonus_ms % 1_000 == 0).then_some(Self::Timed {
            base_s: time_ms / 1_000,
            increment_s: bonus_ms / 1_000,
        })
    }

    /// What a record holds of it.
    pub(crate) fn timing(self) -> Option<Timing> {
        let Self::Timed {
            base_s,
            increment_s,
        } = self
        else {
            return None;
        };
        // A clock that begins at nothing is given its first increment.
        let base_s = if base_s == 0 { increment_s } else { base_s };
        let control = format!("{base_s}s+{increment_s}").parse().ok()?;
        Timing::new(control, Press::Automatic).ok()
    }
}
