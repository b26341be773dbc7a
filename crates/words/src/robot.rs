//! What a robot has to say, in sentences.

use alloc::format;
use alloc::string::String;

use adoube_game::{Activity, Reason, Trouble};

use crate::names::{describe, side};
use crate::sentences::step;

/// A board that `has_keys` must be told when a hand has finished.
pub(crate) fn activity(activity: Activity, has_keys: bool) -> String {
    let (reason, next) = match activity {
        Activity::Homing => return "The robot is finding its home position.".into(),
        Activity::Arranging => return "The robot is setting up the pieces.".into(),
        Activity::Playing(colour, m) => return format!("{} plays {}.", side(colour), describe(m)),
        Activity::Asking(reason, next) => (reason, next),
    };
    let (why, goes) = match reason {
        Reason::Chore => ("The robot needs a hand.", "goes to"),
        Reason::Dropped => ("The robot has lost hold of a piece.", "goes to"),
        Reason::Disturbed => ("The board has changed, so the robot waits.", "goes back to"),
    };
    let then = if has_keys { " Then say so." } else { "" };
    format!("{why} {}{then}", step(next, goes))
}

pub(crate) fn trouble(trouble: &Trouble) -> String {
    match trouble {
        Trouble::Offline => "The robot does not answer. Check its cable and its power, or make its moves by hand.".into(),
        Trouble::Stopped => "The robot is stopped. Home it to go on, or make its moves by hand.".into(),
        Trouble::Interrupted => "The robot was cut off at work, and this board cannot see its pieces. If nobody has touched them, home it to go on. If not, finish by hand and say so.".into(),
        Trouble::Halted(cause) => format!("The robot has halted, because {cause}. See to that and home it, or make its moves by hand."),
        Trouble::NoPlan(cause) => format!("The robot cannot do this, because {cause}. Please do it by hand, and it will carry on."),
    }
}
