//! Which squares to light, and why.

use alloc::vec::Vec;
use core::cmp::Reverse;

use adoube_sense::{Footprint, Obligation, Repair, Situation, Step, promotion_squares};
use shakmaty::{Bitboard, Color, Move, Position, Square};

use super::Game;
use crate::{Activity, Ending, Fault, Light, Lights, Prompt, Solving};

impl Game {
    /// What the board's lights should show. They say the same as [`prompt`](Self::prompt).
    pub fn lights(&self) -> Lights {
        let mut lights = Lights::DARK;
        match (self.prompt(), self.tracker.situation()) {
            (Prompt::NoBoard | Prompt::BoardLost | Prompt::Over(Ending::Aborted), _) => {}
            // The kings have left their squares for the centre.
            (Prompt::Over(Ending::Shown(outcome)), _) => match outcome.winner() {
                Some(Color::White) => {
                    lights.set(Bitboard::CENTER & Bitboard::LIGHT_SQUARES, Light::Winner);
                }
                Some(Color::Black) => {
                    lights.set(Bitboard::CENTER & Bitboard::DARK_SQUARES, Light::Winner);
                }
                None => lights.set(Bitboard::CENTER, Light::Drawn),
            },
            (Prompt::Over(ending), _) => {
                let kings = self.position().board().kings();
                match ending.outcome().winner() {
                    Some(winner) => {
                        lights.set(kings, Light::Loser);
                        lights.set(
                            kings & self.position().board().by_color(winner),
                            Light::Winner,
                        );
                    }
                    None => lights.set(kings, Light::Drawn),
                }
            }
            (
                Prompt::Confirm(m)
                | Prompt::CarryOut(_, m)
                | Prompt::Robot(Activity::Playing(_, m)),
                _,
            ) => light_move(&mut lights, m),
            (Prompt::Robot(Activity::Asking(_, step)), _) => light_step(&mut lights, step),
            (Prompt::Robot(_) | Prompt::Puzzle(Solving::Checking | Solving::Shown), _) => {}
            (Prompt::Puzzle(Solving::Solved), _) => {
                let solver = self.record.start.turn();
                lights.set(
                    self.position().board().by_piece(solver.king()),
                    Light::Winner,
                );
            }
            (Prompt::Blunder(fault), _) => lights.set(self.danger(fault), Light::Danger),
            (
                _,
                Situation::Arranging(repair)
                | Situation::Finishing(repair)
                | Situation::Mistake(repair),
            ) => light_repair(&mut lights, repair),
            (_, situation) => self.light_the_turn(&mut lights, situation),
        }
        lights
    }

    /// What the player to move should know.
    fn light_the_turn(&self, lights: &mut Lights, situation: Situation) {
        let position = self.tracker.position();
        let king = |side| position.board().by_piece(Color::king(side));
        if let Some(side) = self.short_of_time() {
            lights.set(king(side), Light::LowTime);
        }
        if position.is_check() {
            lights.set(king(position.turn()), Light::Check);
        }
        match self.tracker.obligation() {
            Some(Obligation::Move(square)) => lights.set(square, Light::From),
            Some(Obligation::Capture(square)) => lights.set(square, Light::Capture),
            None => {}
        }
        let held = match situation {
            Situation::Holding(square) => Some(square),
            _ => None,
        };
        if let Some(square) = held {
            self.light_choices(lights, square);
        }
        if let Some((m, is_whole)) = self.suggestion() {
            let leg = Footprint::of(m).leg;
            if held.is_none() {
                lights.set(
                    m.from().filter(|_| !is_whole).unwrap_or(leg.from),
                    Light::Hint,
                );
            }
            if is_whole && held.is_none_or(|square| square == leg.from) {
                lights.set(leg.to, Light::Hint);
            }
        }
    }

    /// The squares of the reply that punishes the last move. Failing that, the move's own.
    fn danger(&self, fault: Fault) -> Bitboard {
        let m = fault.reply().or(self.record.moves.last().copied());
        m.map_or(Bitboard::EMPTY, |m| Footprint::of(m).squares())
    }

    /// Where the piece lifted from `square` can go.
    fn light_choices(&self, lights: &mut Lights, square: Square) {
        let moves = self.tracker.moves().filter(|m| m.from() == Some(square));
        let mut moves: Vec<_> = moves.map(|m| (m, self.grade_of(m))).collect();
        // A promotion's square shows the best of its four moves.
        moves.sort_by_key(|&(_, grade)| Reverse(grade));
        for (m, grade) in moves {
            let light = match grade {
                Some(grade) => Light::Graded(grade),
                None if m.is_capture() => Light::Capture,
                None => Light::Target,
            };
            lights.set(Footprint::of(m).leg.to, light);
        }
        if self.has_promotion_squares() {
            for (_, choice) in promotion_squares(self.tracker.position()) {
                lights.set(choice, Light::Choice);
            }
        }
        lights.set(square, Light::Lifted);
    }
}

fn light_move(lights: &mut Lights, m: Move) {
    let footprint = Footprint::of(m);
    lights.set(footprint.targets(), Light::To);
    lights.set(footprint.origins(), Light::From);
    lights.set(
        footprint.victim.into_iter().collect::<Bitboard>(),
        Light::Capture,
    );
}

fn light_repair(lights: &mut Lights, repair: Repair) {
    lights.set(repair.missing, Light::Missing);
    lights.set(repair.extra, Light::Extra);
    // Among many wrong squares, the next step stands out.
    if repair.missing.count() > 1 || repair.extra.count() > 1 {
        light_step(lights, repair.step);
    }
}

fn light_step(lights: &mut Lights, step: Step) {
    match step {
        Step::Move { from, to, .. } => {
            lights.set(from, Light::From);
            lights.set(to, Light::To);
        }
        Step::Put(_, to) => lights.set(to, Light::To),
        Step::Remove(_, from) => lights.set(from, Light::From),
    }
}
