//! Learning which LEDs lie under which square, from a piece put on the one that is lit.

use adoube_board::{Lights, Sensing};
use adoube_wire::Rgb;
use anyhow::Result;
use shakmaty::Square;

use super::order::{self, WAYS_OUT};
use crate::bench::{Awaited, Bench, Seen};

const GREEN: Rgb = Rgb::new(0, 255, 0);

/// Gives the first LED of each square, from a1 to h8, unless none lights.
pub fn learn(
    bench: &mut Bench,
    lights: &Lights,
    sensor_squares: &[Square; 64],
) -> Result<Option<[u8; 64]>> {
    bench.say("\nNow the lights.");
    let starts = find_starts(bench, lights)?;
    if bench.board().sensing() != Sensing::Keys {
        bench.say("If the piece is on the lit square already, lift it and put it back.");
    }
    bench.say(WAYS_OUT);
    let squares = order::learn(bench, "lights", |bench, place, progress| {
        light(bench, lights, &starts[place..=place]);
        bench.say(format!(
            "{} the lit square. ({progress})",
            bench.touch_words()
        ));
        Ok(match bench.touch(Awaited::PieceOnLight)? {
            Seen::Done(sensor) => Seen::Done((place, sensor_squares[sensor])),
            Seen::Typed(word) => Seen::Typed(word),
        })
    })?;
    light(bench, lights, &[]);
    Ok(squares.map(|squares| by_square(&starts, &squares)))
}

/// Sorts first LEDs from their order along the strips into the order of their squares.
pub fn by_square(starts: &[u8; 64], squares: &[Square; 64]) -> [u8; 64] {
    let mut first_leds = [0; 64];
    for (square, &start) in squares.iter().zip(starts) {
        first_leds[square.to_usize()] = start;
    }
    first_leds
}

/// Where along the strips each square's LEDs begin. That takes asking only if some are spare.
fn find_starts(bench: &mut Bench, lights: &Lights) -> Result<[u8; 64]> {
    let each = lights.leds_per_square;
    let mut spare = lights.led_count() - 64 * usize::from(each);
    if spare > 0 {
        bench.say(format!(
            "{spare} of the LEDs belong to no square. Let us find them."
        ));
    }
    let (mut starts, mut found, mut next) = ([0; 64], 0, 0);
    while found < 64 {
        if spare > 0 {
            light(bench, lights, &[next]);
            let question = format!(
                "Is the light from LED {} all under one new square?",
                next + 1
            );
            if !bench.confirm(&question)? {
                (spare, next) = (spare - 1, next + 1);
                continue;
            }
        }
        starts[found] = next;
        (found, next) = (found + 1, next + each);
        if let Some(guess) = carry_on(&starts, lights).filter(|_| found == 9 && spare > 0) {
            light(bench, lights, &guess);
            if bench.confirm("Are all 64 squares lit, with no LED lit between them?")? {
                return Ok(guess);
            }
        }
    }
    Ok(starts)
}

/// Every row spaced as the first is, and as far on as the second, if the strips are long enough.
fn carry_on(starts: &[u8; 64], lights: &Lights) -> Option<[u8; 64]> {
    let row_leds = usize::from(starts[8].checked_sub(starts[0])?);
    let start = |n: usize| usize::from(starts[n % 8]) + n / 8 * row_leds;
    let end = start(63) + usize::from(lights.leds_per_square);
    (end <= lights.led_count()).then(|| std::array::from_fn(|n| start(n) as u8))
}

/// Lights a square's worth of LEDs from each start, and no others.
fn light(bench: &mut Bench, lights: &Lights, starts: &[u8]) {
    let mut leds = vec![Rgb::BLACK; lights.led_count()];
    for &start in starts {
        leds[start.into()..][..lights.leds_per_square.into()].fill(GREEN);
    }
    bench.link.show_leds(bench.now_ms(), &leds);
}
