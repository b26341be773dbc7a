//! Behaviour tests as data. Each file in `scenarios/` holds traces, each under a `## title` and
//! followed by a `# =>` line with all that must come of it.

use std::fs;
use std::path::Path;

use adoube_sense::trace::{Happening, Replay};
use adoube_sense::{Event, Fault};
use shakmaty::CastlingMode;

fn outcome(trace: &str) -> String {
    let mut words = Vec::new();
    let mut replay = Replay::new(false);
    let mut note = |_, happening| {
        let Happening::Event(event) = happening else {
            return;
        };
        words.push(match event {
            Event::Move(m, _) if m.is_castle() => m.to_uci(CastlingMode::Chess960).to_string(),
            Event::Move(m, _) => m.to_uci(CastlingMode::Standard).to_string(),
            Event::Undo => "undo".into(),
            Event::Fault(Fault::Dead(square)) => format!("dead:{square}"),
            Event::Fault(Fault::Stuck(square)) => format!("stuck:{square}"),
            Event::Fault(Fault::Intermittent(square)) => format!("intermittent:{square}"),
            Event::Fault(Fault::Wire(wire)) => format!("wire:{wire:?}"),
            Event::Result(outcome) => outcome.to_string(),
            Event::SetUpAgain(_) => "again".into(),
            Event::Turned => "turned".into(),
        });
    };
    // Semicolons keep a hand's several actions on one line of the file.
    for line in trace
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(|line| line.split(';'))
    {
        replay.feed(line, &mut note).unwrap();
    }
    words.join(" ")
}

fn check(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/scenarios")
        .join(name);
    let text = fs::read_to_string(path).unwrap();
    let scenarios: Vec<_> = text.split("## ").skip(1).collect();
    assert!(!scenarios.is_empty());
    let failures: Vec<_> = scenarios
        .iter()
        .filter_map(|scenario| {
            let (title, rest) = scenario.split_once('\n').unwrap();
            let (trace, expected) = rest.split_once("# =>").unwrap();
            let found = outcome(trace);
            (found != expected.trim())
                .then(|| format!("{title}: expected `{}`, found `{found}`", expected.trim()))
        })
        .collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn untidy_hands() {
    check("hands.txt");
}

#[test]
fn special_moves() {
    check("special-moves.txt");
}

#[test]
fn broken_sensors() {
    check("faults.txt");
}

#[test]
fn settings() {
    check("settings.txt");
}

#[test]
fn other_kinds_of_sensing() {
    check("sensing.txt");
}

#[test]
fn a_robot() {
    check("robot.txt");
}
