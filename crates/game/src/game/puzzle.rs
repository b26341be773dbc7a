//! Sets a puzzle, answers the solver's moves, and takes wrong ones back.

use alloc::vec::Vec;

use shakmaty::{ByColor, Move, Position};

use super::interlude::Pastime;
use super::{Closing, Game};
use crate::{Attempt, Command, Effect, HouseRules, NotNow, Note, Puzzle, Record, Seat, Solving};

/// A wrong move stands for this long, since a hand may be on its way to the right one.
const WRONG_MOVE_OPEN_MS: u64 = 1_200;
/// A promotion stands for longer, while its piece is chosen.
const WRONG_PROMOTION_OPEN_MS: u64 = 8_000;

/// A puzzle, and how the solver is faring.
pub(super) struct Trial {
    puzzle: Puzzle,
    /// The solver has given up, and the solution is being carried out.
    is_shown: bool,
    is_reported: bool,
    /// When the wrong move on the board is taken back.
    wrong_until_ms: Option<u64>,
    /// The move that was last taken back, and how many came before it.
    wrong: Option<(Move, usize)>,
}

impl Trial {
    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn move_after(&self, moves: &[Move]) -> Option<Move> {
        match self.puzzle.attempt(moves) {
            Attempt::Find(m) | Attempt::Reply(m) => Some(m),
            Attempt::Solved | Attempt::Wrong { .. } => None,
        }
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        self.wrong_until_ms
    }
}

impl Game {
    /// Begins an interlude with `puzzle`, unless advice is forbidden.
    pub fn set_puzzle(&mut self, now_ms: u64, puzzle: Puzzle) -> Result<(), NotNow> {
        if self.is_advice_forbidden() {
            return Err(NotNow);
        }
        let seats = ByColor::new_with(|side| match side == puzzle.solver() {
            true => Seat::Person,
            false => Seat::Engine { level: 1 },
        });
        // A wrong call would cost the solver the puzzle.
        let rules = HouseRules {
            careful: true,
            ..HouseRules::default()
        };
        let record = Record::new(puzzle.start().clone(), seats, rules);
        let trial = Trial {
            puzzle,
            is_shown: false,
            is_reported: false,
            wrong_until_ms: None,
            wrong: None,
        };
        self.begin_an_interlude(now_ms, record, Pastime::Puzzle(trial.into()));
        Ok(())
    }

    /// The puzzle on the board.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.trial().map(|trial| &trial.puzzle)
    }
}

impl Game {
    pub(super) fn trial(&self) -> Option<&Trial> {
        match self.pastime()? {
            Pastime::Puzzle(trial) => Some(trial),
            _ => None,
        }
    }

    pub(super) fn solving(&self) -> Option<Solving> {
        let trial = self.trial().filter(|_| !self.record.awaiting_hand)?;
        match trial.puzzle.attempt(&self.record.moves) {
            Attempt::Find(_) => Some(Solving::Find(trial.puzzle.solver())),
            Attempt::Reply(_) => None,
            Attempt::Wrong { .. } => Some(Solving::Checking),
            Attempt::Solved if trial.is_shown => Some(Solving::Shown),
            Attempt::Solved => Some(Solving::Solved),
        }
    }

    pub(super) fn tend_the_puzzle(&mut self) {
        let (now_ms, solving) = (self.tracker.now_ms(), self.solving());
        let (last, plies) = (self.record.moves.last().copied(), self.record.moves.len());
        let Some(Pastime::Puzzle(trial)) = self.pastime_mut() else {
            return;
        };
        let until_ms = trial.wrong_until_ms.take();
        trial.wrong.take_if(|&mut (_, before)| before != plies);
        match (solving, last) {
            (Some(Solving::Checking), Some(m)) => {
                let until_ms = until_ms.unwrap_or(now_ms + open_ms(m));
                if now_ms < until_ms {
                    trial.wrong_until_ms = Some(until_ms);
                    return;
                }
                trial.wrong = Some((m, plies - 1));
                self.report_the_attempt(false);
                self.jump_to(&self.right_moves());
            }
            (Some(Solving::Solved | Solving::Shown), _) if self.closing == Closing::Open => {
                self.report_the_attempt(true);
                self.closing = Closing::Due;
            }
            _ => {}
        }
    }

    /// The move to find, if a puzzle is on the board. It then counts as failed.
    pub(super) fn give_the_puzzle_away(&mut self) -> Option<Move> {
        self.report_the_attempt(false);
        self.trial()?.move_after(&self.record.moves)
    }

    pub(super) fn show_the_solution(&mut self) {
        self.report_the_attempt(false);
        self.set_the_puzzle_at(&self.right_moves(), true);
    }

    pub(super) fn set_the_puzzle_at(&mut self, moves: &[Move], is_shown: bool) {
        if let Some(Pastime::Puzzle(trial)) = self.pastime_mut() {
            (trial.is_shown, trial.wrong) = (is_shown, None);
        }
        self.jump_to(moves);
    }

    pub(super) fn puzzle_note(&self) -> Option<Note> {
        let trial = self.trial().filter(|trial| !trial.is_shown)?;
        match (trial.wrong, self.solving()) {
            (Some((m, _)), _) => Some(Note::WrongMove(m)),
            _ if self.record.moves.is_empty() => {
                let (before, m) = trial.puzzle.lead_in()?;
                Some(Note::LeadIn(before.turn(), m))
            }
            _ if self.is_move_named() => None,
            (_, None | Some(Solving::Find(_))) => Some(Note::RightMove),
            _ => None,
        }
    }

    pub(super) fn puzzle_commands(&self) -> Vec<Command> {
        let Some(trial) = self.trial() else {
            return Vec::new();
        };
        let is_open = !trial.is_shown && self.solving() != Some(Solving::Solved);
        let has_begun = trial.is_shown || !self.record.moves.is_empty();
        let commands = [
            is_open.then_some(Command::ShowSolution),
            has_begun.then_some(Command::TryAgain),
            Some(Command::NextPuzzle),
        ];
        commands.into_iter().flatten().collect()
    }

    /// The moves on the board, less one that is wrong or has yet to be carried out.
    fn right_moves(&self) -> Vec<Move> {
        let moves = &self.record.moves;
        let is_amiss = self.record.awaiting_hand || self.solving() == Some(Solving::Checking);
        moves[..moves.len() - usize::from(is_amiss)].to_vec()
    }

    /// Only the first outcome counts.
    fn report_the_attempt(&mut self, is_solved: bool) {
        if let Some(Pastime::Puzzle(trial)) = self.pastime_mut()
            && !core::mem::replace(&mut trial.is_reported, true)
        {
            self.effects.push_back(Effect::Attempted { is_solved });
        }
    }
}

fn open_ms(wrong: Move) -> u64 {
    match wrong.is_promotion() {
        true => WRONG_PROMOTION_OPEN_MS,
        false => WRONG_MOVE_OPEN_MS,
    }
}
