//! What a table needs for clocks, coaching and puzzles, with or without a robot.

use adoube_game::{
    Advice, Coaching, Evaluation, Fault, Finding, Grade, Press, Purpose, Puzzle, Timing, Variation,
    Verdict,
};
use shakmaty::{ByColor, Color, Position};

use crate::table::{Plan, Table, legal};

/// How closely a time must match: a scan, and a contact's bounce.
const NEAR_MS: u64 = 40;

impl Plan {
    pub fn timed(mut self, control: &str, press: Press) -> Self {
        self.record.timing = Some(Timing::new(control.parse().unwrap(), press).unwrap());
        self
    }

    pub fn coached(mut self, coaching: Coaching) -> Self {
        self.record.coaching = ByColor::new_with(|_| coaching);
        self
    }
}

impl Table {
    /// Starts the clock, and gives the time.
    pub fn start_the_clock(&mut self) -> u64 {
        let started_ms = self.now_ms;
        self.command("resume");
        started_ms
    }

    /// Puts the piece in hand down, and gives the time.
    pub fn land(&mut self, square: &str) -> u64 {
        let landed_ms = self.now_ms;
        self.put(square);
        landed_ms
    }

    pub fn left_ms(&self, side: Color) -> u64 {
        self.game().clock().unwrap().dials[side].left_ms.into()
    }

    pub fn running(&self) -> Option<Color> {
        self.game().clock().unwrap().running
    }

    #[track_caller]
    pub fn assert_left(&self, side: Color, expected_ms: u64) {
        let left_ms = self.left_ms(side);
        let is_near = left_ms.abs_diff(expected_ms) <= NEAR_MS;
        assert!(is_near, "{side} has {left_ms} ms, not {expected_ms}");
    }

    pub fn purpose(&self) -> Option<Purpose> {
        self.search.map(|(_, purpose)| purpose)
    }

    pub fn coach_answers(&mut self, asked: Purpose, advice: Advice) {
        let (ticket, purpose) = self.search.take().expect("the coach was not asked");
        assert_eq!(purpose, asked);
        self.brain.game.advise(self.now_ms, ticket, advice);
        self.wait_ms(50);
    }

    /// The coach finds that the last move leaves a piece to this capture, or else that it is good.
    pub fn coach_judges(&mut self, capture: Option<&str>) {
        let fault = capture.map(|san| Fault::Leaves(legal(self.game().position(), san)));
        let played = Variation {
            evaluation: Evaluation::Centipawns(0),
            moves: vec![*self.game().record().moves.last().unwrap()],
        };
        let verdict = Verdict {
            grade: fault.map_or(Grade::Good, |_| Grade::Blunder),
            fault,
            finding: Finding {
                best: played.clone(),
                played,
                solutions: Vec::new(),
            },
        };
        self.coach_answers(Purpose::Judge, Advice::Verdict(verdict));
    }

    /// The first of `moves` is the opponent's, and the rest are the solution.
    pub fn set_puzzle(&mut self, fen: &str, moves: &str) {
        let before = adoube_sense::parse_fen(fen).unwrap();
        let mut position = before.clone();
        let play = |san| {
            let m = legal(&position, san);
            position.play_unchecked(m);
            m
        };
        let moves: Vec<_> = moves.split(' ').map(play).collect();
        let puzzle = Puzzle::after_move(before, &moves).unwrap();
        self.brain.game.set_puzzle(self.now_ms, puzzle).unwrap();
        self.wait_ms(50);
    }

    /// Hands bring the pieces to the position that the game wants.
    pub fn follow_the_lights(&mut self) {
        self.arrange(&self.game().position().board().clone());
        self.wait_s(2);
    }
}
