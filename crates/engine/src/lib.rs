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

mod analysis;
mod budget;
mod eval;
mod exchange;
mod fingerprint;
mod level;
mod node;
mod order;
mod pace;
mod quirks;
mod score;
mod search;
mod table;
mod trail;

use core::ops::ControlFlow;

use shakmaty::{Chess, Move};

pub use analysis::{Limits, Line, Progress, Study};
pub use exchange::{exchange_gain, worth};
pub use fingerprint::fingerprint;
pub use level::Level;
pub use pace::{Allowance, TimeLeft};
pub use score::Score;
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
        Search::new(self.table, trail, effort, seed, &mut stop).deepen(&root, &[])
    }

    /// Forgets what earlier analysis has found.
    pub fn new_game(&mut self) {
        self.table.fill(Slot::default());
    }

    /// Searches at full strength, and gives the best move, or `None` if there is no legal one.
    ///
    /// It finds as many of the best moves as `lines` has room for, and leaves them there, best
    /// first. Lines beyond the number of moves are left empty. With no room it still answers.
    ///
    /// `report` hears of every finished depth and may end the search there. `stop` is polled as in
    /// [`think`](Self::think).
    pub fn analyse(
        &mut self,
        study: &Study,
        lines: &mut [Line],
        mut stop: impl FnMut() -> bool,
        mut report: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Option<Answer> {
        use shakmaty::Position;
        let limits = study.limits;
        let mut answer: Option<Answer> = None;
        let mut nodes = 0;
        lines.fill(Line::default());
        for depth in 1..=limits.depth.clamp(1, 48) {
            let (_, root) = Trail::replay(study.start, study.moves);
            let mut left = root.position.legal_moves();
            if left.iter().any(|m| limits.only.contains(m)) {
                left.retain(|m| limits.only.contains(m));
            }
            for index in 0..lines.len().max(1).min(left.len()) {
                let (trail, _) = Trail::replay(study.start, study.moves);
                let effort = level::Effort {
                    nodes: limits.nodes - nodes,
                    depth,
                    oversight_percent: 0,
                    whim: 0,
                };
                let slots = self.table.len().min(1 << 14);
                let found = Search::new(&mut self.table[..slots], trail, effort, 0, &mut stop)
                    .deepen(&root, &left)?;
                nodes += found.nodes;
                if found.depth < depth && !score::is_mate(found.score) && left.len() > 1 {
                    return Some(Answer {
                        nodes,
                        ..answer.unwrap_or(found)
                    });
                }
                left.retain(|m| *m != found.best);
                if index == 0 {
                    answer = Some(found);
                }
                if let Some(line) = lines.get_mut(index) {
                    *line = Line {
                        score: found.score.into(),
                        depth,
                        moves: [found.best].into_iter().collect(),
                    };
                }
            }
            let filled = lines
                .iter()
                .take_while(|line| !line.moves.is_empty())
                .count();
            let progress = Progress {
                depth,
                reach: depth,
                nodes,
                lines: &lines[..filled],
                doubt_percent: 100,
            };
            if report(&progress).is_break() || score::is_mate(answer?.score) {
                break;
            }
        }
        answer.map(|answer| Answer { nodes, ..answer })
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
    /// being mated the negative of that. [`Score::from`] tells the two apart.
    pub score: i32,
    /// The deepest search that was finished, in plies. Zero if it was stopped very early.
    pub depth: u8,
    /// How many positions were visited.
    pub nodes: u64,
}
