//! What help a player wants, and what a coach gives.

use alloc::vec::Vec;

use shakmaty::Move;

use crate::{Grade, Variation, Verdict};

/// The help that one player gets. By default, only hints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coaching {
    /// A lifted piece's squares show how good each move is.
    pub grades: bool,
    /// Hints can be asked for.
    pub hints: bool,
    /// A blunder is explained, and play waits for the choice of taking it back.
    pub blunders: bool,
}

impl Coaching {
    /// No help.
    pub const NONE: Self = Self {
        grades: false,
        hints: false,
        blunders: false,
    };
    /// Every kind.
    pub const ALL: Self = Self {
        grades: true,
        hints: true,
        blunders: true,
    };
}

impl Default for Coaching {
    fn default() -> Self {
        Self {
            hints: true,
            ..Self::NONE
        }
    }
}

/// A coach's answer, for [`Game::advise`](crate::Game::advise).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// To [`Purpose::Grade`](crate::Purpose::Grade).
    Grades(Vec<(Move, Grade)>),
    /// To [`Purpose::Judge`](crate::Purpose::Judge).
    Verdict(Verdict),
    /// To [`Purpose::Evaluate`](crate::Purpose::Evaluate).
    Line(Variation),
    /// The search failed, and play is to go on without it.
    Nothing,
}
