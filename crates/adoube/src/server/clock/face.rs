//! The clock as pages receive it. `page/js/clock/protocol.js` gives the types.

use adoube_clock::{Dial, Overtime, PRESETS, digits};
use serde_json::{Value, json};

use super::sitting::{Phase, Sitting};

/// What the clock is set to, and what it could be set to.
pub fn settings(sitting: &Sitting) -> String {
    let control = sitting.clock().control().to_string();
    json!({
        "type": "settings",
        "names": sitting.names(),
        "controls": control.split(" vs ").collect::<Vec<_>>(),
        "presets": PRESETS.map(|it| json!({ "name": it.name, "spelling": it.spelling })),
    })
    .to_string()
}

/// What the clock shows at `now_ms`. The text stays the same until something visible changes.
pub fn at(now_ms: u64, sitting: &Sitting) -> String {
    let clock = sitting.clock();
    let phase = sitting.phase(now_ms);
    let sides = (0..clock.players()).map(|player| side(now_ms, sitting, player));
    json!({
        "type": "face",
        "phase": phase,
        "status": status(now_ms, sitting, phase),
        "turn": clock.turn(),
        "canUndo": sitting.can_undo(),
        "sides": sides.collect::<Vec<_>>(),
    })
    .to_string()
}

fn side(now_ms: u64, sitting: &Sitting, player: usize) -> Value {
    let clock = sitting.clock();
    let dial = clock.dial(now_ms, player);
    let is_flagged = clock.flag(now_ms).is_some_and(|it| it.player == player);
    let (state, detail) = match dial {
        Dial { is_out: true, .. } => ("out", "Out of the game".into()),
        _ if is_flagged => ("flagged", "Out of time".into()),
        Dial { is_low: true, .. } => ("low", detail(dial)),
        _ => ("fine", detail(dial)),
    };
    json!({
        "name": sitting.name(player),
        "digits": digits(dial.left_ms).to_string(),
        "seconds": dial.left_ms / 1000,
        "moves": dial.moves,
        "state": state,
        "detail": detail,
    })
}

/// Such as "Move 12 · 29 moves to go · delay 4".
fn detail(dial: Dial) -> String {
    let count = |n: u16, noun| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
    let mut parts = vec![format!("Move {}", u32::from(dial.moves) + 1)];
    if let Some(Overtime::Periods(periods)) = dial.overtime {
        parts.push(format!("{} left", count(periods.into(), "period")));
    }
    if let Some(moves) = dial.moves_to_go {
        parts.push(format!("{} to go", count(moves, "move")));
    }
    if dial.delay_ms > 0 {
        parts.push(format!("delay {}", dial.delay_ms.div_ceil(1000)));
    }
    parts.join(" · ")
}

fn status(now_ms: u64, sitting: &Sitting, phase: Phase) -> String {
    let mover = sitting.name(sitting.clock().turn());
    match phase {
        Phase::Ready => format!("Any press starts the clock for {mover}."),
        Phase::Running => format!("{mover} to move."),
        Phase::Paused => format!("Paused, with {mover} to move."),
        Phase::Over if sitting.clock().flag(now_ms).is_none() => format!("Only {mover} is left."),
        Phase::Flagged | Phase::Over => format!("{mover} has run out of time."),
    }
}
