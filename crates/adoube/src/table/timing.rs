//! The clock as people ask for it, and as an engine budgets by it.

use std::str::FromStr;

use adoube_clock::{Dial, TimeControl};
use adoube_engine::TimeLeft;
use adoube_game::{Game, Press, Timing};
use shakmaty::ByColor;

/// What an engine's move may lose between threads, on a busy computer.
const OVERHEAD_MS: u64 = 150;

/// A time control that suits two players, or no clock.
#[derive(Clone, Default)]
pub struct ClockWish(Option<Timing>);

impl FromStr for ClockWish {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        if matches!(&*text.trim().to_lowercase(), "" | "none" | "off") {
            return Ok(Self(None));
        }
        Ok(Self(Some(Timing::new(text.parse()?, Press::Automatic)?)))
    }
}

impl ClockWish {
    /// An automatic clock, unless there is no `control` or it does not suit two players.
    pub fn of(control: Option<TimeControl>) -> Self {
        Self(control.and_then(|it| Timing::new(it, Press::Automatic).ok()))
    }

    /// The same clock as `timing`, set back to the start.
    pub fn like(timing: Option<&Timing>) -> Self {
        Self(timing.map(Timing::afresh))
    }

    /// This clock, pressed by the players or switching by itself.
    pub fn pressed_by_hand(mut self, is_manual: bool) -> Self {
        if let Some(timing) = self.0.as_mut().filter(|_| is_manual) {
            timing.press = Press::Manual;
        }
        self
    }

    /// What a new game's record holds.
    pub fn timing(&self) -> Option<Timing> {
        self.0.clone()
    }

    /// The time control, unless there is to be no clock.
    pub fn control(&self) -> Option<&TimeControl> {
        self.0.as_ref().map(|timing| &timing.control)
    }

    /// Whether the players press it.
    pub fn is_manual(&self) -> bool {
        (self.0.as_ref()).is_some_and(|timing| timing.press == Press::Manual)
    }
}

/// Both sides' time, if a flag can fall.
pub fn time_left(game: &Game) -> Option<ByColor<TimeLeft>> {
    let ByColor { white, black } = game.clock()?.dials.map(budget);
    // With odds, only one of them may be counting up.
    let (white, black) = (white.or(black)?, black.or(white)?);
    Some(ByColor { white, black })
}

fn budget(dial: Dial) -> Option<TimeLeft> {
    Some(TimeLeft {
        remaining_ms: dial.to_flag_ms?.into(),
        increment_ms: dial.per_move_ms.into(),
        moves_to_go: dial.moves_to_go.map(u32::from),
        overhead_ms: OVERHEAD_MS,
    })
}
