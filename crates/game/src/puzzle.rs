//! A position with a right answer.

use alloc::vec::Vec;

use shakmaty::{Chess, Color, Move, Position};

/// A position, and the moves that solve it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    lead_in: Option<(Chess, Move)>,
    start: Chess,
    solution: Vec<Move>,
    /// First moves that are as good as the solution's.
    equals: Vec<Move>,
}

/// Where an attempt at a puzzle stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// All is right so far, and the solver is to play this move. Keep it for a hint.
    Find(Move),
    /// The solver's move was right, and the opponent answers with this one.
    Reply(Move),
    /// The puzzle is solved.
    Solved,
    /// A move was wrong.
    Wrong {
        /// How many moves before it were right, counting both sides'.
        right_plies: usize,
    },
}

impl Puzzle {
    /// A puzzle as Lichess gives it: `moves` holds the opponent's move from `before`, then the
    /// solution. Gives `None` unless all are legal and the solver has the last.
    pub fn after_move(before: Chess, moves: &[Move]) -> Option<Self> {
        let (&first, solution) = moves.split_first()?;
        let start = before.clone().play(first).ok()?;
        let mut line = solution.iter();
        line.try_fold(start.clone(), |position, &m| position.play(m).ok())?;
        (solution.len() % 2 == 1).then(|| Self {
            lead_in: Some((before, first)),
            start,
            solution: solution.to_vec(),
            equals: Vec::new(),
        })
    }

    /// A puzzle that any one of `answers` solves, in the position that `moves` reach from `start`.
    /// Gives `None` if there is no answer, or a move is illegal.
    pub fn from_game(mut start: Chess, moves: &[Move], answers: &[Move]) -> Option<Self> {
        let mut lead_in = None;
        for &m in moves {
            lead_in = Some((start.clone(), m));
            start = start.play(m).ok()?;
        }
        let (&best, equals) = answers.split_first()?;
        answers.iter().all(|&m| start.is_legal(m)).then(|| Self {
            lead_in,
            start,
            solution: [best].into(),
            equals: equals.to_vec(),
        })
    }

    /// The position to set up. The solver is to move.
    pub fn start(&self) -> &Chess {
        &self.start
    }

    /// The position before [`start`](Self::start) and the opponent's move from it, for showing.
    pub fn lead_in(&self) -> Option<(&Chess, Move)> {
        self.lead_in.as_ref().map(|(before, m)| (before, *m))
    }

    /// The side that the solver plays.
    pub fn solver(&self) -> Color {
        self.start.turn()
    }

    /// Both sides' moves, of which the first and the last are the solver's.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// Judges both sides' `moves` since the start. Any mate by the solver is a solution.
    pub fn attempt(&self, moves: &[Move]) -> Attempt {
        let mut position = self.start.clone();
        for (ply, &expected) in self.solution.iter().enumerate() {
            let is_solvers = ply % 2 == 0;
            match moves.get(ply) {
                None if is_solvers => return Attempt::Find(expected),
                None => return Attempt::Reply(expected),
                Some(&m) if m == expected => position.play_unchecked(m),
                Some(m) if ply == 0 && self.equals.contains(m) => break,
                Some(&m) if is_solvers && mates(&position, m) => break,
                Some(_) => return Attempt::Wrong { right_plies: ply },
            }
        }
        Attempt::Solved
    }
}

fn mates(position: &Chess, m: Move) -> bool {
    let after = position.clone().play(m);
    after.is_ok_and(|after| after.is_checkmate())
}
