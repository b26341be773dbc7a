//! The clock, in a form that a page can count on from by itself.

use adoube_clock::{Control, Dial, Overtime};
use adoube_game::{Draw, Ending, Game, Press};
use adoube_words::Words;
use serde::Serialize;
use shakmaty::{ByColor, Color};

/// A page's own count may be this far out before it is put right.
const TOLERANCE_MS: u64 = 50;

/// Two computers' seconds differ a little, so a running time is given again this often.
const REFRESH_MS: u64 = 10_000;

/// The `clock` field of the view.
#[derive(Clone, PartialEq, Serialize)]
pub struct Readout {
    control: String,
    manual: bool,
    state: &'static str,
    running: Option<String>,
    white: Side,
    black: Side,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Side {
    ms: u64,
    rate: i8,
    delay_ms: u64,
    low: bool,
    flag: bool,
    moves: u16,
    detail: Option<String>,
}

impl Readout {
    pub fn of(game: &Game, words: &Words) -> Option<Self> {
        let face = game.clock().filter(|_| game.interlude().is_none())?;
        let (record, running) = (game.record(), face.running);
        let timing = record.timing.as_ref()?;
        let ByColor { white, black } = ByColor::new_with(|colour| {
            let dial = face.dials[colour];
            let control = timing.control.of(colour.fold_wb(0, 1));
            let flag = match record.ending {
                Some(Ending::Flag(winner)) => winner != colour,
                Some(Ending::Draw(Draw::FlagWithoutMate)) => dial.to_flag_ms == Some(0),
                _ => false,
            };
            Side {
                ms: dial.left_ms.into(),
                rate: rate(control, colour, running),
                delay_ms: dial.delay_ms.into(),
                low: dial.is_low,
                flag,
                moves: dial.moves,
                detail: detail(dial, words),
            }
        });
        Some(Self {
            control: timing.control.to_string(),
            manual: timing.press == Press::Manual,
            state: match running {
                Some(_) => "running",
                None if record.ending.is_some() => "over",
                None if face.is_paused => "paused",
                None if face.is_started => "held",
                None => "unstarted",
            },
            running: running.map(|colour| colour.to_string()),
            white,
            black,
        })
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether a page that was given this `elapsed_ms` ago shows `now` without being told.
    pub fn foretells(&self, elapsed_ms: u64, now: &Self) -> bool {
        let expected = Self {
            white: self.white.after(elapsed_ms).rounded_to(&now.white),
            black: self.black.after(elapsed_ms).rounded_to(&now.black),
            ..self.clone()
        };
        expected == *now && (!self.is_running() || elapsed_ms < REFRESH_MS)
    }

    /// How long until a falling time reaches zero, where overtime may begin.
    pub fn runs_out_in_ms(&self) -> Option<u64> {
        let mut sides = [&self.white, &self.black].into_iter();
        let falling = sides.find(|side| side.rate < 0 && side.ms > 0)?;
        Some(falling.delay_ms + falling.ms)
    }
}

impl Side {
    /// The sum that a page does.
    fn after(&self, elapsed_ms: u64) -> Self {
        let counted_ms = elapsed_ms.saturating_sub(self.delay_ms);
        let mut later = self.clone();
        match self.rate {
            0 => return later,
            1.. => later.ms += counted_ms,
            _ => later.ms = self.ms.saturating_sub(counted_ms),
        }
        later.delay_ms = self.delay_ms.saturating_sub(elapsed_ms);
        later
    }

    /// With the times of `actual`, if they are running and near enough.
    fn rounded_to(mut self, actual: &Self) -> Self {
        let error_ms = self.ms.abs_diff(actual.ms) + self.delay_ms.abs_diff(actual.delay_ms);
        if self.rate != 0 && error_ms < TOLERANCE_MS {
            (self.ms, self.delay_ms) = (actual.ms, actual.delay_ms);
        }
        self
    }
}

fn rate(control: &Control, colour: Color, running: Option<Color>) -> i8 {
    match (control, running.map(|running| running == colour)) {
        (Control::CountUp, Some(true)) | (Control::Hourglass(_), Some(false)) => 1,
        (_, Some(true)) => -1,
        _ => 0,
    }
}

fn detail(dial: Dial, words: &Words) -> Option<String> {
    Some(match dial.overtime {
        Some(Overtime::Periods(periods)) => words.counted("table.periods", periods.into(), &[]),
        _ => words.counted("table.moves-to-go", dial.moves_to_go?.into(), &[]),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// White's time is running, and Black's stands.
    fn readout(ms: u64, delay_ms: u64) -> Readout {
        let side = |ms, rate, delay_ms| Side {
            ms,
            rate,
            delay_ms,
            low: false,
            flag: false,
            moves: 0,
            detail: None,
        };
        Readout {
            control: "5 d2".into(),
            manual: false,
            state: "running",
            running: Some("white".into()),
            white: side(ms, -1, delay_ms),
            black: side(300_000, 0, 2_000),
        }
    }

    #[test]
    fn a_page_is_told_only_what_it_cannot_work_out() {
        let told = readout(300_000, 2_000);
        assert!(told.foretells(500, &readout(300_000, 1_500)));
        assert!(told.foretells(5_000, &readout(297_020, 0)));
        assert!(!told.foretells(5_000, &readout(297_100, 0)));
        assert!(!told.foretells(REFRESH_MS, &readout(292_000, 0)));
        assert_eq!(told.runs_out_in_ms(), Some(302_000));
    }
}
