//! What people, pieces and results are called.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use adoube_game::{Draw, Ending, Seat};
use adoube_sense::{Footprint, Leg, Wire};
use shakmaty::{Color, KnownOutcome, Move, Piece, Role};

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
        Ending::Resignation(winner) => {
            format!("{} resigned. {} wins.", side(!winner), side(winner))
        }
        Ending::Flag(winner) => {
            format!("{} ran out of time. {} wins.", side(!winner), side(winner))
        }
        Ending::Shown(KnownOutcome::Decisive { winner }) => {
            format!("{} wins, as the kings show.", side(winner))
        }
        Ending::Shown(KnownOutcome::Draw) => "A draw, as the kings show.".into(),
        Ending::Draw(draw) => match draw {
            Draw::Stalemate => "A draw by stalemate.",
            Draw::InsufficientMaterial => "A draw: neither side has the pieces to mate.",
            Draw::Agreement => "A draw by agreement.",
            Draw::ResignationWithoutMate => "A draw: one side resigned, but the other cannot mate.",
            Draw::FlagWithoutMate => "A draw: one side ran out of time, but the other cannot mate.",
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

pub(crate) fn role(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

/// Such as "white knight".
pub(crate) fn piece(piece: Piece) -> String {
    format!(
        "{} {}",
        piece.color.fold_wb("white", "black"),
        role(piece.role)
    )
}

/// Such as "knight from g1 to f3", with all that a hand must do.
pub(crate) fn describe(m: Move) -> String {
    let footprint = Footprint::of(m);
    let Leg { from, to } = footprint.leg;
    let mover = role(m.role());
    let promotion = m
        .promotion()
        .map(|new| format!(", and becomes a {}", role(new)));
    let way = match (footprint.victim, m.capture()) {
        _ if m.is_castle() => return castling(m, footprint),
        (Some(victim), _) if victim != to => {
            format!("pawn from {from} to {to}, taking the pawn on {victim} en passant")
        }
        (_, Some(victim)) => format!("{mover} on {from} takes the {} on {to}", role(victim)),
        _ if promotion.is_some() => format!("pawn on {from} goes to {to}"),
        _ => format!("{mover} from {from} to {to}"),
    };
    way + &promotion.unwrap_or_default()
}

fn castling(m: Move, footprint: Footprint) -> String {
    let legs = footprint.legs().map(|Leg { from, to }| {
        let mover = if Some(from) == m.from() {
            "king"
        } else {
            "rook"
        };
        format!("{mover} from {from} to {to}")
    });
    format!("castling, {}", legs.collect::<Vec<_>>().join(" and "))
}

/// Such as "rank 2" or "the c-file".
pub(crate) fn wire(wire: Wire) -> String {
    match wire {
        Wire::Rank(rank) => format!("rank {rank}"),
        Wire::File(file) => format!("the {file}-file"),
    }
}

pub(crate) use crate::capitalised;
