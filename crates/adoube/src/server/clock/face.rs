//! The clock as pages receive it. `page/js/clock/protocol.js` gives the types.

use adoube_clock::{Dial, Overtime, PRESETS, digits};
use adoube_words::Words;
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
pub fn at(now_ms: u64, sitting: &Sitting, words: &Words) -> String {
    let clock = sitting.clock();
    let phase = sitting.phase(now_ms);
    let sides = (0..clock.players()).map(|player| side(now_ms, sitting, player, words));
    json!({
        "type": "face",
        "phase": phase,
        "status": status(now_ms, sitting, phase, words),
        "language": words.language().code(),
        "turn": clock.turn(),
        "canUndo": sitting.can_undo(),
        "sides": sides.collect::<Vec<_>>(),
    })
    .to_string()
}

fn side(now_ms: u64, sitting: &Sitting, player: usize, words: &Words) -> Value {
    let clock = sitting.clock();
    let dial = clock.dial(now_ms, player);
    let is_flagged = clock.flag(now_ms).is_some_and(|it| it.player == player);
    let (state, detail) = match dial {
        Dial { is_out: true, .. } => ("out", words.text("table.clock.out")),
        _ if is_flagged => ("flagged", words.text("table.clock.flagged")),
        Dial { is_low: true, .. } => ("low", detail(dial, words)),
        _ => ("fine", detail(dial, words)),
    };
    json!({
        "name": sitting.name(player, words),
        "digits": digits(dial.left_ms).to_string(),
        "seconds": dial.left_ms / 1000,
        "moves": dial.moves,
        "state": state,
        "detail": detail,
    })
}

/// Such as "Move 12 · 29 moves to go · delay 4".
fn detail(dial: Dial, words: &Words) -> String {
    let number = u32::from(dial.moves) + 1;
    let mut parts = vec![words.phrase("table.clock.move", &[("number", &number)])];
    if let Some(Overtime::Periods(periods)) = dial.overtime {
        parts.push(words.counted("table.clock.periods", periods.into(), &[]));
    }
    if let Some(moves) = dial.moves_to_go {
        parts.push(words.counted("table.moves-to-go", moves.into(), &[]));
    }
    if dial.delay_ms > 0 {
        let seconds = dial.delay_ms.div_ceil(1000);
        parts.push(words.phrase("table.clock.delay", &[("seconds", &seconds)]));
    }
    parts.join(" · ")
}

fn status(now_ms: u64, sitting: &Sitting, phase: Phase, words: &Words) -> String {
    let key = match phase {
        Phase::Ready => "table.clock.ready",
        Phase::Running => "table.clock.running",
        Phase::Paused => "table.clock.paused",
        Phase::Over if sitting.clock().flag(now_ms).is_none() => "table.clock.last-one",
        Phase::Flagged | Phase::Over => "table.clock.over",
    };
    words.phrase(
        key,
        &[("name", &sitting.name(sitting.clock().turn(), words))],
    )
}
