//! Leads a hand through a set-up or a repair, at its own pace.

use alloc::string::String;

use adoube_game::Prompt;
use adoube_sense::{Footprint, Leg, Repair, Situation, Step};
use shakmaty::Position;

use super::script::Script;
use crate::Topic;
use crate::scene::{SLIP_SQUARES, Scene, sentences};

/// A player who has done the last step, or has just asked for a position, waits for the next.
const LISTENING_MS: u64 = 400;
/// One who is putting a slip right needs a moment to do so.
const SLIP_MS: u64 = 1_000;
/// One who sets many pieces up in an order of their own is left alone until they stop.
const BUSY_MS: u64 = 6_000;

#[derive(Default)]
pub(super) struct Repairs {
    /// The step that was last given.
    given: Option<Step>,
}

impl Repairs {
    /// Gives the step that has stood since `since_ms`, if it is time to, and says whether it was.
    pub fn lead(
        &mut self,
        scene: Scene,
        since_ms: u64,
        is_awaited: bool,
        script: &mut Script,
    ) -> bool {
        let (Situation::Arranging(repair) | Situation::Mistake(repair)) =
            scene.game.tracker().situation()
        else {
            return false;
        };
        let is_followed = self.given.is_some_and(|step| is_done(step, repair));
        let wait_ms = match self.given {
            Some(given) if is_half_of(repair.step, given) => return false,
            _ if is_followed => LISTENING_MS,
            None if is_awaited => LISTENING_MS,
            Some(_) if (repair.missing | repair.extra).count() > SLIP_SQUARES => BUSY_MS,
            _ => SLIP_MS,
        };
        let is_due = script.has_reached(since_ms + wait_ms);
        if is_due {
            script.say(Topic::Prompt, self.instruction(scene, repair, is_followed));
            self.given = Some(repair.step);
        }
        is_due
    }

    /// Says that all is well, if it has just become so.
    pub fn finish(&mut self, scene: Scene, script: &mut Script) -> bool {
        let is_finished = self.given.is_some() && scene.game.tracker().is_at_rest();
        if is_finished {
            self.given = None;
            script.say(Topic::Touch, scene.words.text("narrator.in-place"));
        }
        is_finished
    }

    fn instruction(&self, scene: Scene, repair: Repair, is_followed: bool) -> String {
        let words = scene.words;
        let wrong = (repair.missing | repair.extra).count();
        let is_a_mistake = matches!(scene.game.prompt(), Prompt::Fix(_));
        let step = match is_a_mistake {
            true => words.step_back(repair.step),
            false => words.step(repair.step),
        };
        let is_first = is_a_mistake && self.given.is_none() && wrong <= 2;
        match objection(scene, repair.step).filter(|_| is_first) {
            Some(key) => sentences([words.text(key), step]),
            None if is_followed => step,
            None => scene.first_of(step, wrong),
        }
    }
}

/// What is wrong with the move that `step` undoes, if it was meant as one.
fn objection(scene: Scene, step: Step) -> Option<&'static str> {
    let Step::Move { piece, from, to } = step else {
        return None;
    };
    let (tracker, tried) = (scene.game.tracker(), Leg { from: to, to: from });
    Some(match scene.awaited() {
        Some(_) => "narrator.not-the-move",
        None if piece.color != tracker.position().turn() => return None,
        None if tracker.moves().any(|m| Footprint::of(m).leg == tried) => return None,
        None if tracker.position().is_check() => "narrator.still-in-check",
        None => "narrator.not-allowed",
    })
}

fn is_done(step: Step, repair: Repair) -> bool {
    match step {
        Step::Move { to, .. } | Step::Put(_, to) => !(repair.missing | repair.extra).contains(to),
        Step::Remove(_, from) => !repair.extra.contains(from),
    }
}

/// Whether `step` is what is left of `given` once its piece is in the hand.
fn is_half_of(step: Step, given: Step) -> bool {
    matches!(given, Step::Move { piece, to, .. } if step == Step::Put(piece, to))
}
