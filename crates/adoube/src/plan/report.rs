//! A game's plans as text, for a program or for a person.

use std::io::{self, Write};

use adoube_motion::{Errand, Vec2};
use serde::Serialize;

use super::script::{Act, Purpose, Script};

#[derive(Serialize)]
struct Start {
    event: &'static str,
    pieces: Vec<Placed>,
}

#[derive(Serialize)]
struct Placed {
    piece: char,
    at: [f32; 2],
}

#[derive(Serialize)]
struct Planned {
    event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    uci: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    take_off: Vec<String>,
    drags: Vec<Vec<[f32; 2]>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bring: Vec<String>,
}

impl From<&Act> for Planned {
    fn from(act: &Act) -> Self {
        let (event, uci) = match act.purpose {
            Purpose::Move(uci) => ("move", Some(uci.to_string())),
            Purpose::SetUp => ("set_up", None),
            Purpose::Reset => ("reset", None),
        };
        let errand = |it: &Errand| format!("{}{}", it.piece.char(), it.square);
        let points = |drag: &Vec<Vec2>| drag.iter().map(Vec2::to_array).collect();
        Self {
            event,
            uci,
            take_off: act.plan.take_off.iter().map(errand).collect(),
            drags: act.plan.drags.iter().map(points).collect(),
            bring: act.plan.bring.iter().map(errand).collect(),
        }
    }
}

/// Writes one event a line.
pub fn write_json(script: &Script, out: &mut impl Write) -> io::Result<()> {
    let pieces = script.start.men().iter().filter_map(|man| {
        let (piece, at) = (man.piece.char(), man.at?.to_array());
        Some(Placed { piece, at })
    });
    let start = Start {
        event: "start",
        pieces: pieces.collect(),
    };
    write_line(&start, out)?;
    (script.acts.iter()).try_for_each(|act| write_line(&Planned::from(act), out))
}

fn write_line(event: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, event)?;
    writeln!(out)
}

/// How long the robot takes, on one line.
pub fn summary(script: &Script) -> String {
    let (moves, others): (Vec<&Act>, Vec<&Act>) =
        (script.acts.iter()).partition(|act| matches!(act.purpose, Purpose::Move(_)));
    let takes = |act: &Act| format!("{} takes {:.1} s", act.name, act.plan.seconds);
    let slowest = (moves.iter()).max_by(|a, b| a.plan.seconds.total_cmp(&b.plan.seconds));
    let played = slowest.map(|slowest| {
        let total_s: f32 = moves.iter().map(|act| act.plan.seconds).sum();
        match moves.len() {
            1 => takes(slowest),
            count => format!(
                "{:.1} s a move, {total_s:.0} s in all; the slowest is {} at {:.1} s",
                total_s / count as f32,
                slowest.name,
                slowest.plan.seconds
            ),
        }
    });
    let by_hand = match script.acts.iter().flat_map(Act::errands).count() {
        0 => None,
        1 => Some("a hand moves one piece".into()),
        count => Some(format!("a hand moves {count} pieces")),
    };
    let parts = played.into_iter().chain(others.into_iter().map(takes));
    let line = parts.chain(by_hand).collect::<Vec<_>>().join("; ");
    if line.is_empty() {
        "no moves".into()
    } else {
        line
    }
}
