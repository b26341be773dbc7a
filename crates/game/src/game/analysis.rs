//! Free analysis: steps through a game, and lets hands try other moves.

use alloc::vec::Vec;

use shakmaty::ByColor;

use super::interlude::Pastime;
use super::{Closing, Game};
use crate::{Analysis, Command, HouseRules, NotNow, Record, Seat};

impl Game {
    /// Begins an interlude at the position after `plies` moves of `record`, which may be any game.
    /// It is refused if there are fewer moves, advice is forbidden, or that game is still on online.
    pub fn analyse(&mut self, now_ms: u64, record: &Record, plies: usize) -> Result<(), NotNow> {
        let moves = record.moves.get(..plies);
        let is_fair = !self.is_advice_forbidden() && !record.is_live();
        let moves = moves.filter(|_| is_fair).ok_or(NotNow)?;
        let seats = ByColor::new_with(|_| Seat::Person);
        let board = Record {
            moves: moves.to_vec(),
            coaching: self.kept_record().coaching,
            ..Record::new(record.start.clone(), seats, HouseRules::default())
        };
        let analysis = Analysis {
            main_line: record.moves.clone(),
            tried: Vec::new(),
            is_evaluating: false,
        };
        self.begin_an_interlude(now_ms, board, Pastime::Analysis(analysis));
        Ok(())
    }

    /// The game that is being analysed.
    pub fn analysis(&self) -> Option<&Analysis> {
        match self.pastime()? {
            Pastime::Analysis(analysis) => Some(analysis),
            _ => None,
        }
    }

    /// Has the pieces led to the position after `plies` moves of the game that is being analysed.
    pub fn go_to(&mut self, now_ms: u64, plies: usize) -> Result<(), NotNow> {
        self.advance(now_ms);
        let moves = self.analysis().and_then(|it| it.main_line.get(..plies));
        let moves = moves.ok_or(NotNow)?.to_vec();
        self.jump_to(&moves);
        Ok(())
    }
}

impl Game {
    pub(super) fn analysis_commands(&self) -> Vec<Command> {
        let (Some(analysis), moves) = (self.analysis(), &self.record.moves) else {
            return Vec::new();
        };
        let commands = [
            (!moves.is_empty()).then_some(Command::Back),
            analysis.ahead(moves).map(|_| Command::Forward),
            analysis.branch(moves).map(|_| Command::MainLine),
            Some(Command::Evaluate),
        ];
        commands.into_iter().flatten().collect()
    }

    /// Carries out one of [`analysis_commands`](Self::analysis_commands).
    pub(super) fn steer_the_analysis(&mut self, command: Command) {
        let moves = self.record.moves.clone();
        let Some(Pastime::Analysis(analysis)) = self.pastime_mut() else {
            return;
        };
        if !analysis.tried.starts_with(&moves) {
            analysis.tried.clone_from(&moves);
        }
        let line = match command {
            Command::Back => moves.split_last().map(|(_, earlier)| earlier),
            Command::Forward => analysis.ahead(&moves),
            Command::MainLine => analysis.branch(&moves).map(|ply| &moves[..ply]),
            _ => {
                analysis.is_evaluating ^= true;
                None
            }
        };
        if let Some(line) = line.map(<[_]>::to_vec) {
            self.jump_to(&line);
        }
    }

    /// Kings in the centre are no result here, so they are led back.
    pub(super) fn tend_the_analysis(&mut self) {
        if self.analysis().is_some() && self.closing == Closing::Due {
            self.lead_to_the_position(self.tracker.now_ms());
        }
    }
}
