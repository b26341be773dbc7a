//! Lessons made ready for training: quiet positions, each with what it should score.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::{Path, PathBuf};

use adoube_engine::{eval, exchange_gain, worth};
use anyhow::{Context, Result};
use shakmaty::{Chess, Position, Role};

use crate::lesson::Lesson;

/// Between these scores, a game goes from open to decided.
const OPEN_LEAD: f32 = 200.0;
const DECIDED_LEAD: f32 = 500.0;
/// The teacher counts the material up to this in full, and about half of what is beyond.
const MATERIAL_COUNTED: f32 = 300.0;

/// Positions, in the form `I` that a model takes them in.
pub struct Course<I> {
    pub samples: Vec<Sample<I>>,
    /// Which samples are a move away from the same position.
    pub lessons: Vec<Range<usize>>,
}

pub struct Sample<I> {
    pub input: I,
    /// In centipawns, for the side to move.
    pub target: f32,
}

impl<I: for<'a> From<&'a Chess>> Course<I> {
    pub fn new() -> Self {
        Self {
            samples: Vec::new(),
            lessons: Vec::new(),
        }
    }

    /// Reads one lesson in every `stride` from files that `play` wrote.
    pub fn read(paths: &[PathBuf], stride: usize) -> Result<Self> {
        let mut course = Self::new();
        for path in paths {
            course.read_file(path, stride)?;
        }
        Ok(course)
    }

    fn read_file(&mut self, path: &Path, stride: usize) -> Result<()> {
        let name = path.display();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        for (line, number) in BufReader::new(file).lines().zip(1..).step_by(stride) {
            let place = || format!("{name}, line {number}");
            let line = line.with_context(place)?;
            if !line.trim().is_empty() {
                self.add(&line.parse().with_context(place)?);
            }
        }
        Ok(())
    }

    /// Adds the positions that `lesson` leads to, unless a search would look past them.
    pub fn add(&mut self, lesson: &Lesson) {
        let first = self.samples.len();
        for &(m, score) in &lesson.moves {
            let mut position = lesson.position.clone();
            position.play_unchecked(m);
            if is_quiet(&position) && eval::known(&position).is_none() {
                self.samples.push(Sample {
                    input: I::from(&position),
                    target: in_centipawns(-f32::from(score), material_lead(&position)),
                });
            }
        }
        if self.samples.len() > first {
            self.lessons.push(first..self.samples.len());
        }
    }
}

/// Whether the side to move is out of check, and has no capture that wins anything.
pub fn is_quiet(position: &Chess) -> bool {
    let gains = |&m| exchange_gain(position, m) > 0;
    !position.is_check() && !position.capture_moves().iter().any(gains)
}

pub fn material_lead(position: &Chess) -> f32 {
    let lead = |role: Role| {
        let count = |side| position.board().by_piece(role.of(side)).count() as i32;
        worth(role) * (count(position.turn()) - count(!position.turn()))
    };
    Role::ALL.into_iter().map(lead).sum::<i32>() as f32
}

/// To Stockfish an extra queen is worth about 600, since it wins little more surely than a rook.
/// The coach and the gentle levels need it to be worth a queen.
fn in_centipawns(score: f32, material: f32) -> f32 {
    let certainty = ((score.abs() - OPEN_LEAD) / (DECIDED_LEAD - OPEN_LEAD)).clamp(0.0, 1.0);
    let uncounted = (material * score.signum() - MATERIAL_COUNTED).max(0.0) / 2.0;
    score + score.signum() * certainty * uncounted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::Inputs;

    #[test]
    fn a_move_that_hangs_a_piece_teaches_nothing() {
        let line = "v1;4k3/8/8/3p4/8/8/3N3P/4K3 w - - 0 1;d2c4:-20 d2f3:250";
        let mut course = Course::<Inputs>::new();
        course.add(&line.parse().unwrap());
        let targets: Vec<_> = course.samples.iter().map(|it| it.target).collect();
        assert_eq!(targets, [-250.0]);
    }

    #[test]
    fn only_a_decided_game_is_stretched() {
        assert_eq!(in_centipawns(-600.0, -900.0), -900.0);
        assert_eq!(in_centipawns(50.0, 900.0), 50.0);
        assert_eq!(in_centipawns(600.0, -900.0), 600.0);
    }
}
