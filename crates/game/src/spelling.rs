//! The parts of a record as text. Stored games and rooms depend on every word here.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Outcome, Position, PositionError};

use crate::{Draw, Ending, Record};

/// As FEN.
pub fn write_position(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

/// From FEN, if it is a position.
pub fn read_position(fen: &str, mode: CastlingMode) -> Option<Chess> {
    let fen: Fen = fen.parse().ok()?;
    // Whatever a game was allowed to start from must come back.
    fen.into_position(mode)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}

/// As UCI, with spaces between.
pub fn write_moves(record: &Record) -> String {
    let mode = record.start.castles().mode();
    let words: Vec<_> = record
        .moves
        .iter()
        .map(|m| m.to_uci(mode).to_string())
        .collect();
    words.join(" ")
}

/// From UCI, if every move is legal. Castling may aim at the rook or at the king's new square.
pub fn read_moves(text: &str, start: &Chess) -> Option<Vec<Move>> {
    let mut position = start.clone();
    text.split_whitespace()
        .map(|word| {
            let legal = word.parse::<UciMove>().ok()?.to_move(&position).ok()?;
            position.play_unchecked(legal);
            Some(legal)
        })
        .collect()
}

/// The result and its cause, such as `1-0 checkmate`.
pub fn write_ending(ending: Ending) -> String {
    let cause = match ending {
        Ending::Checkmate(_) => "checkmate",
        Ending::Resignation(_) | Ending::Draw(Draw::ResignationWithoutMate) => "resignation",
        Ending::Flag(_) | Ending::Draw(Draw::FlagWithoutMate) => "flag",
        Ending::Shown(_) => "shown",
        Ending::Abandoned(_) => "abandoned",
        Ending::Declared(_) => "declared",
        Ending::Aborted => "aborted",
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

/// From that.
pub fn read_ending(text: &str) -> Option<Ending> {
    let (result, cause) = text.split_once(' ')?;
    let Outcome::Known(outcome) = result.parse().ok()? else {
        return (cause == "aborted").then_some(Ending::Aborted);
    };
    Some(match (outcome.winner(), cause) {
        (Some(winner), "checkmate") => Ending::Checkmate(winner),
        (Some(winner), "resignation") => Ending::Resignation(winner),
        (Some(winner), "flag") => Ending::Flag(winner),
        (None, "flag") => Ending::Draw(Draw::FlagWithoutMate),
        (Some(winner), "abandoned") => Ending::Abandoned(winner),
        (_, "shown") => Ending::Shown(outcome),
        (_, "declared") => Ending::Declared(outcome),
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
