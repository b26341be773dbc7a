//! How the parts of a record are spelt in the database. Stored games depend on every word here.

use adoube_clock::Times;
use adoube_game::{Coaching, Seat, Timing};

pub(crate) fn write_seat(seat: Seat) -> String {
    match seat {
        Seat::Person => "person".into(),
        Seat::Remote => "remote".into(),
        Seat::Engine { level } => format!("engine {level}"),
    }
}

pub(crate) fn read_seat(text: &str) -> Option<Seat> {
    match text.split_once(' ') {
        None if text == "person" => Some(Seat::Person),
        None if text == "remote" => Some(Seat::Remote),
        Some(("engine", level)) => level.parse().ok().map(|level| Seat::Engine { level }),
        _ => None,
    }
}

pub(crate) fn write_times(timing: &Timing) -> String {
    let times: Vec<_> = timing.times.iter().map(Times::to_string).collect();
    times.join(",")
}

pub(crate) fn read_times(text: &str) -> Option<Vec<Times>> {
    let times = text.split_terminator(',');
    times.map(|times| times.parse().ok()).collect()
}

pub(crate) fn write_coaching(coaching: Coaching) -> String {
    let parts = [
        coaching.grades.then_some("grades"),
        coaching.hints.then_some("hints"),
        coaching.blunders.then_some("blunders"),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

pub(crate) fn read_coaching(text: &str) -> Option<Coaching> {
    let mut coaching = Coaching::NONE;
    for word in text.split_whitespace() {
        match word {
            "grades" => coaching.grades = true,
            "hints" => coaching.hints = true,
            "blunders" => coaching.blunders = true,
            _ => return None,
        }
    }
    Some(coaching)
}
