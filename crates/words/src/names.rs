//! What people, pieces and results are called.

use alloc::format;
use alloc::string::String;

use adoube_game::{Draw, Ending, Seat};
use shakmaty::{Color, KnownOutcome};

/// The name of whoever sits in `seat`.
pub fn player(seat: Seat, colour: Color) -> String {
    match seat {
        Seat::Person => side(colour).into(),
        Seat::Engine { level } => format!("Adoube level {level}"),
    }
}

/// Who won, and why.
pub fn ending(ending: Ending) -> String {
    match ending {
        Ending::Checkmate(winner) => format!("Checkmate. {} wins.", side(winner)),
        Ending::Resignation(winner) => format!("{} resigned. {} wins.", side(!winner), side(winner)),
        Ending::Shown(KnownOutcome::Decisive { winner }) => {
            format!("{} wins, as the kings show.", side(winner))
        }
        Ending::Shown(KnownOutcome::Draw) => "A draw, as the kings show.".into(),
        Ending::Draw(draw) => match draw {
            Draw::Stalemate => "A draw by stalemate.",
            Draw::InsufficientMaterial => "A draw: neither side has the pieces to mate.",
            Draw::Agreement => "A draw by agreement.",
            Draw::ResignationWithoutMate => "A draw: one side resigned, but the other cannot mate.",
            Draw::Threefold => "A draw by threefold repetition.",
            Draw::FiftyMoves => "A draw by the fifty-move rule.",
            Draw::Fivefold => "A draw by fivefold repetition.",
            Draw::SeventyFiveMoves => "A draw by the seventy-five-move rule.",
        }
        .into(),
    }
}

pub(crate) fn side(colour: Color) -> &'static str {
    colour.fold_wb("White", "Black")
}
