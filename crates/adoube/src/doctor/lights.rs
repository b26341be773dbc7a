//! The LEDs: each colour, their order, and where a strip is broken.

use adoube_board::Lights;
use adoube_wire::Rgb;
use anyhow::Result;
use shakmaty::{Bitboard, Square};

use super::Verdict;
use super::panel::COLOURS;
use crate::bench::{Bench, listing};

/// A shape that is another when it is turned, mirrored or folded.
const SHAPE: [Square; 4] = [Square::A1, Square::B1, Square::C1, Square::A2];

pub fn test(bench: &mut Bench, lights: &Lights) -> Result<Verdict> {
    let findings = examine(bench, lights)?;
    show(bench, Bitboard::EMPTY, Rgb::BLACK);
    Ok(Verdict::of(findings))
}

fn examine(bench: &mut Bench, lights: &Lights) -> Result<Vec<String>> {
    let colours = if lights.has_colour {
        &COLOURS[..]
    } else {
        &[("lit", Rgb::WHITE)]
    };
    for &(name, colour) in colours {
        show(bench, Bitboard::FULL, colour);
        if !bench.confirm(&format!("Is every square {name}?"))? {
            return find_breaks(bench, lights, name);
        }
    }
    show(bench, SHAPE.into_iter().collect(), colours[0].1);
    let is_in_order = bench.confirm(&format!("Are just {} lit?", listing(SHAPE)))?;
    let finding =
        "The LEDs work, but not in the order that the file says. `adoube setup` learns it.";
    Ok((!is_in_order).then(|| finding.into()).into_iter().collect())
}

/// Halves each strip until the first square that takes no orders is found.
fn find_breaks(bench: &mut Bench, lights: &Lights, failed_colour: &str) -> Result<Vec<String>> {
    let first_led = |square: &Square| usize::from(lights.first_leds[square.to_usize()]);
    let mut along = Square::ALL;
    along.sort_by_key(first_led);
    let (mut findings, mut start) = (Vec::new(), 0);
    for strip in &lights.strips {
        let leds = start..start + usize::from(strip.led_count);
        let squares: Vec<_> = along
            .into_iter()
            .filter(|it| leds.contains(&first_led(it)))
            .collect();
        start = leds.end;
        // The first `good` squares obey, and square `bad` does not, unless it is beyond the last.
        let (mut good, mut bad) = (0, squares.len());
        while good < bad {
            let middle = if bad == squares.len() {
                bad - 1
            } else {
                good.midpoint(bad)
            };
            match obeys(bench, squares[middle])? {
                true => good = middle + 1,
                false => bad = middle,
            }
        }
        let pin = bench.board().pin_name(strip.data);
        findings.extend(squares.get(bad).map(|square| match bad.checked_sub(1) {
            None => format!(
                "The strip on {pin} is dead from its start, at {square}. Check its data wire, its \
                 5 V, a ground shared with the chip, and that its arrows point away from the chip."
            ),
            Some(last) => format!(
                "The strip on {pin} works as far as {}, and not from {square} on. Check the joint \
                 before its LED {}, or replace that LED and the one before.",
                squares[last],
                first_led(square) - leds.start + 1,
            ),
        }));
    }
    if findings.is_empty() {
        findings.push(format!(
            "Each strip works to its end, but not every square is {failed_colour}. If all are \
             another colour, the LEDs are not WS2812B. If a few are wrong, replace them. If they \
             fade along a strip, feed it 5 V at both ends."
        ));
    }
    Ok(findings)
}

/// An LED beyond a break keeps its last colour, which is never the white that is asked for here.
fn obeys(bench: &mut Bench, square: Square) -> Result<bool> {
    show(bench, square.into(), Rgb::WHITE);
    let name = if bench.board().has_colour() {
        "white"
    } else {
        "lit"
    };
    bench.confirm(&format!("Is {square} {name}?"))
}

fn show(bench: &mut Bench, squares: Bitboard, colour: Rgb) {
    let colours = Square::ALL.map(|it| {
        if squares.contains(it) {
            colour
        } else {
            Rgb::BLACK
        }
    });
    bench.link.show(bench.now_ms(), &colours);
}
