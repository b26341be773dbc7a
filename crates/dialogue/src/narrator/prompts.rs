//! Says the next thing to do, once it has lasted. Most prompts pass while a hand makes a move.

use adoube_game::{Activity, Prompt, Solving};

use super::Lifts;
use super::repairs::Repairs;
use super::scoresheet::News;
use super::script::{Script, Steady};
use crate::Topic;
use crate::scene::Scene;

/// Long enough to tell a state from a flicker.
const MOMENT_MS: u64 = 200;
/// A move that is only guessed is mostly called, or finished, within this long.
const GUESS_MS: u64 = 1_500;
/// A player who knows what to do has done it by now.
const REMINDER_MS: u64 = 2_500;
/// After this long, an opponent's silence could be taken for a fault.
const LONG_THOUGHT_MS: u64 = 8_000;
/// A piece that is only being felt is back by now.
const LONG_HOLD_MS: u64 = 10_000;
/// Whoever has not done a step by now has not heard it, or is unseen by a broken sensor.
const STUCK_MS: u64 = 25_000;

#[derive(Default)]
pub(super) struct Prompter {
    prompt: Steady<Prompt>,
    said: Option<Prompt>,
    reminded: Option<Prompt>,
    repairs: Repairs,
    /// Something has broken the rhythm of move and reply, so whose turn it is must be said.
    owes_the_turn: bool,
    had_robot: bool,
}

/// How a prompt is passed on.
enum Cue {
    /// Something else says it.
    Silent,
    /// It is the normal course of play, and is said only after a break in that.
    Turn,
    /// A step towards the position.
    Repair,
    /// It is said once it has lasted for so many milliseconds.
    After(u64, Topic),
    /// The same, and it breaks the course of play.
    Break(u64, Topic),
}

impl Prompter {
    pub fn watch(&mut self, scene: Scene, news: News, lifts: Lifts, script: &mut Script) {
        self.take_the_news(scene, news, script);
        let prompt = scene.game.prompt();
        let since_ms = self.prompt.since_ms(prompt, script.now_ms);
        let cue = cue(scene, prompt, lifts);
        match cue {
            Cue::Silent => {}
            Cue::Turn => {
                self.say_the_turn(scene, prompt, script);
                self.remind(scene, prompt, since_ms, script);
            }
            _ if self.said == Some(prompt) => self.remind(scene, prompt, since_ms, script),
            Cue::Repair => {
                if (self.repairs).lead(scene, since_ms, self.owes_the_turn, script) {
                    (self.said, self.owes_the_turn) = (Some(prompt), true);
                }
            }
            Cue::After(wait_ms, topic) | Cue::Break(wait_ms, topic) => {
                if script.has_reached(since_ms + wait_ms) {
                    script.say(topic, scene.prompt());
                    self.said = Some(prompt);
                    self.owes_the_turn |= matches!(cue, Cue::Break(..));
                }
            }
        }
    }

    /// Lights go on showing what the board waits for. An ear is told once more, with any way out.
    fn remind(&mut self, scene: Scene, prompt: Prompt, since_ms: u64, script: &mut Script) {
        let game = scene.game;
        let way_out = match prompt {
            _ if self.reminded == Some(prompt) => return,
            Prompt::Arrange(..) | Prompt::Fix(_) if game.tracker().can_vouch() => {
                Some("narrator.stuck.repair")
            }
            Prompt::Place(..) => Some("narrator.stuck.move"),
            Prompt::CarryOut(..) if game.record().rules.by_touch => None,
            _ => return,
        };
        if script.has_reached(since_ms + STUCK_MS) {
            script.say(Topic::Prompt, scene.prompt());
            if let Some(key) = way_out {
                script.say(Topic::Prompt, scene.words.text(key));
            }
            self.reminded = Some(prompt);
        }
    }

