//! Which parts of the coach each player has.

use std::str::FromStr;

use adoube_game::{Coaching, Record, Seat};
use anyhow::{Context, bail};
use serde::Deserialize;
use shakmaty::{ByColor, Color};

use super::request::Side;

/// Parts to turn on or off. Those that are left out stay as they are.
#[derive(Clone, Copy, Deserialize)]
pub struct CoachWish {
    /// For whom, or for both.
    colour: Option<Side>,
    grades: Option<bool>,
    hints: Option<bool>,
    blunders: Option<bool>,
}

/// Reads `grades,hints` or `black=all`. The parts that are not named are turned off.
impl FromStr for CoachWish {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let text = text.to_lowercase();
        let (colour, parts) = match text.split_once(['=', ':']) {
            None => (None, &*text),
            Some((name, parts)) => {
                let colour = name.trim().parse().ok().map(Side);
                let colour =
                    colour.context("the players are white and black, as in black=hints")?;
                (Some(colour), parts)
            }
        };
        let mut on = Coaching::NONE;
        for part in parts.split(',').map(str::trim) {
            match part {
                "none" | "off" => {}
                "all" | "on" => on = Coaching::ALL,
                "grades" => on.grades = true,
                "hints" => on.hints = true,
                "blunders" => on.blunders = true,
                _ => bail!("give all, none, or any of grades,hints,blunders with commas between"),
            }
        }
        Ok(Self {
            colour,
            grades: Some(on.grades),
            hints: Some(on.hints),
            blunders: Some(on.blunders),
        })
    }
}

impl CoachWish {
    /// `coaching`, changed as wished.
    pub fn applied_to(self, coaching: ByColor<Coaching>) -> ByColor<Coaching> {
        ByColor::new_with(|colour| match (self.colour, coaching[colour]) {
            (Some(Side(wished)), was) if wished != colour => was,
            (_, was) => Coaching {
                grades: self.grades.unwrap_or(was.grades),
                hints: self.hints.unwrap_or(was.hints),
                blunders: self.blunders.unwrap_or(was.blunders),
            },
        })
    }
}

/// What the game after `last` begins with. A lone player keeps their coach on changing sides.
pub fn inherited(last: &Record) -> ByColor<Coaching> {
    let is_person = |colour: Color| last.seats[colour] == Seat::Person;
    ByColor::new_with(|colour| match (is_person(colour), is_person(!colour)) {
        (false, true) => last.coaching[!colour],
        _ => last.coaching[colour],
    })
}
