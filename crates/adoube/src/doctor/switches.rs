//! The switches that have a pin each: buttons, the stop button and the end switches.

use adoube_board::Layout;
use adoube_wire::{Controls, Halt, MotionState, Switch};
use anyhow::Result;

use super::Verdict;
use crate::bench::{Awaited, Bench, Seen};

/// Longer than any contact bounces.
const BOUNCE_MS: u64 = 100;

/// A switch that a board may have.
struct Kind {
    name: &'static str,
    task: &'static str,
    wiring: fn(&Layout) -> Option<Switch>,
    is_closed: fn(Controls) -> bool,
}

const PRESS: &str = "Press and release";

const BUTTONS: [Kind; 3] = [
    Kind {
        name: "ready switch",
        task: "Turn on, and then off,",
        wiring: |it| it.panel.ready,
        is_closed: |it| it.ready,
    },
    Kind {
        name: "hint button",
        task: PRESS,
        wiring: |it| it.panel.hint,
        is_closed: |it| it.hint,
    },
    Kind {
        name: "confirm button",
        task: PRESS,
        wiring: |it| it.panel.confirm,
        is_closed: |it| it.confirm,
    },
];

const STOP: [Kind; 1] = [Kind {
    name: "stop button",
    task: PRESS,
    wiring: |it| it.panel.stop,
    is_closed: |it| it.stop,
}];

const ENDS: [Kind; 2] = [
    Kind {
        name: "x end switch",
        task: PRESS,
        wiring: |it| Some(it.gantry?.ends[0]),
        is_closed: |it| it.ends[0],
    },
    Kind {
        name: "y end switch",
        task: PRESS,
        wiring: |it| Some(it.gantry?.ends[1]),
        is_closed: |it| it.ends[1],
    },
];

pub fn test_buttons(bench: &mut Bench) -> Result<Verdict> {
    test_all(bench, &BUTTONS)
}

pub fn test_stop(bench: &mut Bench) -> Result<Verdict> {
    let verdict = test_all(bench, &STOP)?;
    let state = bench.link.motion().map(|motion| motion.state);
    if state == Some(MotionState::Halted(Halt::StopButton)) {
        bench.say("The chip halted the gantry by itself.");
    }
    Ok(verdict)
}

pub fn test_ends(bench: &mut Bench) -> Result<Verdict> {
    test_all(bench, &ENDS)
}

fn test_all(bench: &mut Bench, kinds: &[Kind]) -> Result<Verdict> {
    let (mut findings, mut is_whole) = (Vec::new(), true);
    for kind in kinds {
        if let Some(switch) = (kind.wiring)(bench.board().layout()) {
            match test(bench, kind, &bench.board().pin_name(switch.pin))? {
                Verdict::Works => {}
                Verdict::Faulty(found) => findings.extend(found),
                Verdict::Untested => is_whole = false,
            }
        }
    }
    Ok(match Verdict::of(findings) {
        Verdict::Works if !is_whole => Verdict::Untested,
        verdict => verdict,
    })
}

fn test(bench: &mut Bench, kind: &Kind, pin: &str) -> Result<Verdict> {
    let Kind {
        name,
        task,
        is_closed,
        ..
    } = kind;
    let fault = |finding: String| Ok(Verdict::of([finding]));
    if is_closed(controls(bench)) {
        bench.when_ready(&format!("The {name} is on. Turn it off, or free it"))?;
    }
    let before = controls(bench);
    if is_closed(before) {
        return fault(format!(
            "The {name} is on when left alone. Look for a short at {pin}. If it is a normally \
             closed one, use its other contact, or change its `closed` in the file."
        ));
    }
    bench.say(format!(
        "{task} the {name}. Press Enter if nothing happens, or type skip."
    ));
    let first_closed = bench.watch(Awaited::Hand, |bench| {
        let mut all = BUTTONS.iter().chain(&STOP).chain(&ENDS);
        all.find(|it| (it.is_closed)(controls(bench)) && !(it.is_closed)(before))
    })?;
    let closed = match first_closed {
        Seen::Done(closed) => closed,
        Seen::Typed(word) if word == "skip" => return Ok(Verdict::Untested),
        Seen::Typed(_) => {
            return fault(format!(
                "The {name} does nothing. Check its wire on {pin}, and its other wire."
            ));
        }
    };
    bench.say("  On.");
    bench.pause(BOUNCE_MS);
    let opened = bench.watch(Awaited::Hand, |it| {
        (!(closed.is_closed)(controls(it))).then_some(())
    })?;
    bench.pause(BOUNCE_MS);
    match opened {
        _ if closed.name != *name => fault(format!(
            "The {name} belongs on {pin}, but it acts as the {}. Swap their wires, or their pins \
             in the file.",
            closed.name
        )),
        Seen::Typed(_) => fault(format!("The {name} on {pin} sticks.")),
        Seen::Done(()) => {
            bench.say("  Off.");
            Ok(Verdict::Works)
        }
    }
}

fn controls(bench: &Bench) -> Controls {
    bench
        .link
        .report()
        .map(|report| report.controls)
        .unwrap_or_default()
}
