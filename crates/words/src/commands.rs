//! What commands are called.

use alloc::format;
use alloc::string::String;

use adoube_game::{Analysis, Command, Game};
use shakmaty::CastlingMode;

use crate::{Words, role_id};

/// A short name that tells `command` from all others, for a view to send back.
pub fn command_id(command: Command) -> String {
    match command {
        Command::Hint => "hint".into(),
        Command::TakeBack => "takeback".into(),
        Command::AcceptTakeback => "accept takeback".into(),
        Command::DeclineTakeback => "decline takeback".into(),
        Command::Abort => "abort".into(),
        Command::ClaimWin => "claim win".into(),
        Command::Resign(colour) => format!("resign {colour}"),
        Command::OfferDraw(_) => "offer".into(),
        Command::AcceptDraw => "accept".into(),
        Command::DeclineDraw => "decline".into(),
        Command::ClaimDraw => "claim".into(),
        Command::Promote(new) => format!("promote {}", role_id(new)),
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

impl Words {
    /// What a button for `command` says.
    pub fn label(&self, game: &Game, command: Command) -> String {
        let is_alone = game.lone_person().is_some();
        let is_robot_out = game.robot_trouble().is_some();
        self.text(match command {
            Command::Hint if game.is_hint_begun() => "button.show-move",
            Command::Hint => "button.hint",
            Command::TakeBack if game.record().is_online() => "button.ask-takeback",
            Command::TakeBack => "button.take-back",
            Command::AcceptTakeback => "button.accept-takeback",
            Command::DeclineTakeback => "button.decline-takeback",
            Command::Abort => "button.abort",
            Command::ClaimWin => "button.claim-win",
            Command::Resign(_) if is_alone => "button.resign",
            Command::Resign(colour) => return self.of_side("button.side-resigns", colour),
            Command::OfferDraw(_) => "button.offer",
            Command::AcceptDraw => "button.accept",
            Command::DeclineDraw => "button.decline",
            Command::ClaimDraw => "button.claim",
            Command::Promote(new) => return crate::capitalised(self.role(new)),
            Command::Confirm => "button.confirm",
            Command::Deny => "button.deny",
            Command::Play(m) => return self.of_move("button.play", m),
            Command::Choose(m) => return self.of_move("button.choose", m),
            Command::Vouch => "button.vouch",
            Command::Adjust => "button.adjust",
            Command::TurnBoard => "button.turn",
            Command::Stop => "button.stop",
            Command::Home if is_robot_out => "button.home-and-go-on",
            Command::Home => "button.home",
            Command::Done if is_robot_out => "button.done-by-hand",
            Command::Done => "button.done",
            Command::Pause => "button.pause",
            Command::Resume if game.clock().is_some_and(|it| it.is_started) => "button.resume",
            Command::Resume => "button.start-clock",
            Command::Press(_) if is_alone => "button.press",
            Command::Press(colour) => return self.of_side("button.side-presses", colour),
            Command::PlayOn => "button.play-on",
            Command::Analyse => "button.analyse",
            Command::Back => "button.back",
            Command::Forward => "button.forward",
            Command::MainLine => "button.main-line",
            Command::Evaluate if game.analysis().is_some_and(Analysis::is_evaluating) => {
                "button.hide-best"
            }
            Command::Evaluate => "button.show-best",
            Command::ShowSolution => "button.solution",
            Command::TryAgain => "button.try-again",
            Command::NextPuzzle => "button.next-puzzle",
            Command::Return => "button.return",
        })
    }

    /// The question to ask before a command that would be a nuisance if given by accident.
    pub fn warning(&self, command: Command) -> Option<String> {
        Some(self.text(match command {
            Command::Resign(_) => "button.sure.resign",
            Command::Abort => "button.sure.abort",
            Command::Vouch => "button.sure.vouch",
            Command::TurnBoard => "button.sure.turn",
            _ => return None,
        }))
    }
}
