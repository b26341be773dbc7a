//! The moves at the root, kept in order of merit as their scores come in.

use arrayvec::ArrayVec;
use shakmaty::Move;

use crate::analysis::Line;
use crate::picker::MAX_MOVES;
use crate::score::{INFINITY, is_mate};

/// A move at the root.
#[derive(Clone, Copy)]
pub struct Choice {
    pub m: Move,
    /// The depth that it was last searched to.
    pub depth: u8,
    /// The centipawns by which it seems better than it is.
    pub liking: i16,
    /// Its last exact score.
    pub score: i16,
}

impl Choice {
    pub fn new(m: Move, liking: i32) -> Self {
        Self {
            m,
            depth: 0,
            liking: liking as i16,
            score: -INFINITY as i16,
        }
    }

    /// What it is ranked by. No liking delays a mate.
    fn appeal(self) -> i32 {
        let score = self.score.into();
        if is_mate(score) {
            score
        } else {
            score + i32::from(self.liking)
        }
    }
}

/// The first few choices are the leaders: they have exact scores and are in order, and each has the
/// caller's line at the same place. The rest are only known to be worse.
pub struct Ranking<'a> {
    pub choices: ArrayVec<Choice, MAX_MOVES>,
    pub lines: &'a mut [Line],
}

impl Ranking<'_> {
    /// The place of the next move to search to `depth`.
    pub fn next(&self, depth: u8) -> Option<usize> {
        self.choices.iter().position(|choice| choice.depth < depth)
    }

    /// What the move at `place` must beat to become a leader, or `None` if it is one.
    pub fn bar(&self, place: usize) -> Option<i32> {
        let last = self.choices[..place].get(self.leaders() - 1)?.appeal();
        Some(if is_mate(last) {
            last
        } else {
            last - i32::from(self.choices[place].liking)
        })
    }

    /// Gives the move at `place` its score and line, and moves it to where it belongs as a leader.
    pub fn lead(
        &mut self,
        mut place: usize,
        score: i32,
        moves: ArrayVec<Move, { Line::MAX_MOVES }>,
    ) {
        let depth = self.choices[place].depth;
        self.choices[place].score = score as i16;
        let last = self.leaders() - 1;
        if place > last {
            self.choices[last..=place].rotate_right(1);
            place = last;
        }
        if let Some(line) = self.lines.get_mut(place) {
            *line = Line {
                score: score.into(),
                depth,
                moves,
            };
        }
        while place > 0 && self.swap_if_misplaced(place - 1) {
            place -= 1;
        }
        while place < last && self.swap_if_misplaced(place) {
            place += 1;
        }
    }

    /// The lines that have a move to show.
    pub fn lines_in_use(&self) -> &[Line] {
        &self.lines[..self.lines.len().min(self.choices.len())]
    }

    fn leaders(&self) -> usize {
        self.lines_in_use().len().max(1)
    }

    fn swap_if_misplaced(&mut self, upper: usize) -> bool {
        let is_misplaced = self.choices[upper].appeal() < self.choices[upper + 1].appeal();
        if is_misplaced {
            self.choices.swap(upper, upper + 1);
            self.lines.swap(upper, upper + 1);
        }
        is_misplaced
    }
}
