//! What commands are called.

use alloc::format;
use alloc::string::String;

use adoube_game::{Analysis, Command, Game};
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
        Command::Deny => "deny".into(),
        Command::Play(m) => format!("play {}", m.to_uci(CastlingMode::Chess960)),
        Command::Choose(m) => format!("choose {}", m.to_uci(CastlingMode::Chess960)),
        Command::Vouch => "vouch".into(),
        Command::Adjust => "adjust".into(),
        Command::TurnBoard => "turn".into(),
        Command::Stop => "stop".into(),
        Command::Home => "home".into(),
        Command::Done => "done".into(),
        Command::Pause => "pause".into(),
        Command::Resume => "resume".into(),
        Command::Press(colour) => format!("press {colour}"),
        Command::PlayOn => "play on".into(),
        Command::Analyse => "analyse".into(),
        Command::Back => "step back".into(),
        Command::Forward => "step forward".into(),
        Command::MainLine => "main line".into(),
        Command::Evaluate => "evaluate".into(),
        Command::ShowSolution => "solution".into(),
        Command::TryAgain => "try again".into(),
        Command::NextPuzzle => "next puzzle".into(),
        Command::Return => "return".into(),
    }
}

/// What a button for `command` says.
pub fn label(game: &Game, command: Command) -> String {
    match command {
        Command::Hint if game.is_hint_begun() => "Show the move".into(),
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
        Command::Deny => "Not that move".into(),
        Command::Play(m) => format!("Play: {}", describe(m)),
        Command::Choose(m) => format!("I played: {}", describe(m)),
        Command::Vouch => "The pieces stand right".into(),
        Command::Adjust => "I was adjusting".into(),
        Command::TurnBoard => "White sits on the other side".into(),
        Command::Stop => "Stop the robot".into(),
        Command::Home if game.robot_trouble().is_some() => "Home the robot and go on".into(),
        Command::Home => "Home the robot".into(),
        Command::Done if game.robot_trouble().is_some() => "I finished by hand".into(),
        Command::Done => "I have done that".into(),
        Command::Pause => "Pause".into(),
        Command::Resume if game.clock().is_some_and(|it| it.is_started) => "Resume".into(),
        Command::Resume => "Start the clock".into(),
        Command::Press(_) if game.lone_person().is_some() => "Press the clock".into(),
        Command::Press(colour) => format!("{} presses", side(colour)),
        Command::PlayOn => "Play on".into(),
        Command::Analyse => "Analyse on the board".into(),
        Command::Back => "Step back".into(),
        Command::Forward => "Step forward".into(),
        Command::MainLine => "Leave this line".into(),
        Command::Evaluate if game.analysis().is_some_and(Analysis::is_evaluating) => {
            "Hide the best move".into()
        }
        Command::Evaluate => "Show the best move".into(),
        Command::ShowSolution => "Show the solution".into(),
        Command::TryAgain => "Try again".into(),
        Command::NextPuzzle => "Next puzzle".into(),
        Command::Return => "Back to the game".into(),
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
