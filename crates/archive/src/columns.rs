//! How the parts of a record are spelt in the database. Stored games depend on every word here.

use adoube_clock::Times;
use adoube_game::{Coaching, Draw, Ending, Record, Seat, Timing};
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, KnownOutcome, Move, Position, PositionError};

pub(crate) fn write_position(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

pub(crate) fn read_position(fen: &str, mode: CastlingMode) -> Option<Chess> {
    let fen: Fen = fen.parse().ok()?;
    // Whatever a game was allowed to start from must come back.
    fen.into_position(mode)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}

pub(crate) fn write_moves(record: &Record) -> String {
    let mode = record.start.castles().mode();
    let words: Vec<_> = record
        .moves
        .iter()
        .map(|m| m.to_uci(mode).to_string())
        .collect();
    words.join(" ")
}

pub(crate) fn read_moves(text: &str, start: &Chess) -> Option<Vec<Move>> {
    let mut position = start.clone();
    text.split_whitespace()
        .map(|word| {
            let legal = word.parse::<UciMove>().ok()?.to_move(&position).ok()?;
            position.play_unchecked(legal);
            Some(legal)
        })
        .collect()
}

pub(crate) fn write_seat(seat: Seat) -> String {
    match seat {
        Seat::Person => "person".into(),
        Seat::Engine { level } => format!("engine {level}"),
    }
}

pub(crate) fn read_seat(text: &str) -> Option<Seat> {
    match text.split_once(' ') {
        None if text == "person" => Some(Seat::Person),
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

pub(crate) fn write_ending(ending: Ending) -> String {
    let cause = match ending {
        Ending::Checkmate(_) => "checkmate",
        Ending::Resignation(_) | Ending::Draw(Draw::ResignationWithoutMate) => "resignation",
        Ending::Flag(_) | Ending::Draw(Draw::FlagWithoutMate) => "flag",
        Ending::Shown(_) => "shown",
        Ending::Draw(Draw::Stalemate) => "stalemate",
        Ending::Draw(Draw::InsufficientMaterial) => "insufficient material",
        Ending::Draw(Draw::Agreement) => "agreement",
        Ending::Draw(Draw::Threefold) => "threefold",
        Ending::Draw(Draw::FiftyMoves) => "fifty moves",
        Ending::Draw(Draw::Fivefold) => "fivefold",
        Ending::Draw(Draw::SeventyFiveMoves) => "seventy-five moves",
    };
    format!("{} {cause}", ending.outcome())
}

pub(crate) fn read_ending(text: &str) -> Option<Ending> {
    let (result, cause) = text.split_once(' ')?;
    let outcome: KnownOutcome = result.parse().ok()?;
    Some(match (outcome.winner(), cause) {
        (Some(winner), "checkmate") => Ending::Checkmate(winner),
        (Some(winner), "resignation") => Ending::Resignation(winner),
        (Some(winner), "flag") => Ending::Flag(winner),
        (None, "flag") => Ending::Draw(Draw::FlagWithoutMate),
        (_, "shown") => Ending::Shown(outcome),
        (None, "resignation") => Ending::Draw(Draw::ResignationWithoutMate),
        (None, "stalemate") => Ending::Draw(Draw::Stalemate),
        (None, "insufficient material") => Ending::Draw(Draw::InsufficientMaterial),
        (None, "agreement") => Ending::Draw(Draw::Agreement),
        (None, "threefold") => Ending::Draw(Draw::Threefold),
        (None, "fifty moves") => Ending::Draw(Draw::FiftyMoves),
        (None, "fivefold") => Ending::Draw(Draw::Fivefold),
        (None, "seventy-five moves") => Ending::Draw(Draw::SeventyFiveMoves),
        _ => return None,
    })
}