    fn take_the_news(&mut self, scene: Scene, news: News, script: &mut Script) {
        if news.changes_the_board() || news.is_revived {
            *self = Self {
                owes_the_turn: news.has_begun
                    || news.has_leapt
                    || news.is_carried_out
                    || news.is_revived,
                had_robot: self.had_robot,
                ..Self::default()
            };
        }
        if self.repairs.finish(scene, script) {
            self.said = None;
        }
        // A move to be carried out says whose turn it is, until the robot fails at it.
        let is_announced =
            news.is_announced || script.has(Topic::Move) && scene.awaited().is_some();
        self.owes_the_turn &= !is_announced;
        self.owes_the_turn |= self.had_robot && !scene.has_robot();
        self.had_robot = scene.has_robot();
        if news.is_carried_out && !script.has(Topic::Result) && !script.has(Topic::Move) {
            // A robot that has finished is no reason to cut an answer short.
            match (scene.has_robot(), news.is_announced) {
                (true, true) => {}
                (true, false) => script.say(Topic::Prompt, scene.words.text("narrator.done")),
                (false, _) => script.say(Topic::Touch, scene.words.text("narrator.done")),
            }
        }
    }

    fn say_the_turn(&mut self, scene: Scene, prompt: Prompt, script: &mut Script) {
        let (is_robots, is_left_by_robot) = match prompt {
            Prompt::Robot(_) => (true, false),
            Prompt::CarryOut(..) => (false, scene.game.robot_trouble().is_some()),
            _ => (false, false),
        };
        if is_robots || is_left_by_robot || scene.game.tracker().is_at_rest() {
            self.said = None;
            if core::mem::take(&mut self.owes_the_turn) {
                let topic = if is_robots {
                    Topic::Robot
                } else {
                    Topic::Prompt
                };
                script.say(topic, scene.prompt());
            }
        }
    }
}

fn cue(scene: Scene, prompt: Prompt, lifts: Lifts) -> Cue {
    let rules = scene.game.record().rules;
    match prompt {
        Prompt::Move { .. }
        | Prompt::Awaiting(_)
        | Prompt::CarryOut(..)
        | Prompt::Puzzle(Solving::Find(_))
        | Prompt::Robot(Activity::Playing(..)) => Cue::Turn,
        Prompt::Arrange(..) | Prompt::Fix(_) => Cue::Repair,
        // It may have been knocked over, by someone who cannot see that.
        Prompt::Place(..) if rules.by_touch => Cue::After(LONG_HOLD_MS, Topic::Prompt),
        Prompt::Place(..) | Prompt::Over(_) => Cue::Silent,
        Prompt::PutBack(..) if lifts == Lifts::Moves => Cue::Silent,
        Prompt::PutBack(..)
        | Prompt::Finish(_)
        | Prompt::SwapPawn(_)
        | Prompt::PressClock(_)
        | Prompt::Puzzle(Solving::Checking) => Cue::After(REMINDER_MS, Topic::Prompt),
        Prompt::Confirm(_) if rules.confirm || rules.by_touch => Cue::Break(0, Topic::Touch),
        Prompt::Confirm(_) => Cue::Break(GUESS_MS, Topic::Touch),
        Prompt::ChoosePromotion => Cue::Break(MOMENT_MS, Topic::Touch),
        Prompt::Thinking => Cue::After(LONG_THOUGHT_MS, Topic::Prompt),
        Prompt::Paused => Cue::After(0, Topic::Prompt),
        Prompt::Blunder(_) => Cue::Break(0, Topic::Advice),
        Prompt::Puzzle(Solving::Solved | Solving::Shown) | Prompt::ActedOut => {
            Cue::After(0, Topic::Result)
        }
        Prompt::NoBoard => Cue::Break(REMINDER_MS, Topic::Link),
        Prompt::BoardLost => Cue::Break(0, Topic::Link),
        Prompt::SwitchOn => Cue::Break(MOMENT_MS, Topic::Prompt),
        Prompt::Robot(Activity::Homing | Activity::Asking(..)) => Cue::Break(0, Topic::Robot),
        Prompt::Robot(Activity::Arranging) => Cue::Break(MOMENT_MS, Topic::Robot),
    }
}
