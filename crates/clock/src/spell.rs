//! Controls as text: our own spelling, and PGN's.

use core::fmt::{self, Display, Formatter};

use crate::control::{Bonus, Control, MINUTE_MS, Period, SECOND_MS, TimeControl};
use crate::parse::{LEAST_DOUBTFUL_MS, MOST_HOURS_LIKE_MS};

impl TimeControl {
    /// The value of PGN's `TimeControl` tag. With time odds it is `?`: see [`Control::pgn`].
    pub fn pgn(&self) -> impl Display {
        fmt::from_fn(move |f| match self.odds() {
            Some(_) => f.write_str("?"),
            None => self.of(0).pgn().fmt(f),
        })
    }
}

impl Control {
    /// This control as a PGN tag's value, in seconds. It is `?` for delays and overtime, which PGN
    /// cannot express.
    pub fn pgn(&self) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Periods(periods) if periods.iter().all(|it| it.bonus.delay_ms() == 0) => {
                join(f, periods, ":", |f, period| {
                    write_quota(f, period)?;
                    seconds(period.time_ms).fmt(f)?;
                    match period.bonus.ms() {
                        0 => Ok(()),
                        ms => write!(f, "+{}", seconds(ms)),
                    }
                })
            }
            Self::Hourglass(time_ms) => write!(f, "*{}", seconds(*time_ms)),
            Self::CountUp => f.write_str("-"),
            _ => f.write_str("?"),
        })
    }
}

impl Display for TimeControl {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        join(f, &self.0, " vs ", |f, control| control.fmt(f))
    }
}

impl Display for Control {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Periods(ref periods) => join(f, periods, ", ", |f, period| period.fmt(f)),
            Self::ByoYomi {
                main_ms,
                periods,
                period_ms,
            } => {
                write!(f, "{}+{periods}x{}", minutes(main_ms), seconds(period_ms))
            }
            Self::Canadian {
                main_ms,
                moves,
                block_ms,
            } => {
                write!(f, "{}+{moves}/{}", minutes(main_ms), minutes(block_ms))
            }
            Self::Hourglass(time_ms) => write!(f, "hourglass {}", minutes(time_ms)),
            Self::CountUp => f.write_str("count-up"),
        }
    }
}

impl Display for Period {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_quota(f, self)?;
        match self.moves {
            Some(_) if self.time_ms <= MOST_HOURS_LIKE_MS => {
                write!(f, "{}s", seconds(self.time_ms))
            }
            _ => minutes(self.time_ms).fmt(f),
        }?;
        let sign = match self.bonus {
            Bonus::Increment(_) => "+",
            Bonus::Delay(_) => " d",
            Bonus::Bronstein(_) => " b",
        };
        write!(f, "{sign}{}", seconds(self.bonus.ms()))
    }
}

fn write_quota(f: &mut Formatter<'_>, period: &Period) -> fmt::Result {
    period.moves.map_or(Ok(()), |moves| write!(f, "{moves}/"))
}

fn join<T>(
    f: &mut Formatter<'_>,
    items: &[T],
    between: &str,
    write: impl Fn(&mut Formatter<'_>, &T) -> fmt::Result,
) -> fmt::Result {
    items.iter().enumerate().try_for_each(|(index, item)| {
        f.write_str(if index == 0 { "" } else { between })?;
        write(f, item)
    })
}

/// A time where a bare number means minutes.
fn minutes(ms: u32) -> impl Display {
    fmt::from_fn(move |f| match (ms / MINUTE_MS, ms % MINUTE_MS) {
        (whole, 0) if ms < LEAST_DOUBTFUL_MS => write!(f, "{whole}"),
        (whole, 0) => write!(f, "{whole}m"),
        (0, rest_ms) => write!(f, "{}s", seconds(rest_ms)),
        (whole, rest_ms) => write!(f, "{whole}m{}s", seconds(rest_ms)),
    })
}

fn seconds(ms: u32) -> impl Display {
    fmt::from_fn(move |f| match (ms / SECOND_MS, ms % SECOND_MS) {
        (whole, 0) => write!(f, "{whole}"),
        (whole, rest_ms) if rest_ms % 100 == 0 => write!(f, "{whole}.{}", rest_ms / 100),
        (whole, rest_ms) => write!(f, "{whole}.{rest_ms:03}"),
    })
}
