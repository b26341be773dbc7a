//! Learning the sensors: which level means closed, and which lies under which square.

use adoube_board::{Board, Sensing};
use adoube_wire::Scanner;
use anyhow::Result;
use shakmaty::Square;

use super::order::{self, WAYS_OUT};
use crate::bench::{Awaited, Bench, Seen, closed_sensors};

/// With this many closed on an empty board, it is the level that is wrong. One dead register can
/// account for up to 56.
const NEARLY_ALL: u32 = 57;

/// Gives the square of each sensor, unless none works. The bench is left with the right level.
pub fn learn(bench: &mut Bench) -> Result<Option<[Square; 64]>> {
    bench.say("\nNow the sensors. Sit as White does, with a1 at your near left.");
    bench.when_ready(match bench.board().sensing() {
        Sensing::Keys => "Take everything off the board",
        _ => "Take every piece off the board and keep one in hand",
    })?;
    let mut layout = bench.board().layout().clone();
    if let Scanner::ShiftRegisters { closed, .. } = &mut layout.scanner
        && closed_count(bench)? >= NEARLY_ALL
    {
        *closed = !*closed;
        bench.say("The empty board reads as full, so its switches work the other way round.");
        bench.rewire(Board::new(layout)?)?;
    }
    match closed_count(bench)? {
        0 => {}
        count => bench.say(format!(
            "The board is empty, but {count} of 64 sensors feel something. \
             `adoube doctor` will say why."
        )),
    }
    bench.say(WAYS_OUT);
    order::learn(bench, "sensors", |bench, place, progress| {
        let square = Square::ALL[place];
        bench.say(format!("{} {square}. ({progress})", bench.touch_words()));
        Ok(match bench.touch(Awaited::Piece(square))? {
            Seen::Done(sensor) => Seen::Done((sensor, square)),
            Seen::Typed(word) => Seen::Typed(word),
        })
    })
}

fn closed_count(bench: &mut Bench) -> Result<u32> {
    bench.connect()?;
    Ok(closed_sensors(&bench.link).map_or(0, u64::count_ones))
}
