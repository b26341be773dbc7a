//! A game's plans, for a program or for a person.

use std::io::{self, Write};

use adoube_motion::{Plan, Table, Vec2};
use serde::Serialize;

use super::pgn::Turn;

/// Everything that the robot does in one game.
pub struct Plans {
    pub start: Table,
    pub moves: Vec<(Turn, Plan)>,
    pub reset: Option<Plan>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Event {
    Start {
        pieces: Vec<Placed>,
    },
    Move {
        uci: String,
        drags: Vec<Vec<[f32; 2]>>,
    },
    Reset {
        drags: Vec<Vec<[f32; 2]>>,
    },
}

#[derive(Serialize)]
struct Placed {
    piece: char,
    at: [f32; 2],
}

impl Plans {
    /// Writes one event a line.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let pieces = self.start.men().iter().filter_map(|man| {
            Some(Placed {
                piece: man.piece.char(),
                at: man.at?.to_array(),
            })
        });
        let start = Event::Start {
            pieces: pieces.collect(),
        };
        let moves = self.moves.iter().map(|(turn, plan)| Event::Move {
            uci: turn.uci.to_string(),
            drags: drags(plan),
        });
        let reset = self
            .reset
            .iter()
            .map(|plan| Event::Reset { drags: drags(plan) });
        for event in [start].into_iter().chain(moves).chain(reset) {
            serde_json::to_writer(&mut *out, &event)?;
            writeln!(out)?;
        }
        Ok(())
    }

    /// How long the robot takes, on one line.
    pub fn summary(&self) -> String {
        let slowest = self
            .moves
            .iter()
            .max_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds));
        let moves = slowest.map_or("no moves".into(), |(turn, plan)| {
            let total_s: f32 = self.moves.iter().map(|(_, plan)| plan.seconds).sum();
            let mean_s = total_s / self.moves.len() as f32;
            format!(
                "{mean_s:.1} s a move, {total_s:.0} s in all; the slowest is {} at {:.1} s",
                turn.name, plan.seconds
            )
        });
        match &self.reset {
            Some(reset) => format!("{moves}; the reset takes {:.0} s", reset.seconds),
            None => moves,
        }
    }
}

fn drags(plan: &Plan) -> Vec<Vec<[f32; 2]>> {
    plan.drags
        .iter()
        .map(|drag| drag.iter().map(Vec2::to_array).collect())
        .collect()
}
