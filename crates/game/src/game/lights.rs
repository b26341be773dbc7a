//! Which squares to light, and why.

use adoube_sense::{Footprint, Obligation, Repair, Situation, Step, promotion_squares};
use shakmaty::{Bitboard, Color, Move, Position, Square};

use super::Game;
use crate::{Activity, Ending, Light, Lights, Prompt};

impl Game {
    /// What the board's lights should show. They say the same as [`prompt`](Self::prompt).
    pub fn lights(&self) -> Lights {
        let mut lights = Lights::DARK;
        let board = self.tracker.position().board();
        match (self.prompt(), self.tracker.situation()) {
            (Prompt::NoBoard | Prompt::BoardLost, _) => {}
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
            (Prompt::Robot(_), _) => {}
            (
                _,
                Situation::Arranging(repair)
                | Situation::Finishing(repair)
                | Situation::Mistake(repair),
            ) => light_repair(&mut lights, repair),
            (_, situation) => {
                if self.tracker.position().is_check() {
                    lights.set(board.kings() & self.tracker.position().us(), Light::Check);
                }
                match self.tracker.obligation() {
                    Some(Obligation::Move(square)) => lights.set(square, Light::From),
                    Some(Obligation::Capture(square)) => lights.set(square, Light::Capture),
                    None => {}
                }
                let hinted = self.hint.map(Footprint::of);
                match situation {
                    Situation::Holding(square) => {
                        self.light_choices(&mut lights, square);
                        let followed = hinted.filter(|hint| hint.leg.from == square);
                        lights.set(
                            followed.map_or(Bitboard::EMPTY, |hint| hint.leg.to.into()),
                            Light::Hint,
                        );
                    }
                    _ => lights.set(
                        hinted.map_or(Bitboard::EMPTY, |hint| {
                            Bitboard::from(hint.leg.from).with(hint.leg.to)
                        }),
                        Light::Hint,
                    ),
                }
            }
        }
        lights
    }

    /// Where the piece lifted from `square` can go.
    fn light_choices(&self, lights: &mut Lights, square: Square) {
        for m in self.tracker.moves().filter(|m| m.from() == Some(square)) {
            lights.set(
                Footprint::of(m).leg.to,
                if m.is_capture() {
                    Light::Capture
                } else {
                    Light::Target
                },
            );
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
