//! Adoube's chess engine: search, evaluation and levels.
//!
//! It allocates nothing and reads no clock. The caller lends it a table and asks it questions.
//!
//! ```
//! use adoube_engine::{Engine, Level, Question, Slot};
//! use shakmaty::{Chess, Position};
//!
//! let mut table = [Slot::default(); 4096];
//! let mut engine = Engine::new(&mut table);
//!
//! let start = Chess::new();
//! let question = Question { start: &start, moves: &[], level: Level::GENTLEST, seed: 7 };
//! let answer = engine.think(&question, || false).expect("the game is not over");
//! assert!(start.is_legal(answer.best));
//! ```
#![no_std]

mod budget;
mod eval;
mod exchange;
mod level;
mod node;
mod order;
mod quirks;
mod score;
mod search;
mod table;
mod trail;

use shakmaty::{Chess, Move};

pub use level::Level;
pub use table::Slot;

use search::Search;
use trail::Trail;

/// Chooses moves, in standard chess and Chess960.
///
/// It remembers nothing from one question to the next, so one engine can serve any number of
/// games, and the same question with a table of the same size always gets the same answer.
pub struct Engine<'a> {
    table: &'a mut [Slot],
}

impl<'a> Engine<'a> {
    /// Makes an engine that keeps its transposition table in `table`.
    ///
    /// Any length will do, even none. The strongest level makes use of up to a million slots.
    pub fn new(table: &'a mut [Slot]) -> Self {
        Self { table }
    }

    /// Chooses a move, or gives `None` if there is no legal one.
    ///
    /// `stop` is called before the first node and then every 256 nodes. Once it returns `true` it
    /// is not called again, and the answer is the best move so far.
    pub fn think(&mut self, question: &Question, mut stop: impl FnMut() -> bool) -> Option<Answer> {
        let (trail, root) = Trail::replay(question.start, question.moves);
        let effort = question.level.effort(&root.position);
        let seed = question.seed ^ root.key;
        Search::new(self.table, trail, effort, seed, &mut stop).deepen(&root)
    }
}

/// A game so far, and how well to play its next move.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The position that the game began from.
    pub start: &'a Chess,
    /// The moves played since, however many. An illegal one and those after it are ignored.
    pub moves: &'a [Move],
    /// How well to play.
    pub level: Level,
    /// Chooses among moves of about equal worth, and decides what a gentle level overlooks.
    pub seed: u64,
}

/// The move chosen, and what the search made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The move to play. It is always legal.
    pub best: Move,
    /// Centipawns in favour of the side to move. A mate in `n` plies scores `30_000 - n`, and
    /// being mated the negative of that.
    pub score: i32,
    /// The deepest search that was finished, in plies. Zero if it was stopped very early.
    pub depth: u8,
    /// How many positions were visited.
    pub nodes: u64,
}
