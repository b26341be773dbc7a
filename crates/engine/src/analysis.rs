//! What a search at full strength is asked, and what it tells along the way.

use arrayvec::ArrayVec;
use shakmaty::{Chess, Move};

use crate::score::Score;

/// A game so far, whose last position is to be analysed.
#[derive(Clone, Copy, Debug)]
pub struct Study<'a> {
    /// The position that the game began from.
    pub start: &'a Chess,
    /// The moves played since, however many. An illegal one and those after it are ignored.
    pub moves: &'a [Move],
    /// When to end, and which moves to consider.
    pub limits: Limits<'a>,
}

/// The search ends at whichever limit it meets first.
#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    /// The most positions to visit.
    pub nodes: u64,
    /// The last depth to search, in plies. The engine stops at its own greatest depth anyway.
    pub depth: u8,
    /// Ends the search once the side to move can mate in this many moves or fewer, or once it
    /// is far deeper than such a mate and has found none.
    pub mate_in: Option<u16>,
    /// The moves to choose from. If none of them is legal, every legal move is considered.
    pub only: &'a [Move],
}

impl Limits<'_> {
    /// Searches until it is stopped, or can go no deeper.
    pub const NONE: Self = Self {
        nodes: u64::MAX,
        depth: u8::MAX,
        mate_in: None,
        only: &[],
    };

    /// No limit but the positions to visit.
    pub const fn nodes(nodes: u64) -> Self {
        Self {
            nodes,
            ..Self::NONE
        }
    }

    /// No limit but the depth in plies.
    pub const fn depth(depth: u8) -> Self {
        Self {
            depth,
            ..Self::NONE
        }
    }
}

/// A move, its score, and the play that is expected to follow it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// For the side that plays the first move.
    pub score: Score,
    /// The depth in plies that the score comes from.
    pub depth: u8,
    /// The move, then the best replies for both sides, all legal. Empty if the line is not in use.
    pub moves: ArrayVec<Move, { Line::MAX_MOVES }>,
}

impl Line {
    /// The most plies that a line shows.
    pub const MAX_MOVES: usize = 24;
}

/// What is known once a depth is finished.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The depth, in plies.
    pub depth: u8,
    /// The length in plies of the longest line that was followed.
    pub reach: u8,
    /// The positions visited so far.
    pub nodes: u64,
    /// The lines in use, best first.
    pub lines: &'a [Line],
    /// How much time the choice deserves: 100 is usual, an obvious move gets less, and one that
    /// keeps changing or getting worse gets more. At 0 the move is forced or the mate certain.
    pub doubt_percent: u32,
}
