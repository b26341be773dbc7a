//! The ladder of levels, and what each may spend and miss.

use shakmaty::{Chess, Position};

/// How well the engine plays. A level limits work and never time, so it plays the same moves on
/// any processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// For someone who has just learnt the moves.
    pub const GENTLEST: Self = Self(1);
    /// It thinks for about a third of a second on a PC.
    pub const STRONGEST: Self = Self(LADDER.len() as u8);
    /// Good advice in about a tenth of a second on a PC.
    pub const HINT: Self = Self(17);

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        Self::all().find(|level| level.0 == number)
    }

    /// Every level, gentlest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::GENTLEST.0..=Self::STRONGEST.0).map(Self)
    }

    /// Its place on the ladder, counting from 1.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// A word for it, to show beside the number.
    pub const fn name(self) -> &'static str {
        LADDER[self.0 as usize - 1].0
    }

    /// How hard this level tries in `position`.
    pub(crate) fn effort(self, position: &Chess) -> Effort {
        let effort = LADDER[usize::from(self.0 - 1)].1;
        if position.them().more_than_one() {
            return effort;
        }
        // Chasing a bare king for fifty moves is no kindness, so every level can finish a game.
        Effort::careful(effort.nodes.max(NODES_TO_FINISH), 0)
    }
}

/// The limits of one search.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The most positions to visit.
    pub nodes: u64,
    /// The most plies to look ahead, before captures and checks are followed up.
    pub depth: u8,
    /// The chance of not seeing a move of middling length.
    pub oversight_percent: u32,
    /// The most, in centipawns, that it gives up to play a move that it fancies.
    pub whim: u32,
}

impl Effort {
    /// Looks a few plies ahead, and not at every move.
    const fn careless(depth: u8, oversight_percent: u32, whim: u32) -> Self {
        Self {
            nodes: CARELESS_NODES,
            depth,
            oversight_percent,
            whim,
        }
    }

    /// Overlooks nothing, and goes as deep as `nodes` allows.
    const fn careful(nodes: u64, whim: u32) -> Self {
        Self {
            nodes,
            depth: u8::MAX,
            oversight_percent: 0,
            whim,
        }
    }
}

/// Enough for the depth of a careless level in all but the wildest positions.
const CARELESS_NODES: u64 = 2_000;
const NODES_TO_FINISH: u64 = 10_000;

#[rustfmt::skip]
const LADDER: [(&str, Effort); 18] = [
    ("First game", Effort::careless(1, 170, 450)),
    ("Newcomer", Effort::careless(1, 140, 250)),
    ("Beginner", Effort::careless(1, 108, 148)),
    ("Learner", Effort::careless(1, 74, 100)),
    ("Novice", Effort::careless(2, 56, 82)),
    ("Casual", Effort::careless(2, 38, 66)),
    ("Keen", Effort::careless(2, 24, 54)),
    ("Improver", Effort::careless(2, 14, 42)),
    ("Intermediate", Effort::careless(3, 8, 35)),
    ("Club", Effort::careless(3, 3, 30)),
    ("Strong club", Effort::careful(500, 24)),
    ("Tournament", Effort::careful(1_400, 18)),
    ("Expert", Effort::careful(3_200, 16)),
    ("Candidate master", Effort::careful(7_200, 14)),
    ("Master", Effort::careful(16_500, 12)),
    ("Senior master", Effort::careful(40_000, 10)),
    ("Grandmaster", Effort::careful(100_000, 10)),
    ("Champion", Effort::careful(250_000, 10)),
];
