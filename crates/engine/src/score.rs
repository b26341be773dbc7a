//! The scale that positions are scored on: centipawns for the side to move, with mates beyond.

use core::cmp::Ordering;

/// No line is followed further than this from the root, which bounds the stack.
pub const MAX_PLY: usize = 64;

/// The score of a drawn position.
pub const DRAW: i32 = 0;

/// Greater than any score.
pub const INFINITY: i32 = MATE + 1;

const MATE: i32 = 30_000;

/// No score short of mate goes beyond this.
pub const MAX_CENTIPAWNS: i32 = 20_000;

/// How a position stands for the side to move. A better score compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// Hundredths of a pawn ahead, or behind if negative.
    Centipawns(i32),
    /// It mates with this many moves of its own.
    MateIn(u16),
    /// It is mated after this many moves of its own.
    MatedIn(u16),
}

impl Default for Score {
    fn default() -> Self {
        Self::Centipawns(DRAW)
    }
}

/// Reads the scale of [`Answer::score`](crate::Answer::score).
impl From<i32> for Score {
    fn from(score: i32) -> Self {
        let score = score.clamp(-MATE, MATE);
        let moves = (plies_to_mate(score) as u16).div_ceil(2);
        match (is_mate(score), score > 0) {
            (false, _) => Self::Centipawns(score),
            (true, true) => Self::MateIn(moves),
            (true, false) => Self::MatedIn(moves),
        }
    }
}

/// Gives the scale of [`Answer::score`](crate::Answer::score).
impl From<Score> for i32 {
    fn from(score: Score) -> Self {
        match score {
            Score::Centipawns(centipawns) => centipawns,
            Score::MateIn(moves) => MATE + 1 - 2 * Self::from(moves),
            Score::MatedIn(moves) => 2 * Self::from(moves) - MATE,
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        i32::from(*self).cmp(&i32::from(*other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The score of being checkmated `ply` plies from the root. Later is better.
pub const fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

/// How far off the mate is, for either side, if `score` stands for one.
pub const fn plies_to_mate(score: i32) -> i32 {
    MATE - score.abs()
}

/// Whether `score` stands for a forced mate by either side.
pub const fn is_mate(score: i32) -> bool {
    // Mates found through the table can lie beyond `MAX_PLY`.
    plies_to_mate(score) < 1_000
}

/// Whether `score` stands for being mated, or for no move having been scored yet.
pub const fn is_lost(score: i32) -> bool {
    score < 0 && is_mate(score)
}

/// The same score, with any mate brought `plies` nearer.
pub const fn hasten_mate(score: i32, plies: i32) -> i32 {
    if is_mate(score) {
        score + score.signum() * plies
    } else {
        score
    }
}

/// The scores that a search has to tell apart: those strictly between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub struct Window {
    /// What the side to move is already sure of.
    pub alpha: i32,
    /// What the opponent will not allow, having something better elsewhere.
    pub beta: i32,
}

impl Window {
    /// Tells every score apart.
    pub const FULL: Self = Self {
        alpha: -INFINITY,
        beta: INFINITY,
    };

    /// Asks only whether the score is above `alpha`, which is much cheaper than asking what it is.
    pub const fn probe(alpha: i32) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    /// Whether no exact score is wanted.
    pub const fn is_probe(self) -> bool {
        self.beta == self.alpha + 1
    }

    /// The same window as the opponent sees it.
    pub const fn flipped(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }
}
