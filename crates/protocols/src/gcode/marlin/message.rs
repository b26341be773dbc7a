//! What Marlin prints.

use alloc::format;
use alloc::string::String;

use adoube_motion::Vec2;

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    /// It is done with a line, even one that it could not read or did not know.
    Ok,
    /// It has just started.
    Start,
    /// It is still working on a line.
    Busy,
    /// It wants the line with this number next.
    Resend(u32),
    Place(Vec2),
    /// Something is wrong, in words that can follow "because".
    Trouble(String),
}

impl Message {
    /// `None` for a remark, and for rubbish.
    pub fn parse(line: &str) -> Option<Self> {
        // With ADVANCED_OK, figures follow.
        if line == "ok" || line.starts_with("ok ") {
            Some(Self::Ok)
        } else if line.ends_with("start") && !line.contains(' ') {
            // The noise of a restart may come before the word.
            Some(Self::Start)
        } else if line.contains("busy:") {
            Some(Self::Busy)
        } else if let Some(number) = line.strip_prefix("Resend:") {
            number.trim().parse().ok().map(Self::Resend)
        } else if let Some(axes) = line.strip_prefix("X:") {
            let (x, rest) = axes.split_once("Y:")?;
            let (y, _) = rest.split_once(' ')?;
            let place = Vec2::new(x.trim().parse().ok()?, y.parse().ok()?);
            Some(Self::Place(place))
        } else {
            trouble(line).map(Self::Trouble)
        }
    }
}

fn trouble(line: &str) -> Option<String> {
    let error = line.strip_prefix("Error:");
    let words = error.or(line.strip_prefix("echo:"))?.trim();
    let lower = words.to_ascii_lowercase();
    let says = |part| lower.contains(part);
    let cause = if says("last line") {
        // The request to send it again comes next.
        return None;
    } else if says("unknown command") && says("m42 ") {
        "the controller cannot switch a pin. Build Marlin with DIRECT_PIN_CONTROL"
    } else if (says("unknown command") && says("m280 ")) || (says("servo") && says("range")) {
        "the controller lacks that servo. Check Marlin's NUM_SERVOS"
    } else if says("unknown command") {
        "the controller does not know a command"
    } else if says("protected pin") {
        "the controller keeps the magnet's pin for another job"
    } else if says("homing failed") {
        "homing did not find an end switch. Check the switches, and restart the controller"
    } else if says("endstops hit") {
        "the carriage hit a limit switch"
    } else if says("halted") {
        "the controller has shut itself down, and must be restarted"
    } else if says("home") && says("first") {
        "the controller has forgotten where the carriage is"
    } else {
        error.and(Some("the controller reported an error"))?
    };
    Some(format!("{cause} ({words})"))
}
