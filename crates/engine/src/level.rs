//! The ladder of levels, and what each may spend and miss.

use shakmaty::{Chess, Position};

/// How well the engine plays. A level limits work and never time, so it plays the same moves on
/// any processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// For someone who has just learnt the moves.
    pub const GENTLEST: Self = Self(1);
    /// It thinks for about a fifth of a second on a PC.
    pub const STRONGEST: Self = Self(LADDER.len() as u8);
    /// Good advice in about a tenth of a second on a PC.
    pub const HINT: Self = Self(19);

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

    /// A rough Elo rating, from games against the other levels and against Stockfish. It has not
    /// been measured against people.
    pub const fn rating(self) -> u16 {
        LADDER[self.0 as usize - 1].1
    }

    /// How hard this level tries in `position`.
    pub(crate) fn effort(self, position: &Chess) -> Effort {
        let effort = LADDER[usize::from(self.0 - 1)].2;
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

/// Each level's name, rating and effort.
#[rustfmt::skip]
const LADDER: [(&str, u16, Effort); 20] = [
    ("First game", 550, Effort::careless(1, 170, 450)),
    ("Newcomer", 650, Effort::careless(1, 140, 250)),
    ("Beginner", 750, Effort::careless(1, 108, 148)),
    ("Learner", 850, Effort::careless(1, 74, 100)),
    ("Novice", 950, Effort::careless(2, 56, 82)),
    ("Casual", 1050, Effort::careless(2, 38, 66)),
    ("Keen", 1150, Effort::careless(2, 24, 54)),
    ("Improver", 1250, Effort::careless(2, 14, 42)),
    ("Intermediate", 1350, Effort::careless(3, 8, 35)),
    ("Club", 1450, Effort::careless(3, 3, 30)),
    ("Strong club", 1550, Effort::careful(500, 24)),
    ("Tournament", 1650, Effort::careful(1_400, 18)),
    ("Advanced", 1750, Effort::careful(2_700, 16)),
    ("Contender", 1850, Effort::careful(4_500, 15)),
    ("Expert", 1950, Effort::careful(7_500, 14)),
    ("Strong expert", 2100, Effort::careful(13_000, 13)),
    ("Candidate master", 2200, Effort::careful(24_000, 12)),
    ("Master", 2300, Effort::careful(48_000, 10)),
    ("Senior master", 2400, Effort::careful(100_000, 10)),
    ("Champion", 2500, Effort::careful(220_000, 10)),
];
