//! What commands are called.

use alloc::format;
use alloc::string::String;

use adoube_game::{Command, Game};
use shakmaty::CastlingMode;

use crate::names::{capitalised, describe, role, side};

/// A short name that tells `command` from all others, for a view to send back.
pub fn command_id(command: Command) -> String {
    match command {
        Command::Hint => "hint".into(),
        Command::TakeBack => "takeback".into(),
        Command::Resign(colour) => format!("resign {colour}"),
        Command::OfferDraw(_) => "offer".into(),
        Command::AcceptDraw => "accept".into(),
        Command::DeclineDraw => "decline".into(),
        Command::ClaimDraw => "claim".into(),
        Command::Promote(new) => format!("promote {}", role(new)),
        Command::Confirm => "confirm".into(),
        Command::Choose(m) => format!("choose {}", m.to_uci(CastlingMode::Chess960)),
        Command::Vouch => "vouch".into(),
        Command::Adjust => "adjust".into(),
        Command::TurnBoard => "turn".into(),
        Command::Stop => "stop".into(),
        Command::Home => "home".into(),
        Command::Done => "done".into(),
    }
}

/// What a button for `command` says.
pub fn label(game: &Game, command: Command) -> String {
    match command {
        Command::Hint => "Hint".into(),
        Command::TakeBack => "Take back".into(),
        Command::Resign(_) if game.lone_person().is_some() => "Resign".into(),
        Command::Resign(colour) => format!("{} resigns", side(colour)),
        Command::OfferDraw(_) => "Offer a draw".into(),
        Command::AcceptDraw => "Accept the draw".into(),
        Command::DeclineDraw => "Decline".into(),
        Command::ClaimDraw => "Claim a draw".into(),
        Command::Promote(new) => capitalised(role(new).into()),
        Command::Confirm => "Confirm the move".into(),
        Command::Choose(m) => format!("I played: {}", describe(m)),
        Command::Vouch => "The pieces stand right".into(),
        Command::Adjust => "I was adjusting".into(),
        Command::TurnBoard => "White sits on the other side".into(),
        Command::Stop => "Stop the robot".into(),
        Command::Home if game.robot_trouble().is_some() => "Home the robot and go on".into(),
        Command::Home => "Home the robot".into(),
        Command::Done if game.robot_trouble().is_some() => "I finished by hand".into(),
        Command::Done => "I have done that".into(),
    }
}

/// The question to ask before a command that would be a nuisance if given by accident.
pub fn warning(command: Command) -> Option<&'static str> {
    match command {
        Command::Resign(_) => Some("Resign this game?"),
        Command::Vouch => {
            Some("Take the pieces to stand right, and sensors that disagree to be broken?")
        }
        Command::TurnBoard => Some("Read the board the other way round, with a1 where h8 was?"),
        _ => None,
    }
}
