//! A time as people and PGN files write it.

use core::fmt;

/// Below this, [`digits`] shows tenths.
pub const TENTHS_BELOW_MS: u32 = 20_000;

/// A time for a display: `1:30:00`, `4:53` or `0:09.4`. It is rounded down, and takes a width.
pub fn digits(ms: u32) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        use fmt::Write;
        let mut text = arrayvec::ArrayString::<12>::new();
        match split(ms) {
            (.., seconds) if ms < TENTHS_BELOW_MS => {
                write!(text, "0:{seconds:02}.{}", ms / 100 % 10)
            }
            (0, minutes, seconds) => write!(text, "{minutes}:{seconds:02}"),
            _ => write!(text, "{}", clk(ms)),
        }?;
        f.pad(&text)
    })
}

/// A time for PGN's `%clk`, in whole seconds: `0:04:53`.
pub fn clk(ms: u32) -> impl fmt::Display {
    let (hours, minutes, seconds) = split(ms);
    fmt::from_fn(move |f| write!(f, "{hours}:{minutes:02}:{seconds:02}"))
}

fn split(ms: u32) -> (u32, u32, u32) {
    let seconds = ms / 1_000;
    (seconds / 3_600, seconds / 60 % 60, seconds % 60)
}
