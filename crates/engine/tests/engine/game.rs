//! A game for tests to set up, ask about and have played out.

use std::ops::ControlFlow;

use adoube_engine::{Answer, Engine, Level, Limits, Line, Progress, Question, Slot, Study};
use shakmaty::{CastlingMode, Chess, Color, Move, Position, fen::Fen, san::San};

/// 32 KiB, as on a small chip.
const SLOTS: usize = 4096;

pub fn go_on(_: &Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

pub fn level(number: u8) -> Level {
    Level::new(number).unwrap()
}

/// A quick level that overlooks nothing.
pub fn sound() -> Level {
    level(14)
}

#[derive(Clone, Default)]
pub struct Game {
    pub start: Chess,
    pub moves: Vec<Move>,
    pub position: Chess,
}

impl Game {
    pub fn from_fen(fen: &str) -> Self {
        let fen: Fen = fen.parse().unwrap();
        let start: Chess = fen.into_position(CastlingMode::Chess960).unwrap();
        Self {
            position: start.clone(),
            start,
            moves: Vec::new(),
        }
    }

    /// Plays moves written in SAN, with spaces between them.
    pub fn then(mut self, moves: &str) -> Self {
        for san in moves.split_whitespace() {
            self.play(self.parse(san));
        }
        self
    }

    pub fn question(&self, level: Level, seed: u64) -> Question<'_> {
        Question {
            start: &self.start,
            moves: &self.moves,
            level,
            seed,
        }
    }

    pub fn ask_until(&self, level: Level, seed: u64, stop: impl FnMut() -> bool) -> Option<Answer> {
        Engine::new(&mut vec![Slot::default(); SLOTS]).think(&self.question(level, seed), stop)
    }

    pub fn ask(&self, level: Level, seed: u64) -> Answer {
        self.ask_until(level, seed, || false).unwrap()
    }

    pub fn study<'a>(&'a self, limits: Limits<'a>) -> Study<'a> {
        Study {
            start: &self.start,
            moves: &self.moves,
            limits,
        }
    }

    /// The answer and `count` lines of a fresh engine.
    pub fn analyse(&self, limits: Limits, count: usize) -> (Answer, Vec<Line>) {
        let mut lines = vec![Line::default(); count];
        let mut memory = vec![Slot::default(); SLOTS];
        let answer =
            Engine::new(&mut memory).analyse(&self.study(limits), &mut lines, || false, go_on);
        (answer.unwrap(), lines)
    }

    pub fn parse(&self, san: &str) -> Move {
        san.parse::<San>().unwrap().to_move(&self.position).unwrap()
    }

    /// The engine's move, in SAN without a sign for check.
    pub fn choice(&self, level: Level, seed: u64) -> String {
        self.san(self.ask(level, seed).best)
    }

    pub fn san(&self, m: Move) -> String {
        San::from_move(&self.position, m).to_string()
    }

    /// Lets the engine play both sides for at most `plies`, and gives the winner.
    pub fn play_out(
        &mut self,
        white: Level,
        black: Level,
        seed: u64,
        plies: usize,
    ) -> Option<Color> {
        while self.moves.len() < plies && !self.position.is_game_over() {
            let level = self.position.turn().fold_wb(white, black);
            self.play(self.ask(level, seed).best);
        }
        self.position.outcome().winner()
    }

    pub fn play(&mut self, m: Move) {
        assert!(self.position.is_legal(m), "{m} in {:?}", self.position);
        self.position.play_unchecked(m);
        self.moves.push(m);
    }
}
