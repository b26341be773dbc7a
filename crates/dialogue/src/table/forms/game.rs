//! Commands for the game.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Reverse;

use adoube_game::{Command, Prompt};
use adoube_words::{capitalised, role_id};
use shakmaty::{CastlingMode, Move, Position};

use crate::intent::Intent;
use crate::scene::Scene;
use crate::table::{Choice, Form, Refusal, Row};
use crate::typed::moves;
use crate::typed::tokens::{Token, tokens};

/// Those of the commands on offer that pass a test. An argument tells them apart.
pub struct Offered(pub fn(Command) -> bool);

/// A move that is named, and not made by hand.
pub struct NamedMove;

impl Offered {
    fn commands<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = Command> + use<'a> {
        let fits = self.0;
        scene.commands.iter().copied().filter(move |&it| fits(it))
    }

    fn only(&self, scene: &Scene) -> Option<Command> {
        let mut commands = self.commands(scene);
        commands.next().filter(|_| commands.next().is_none())
    }
}

impl Form for Offered {
    /// Of two people at one board, it is the one to move who resigns.
    fn bare(&self, scene: &Scene) -> Option<Intent> {
        let own = Command::Resign(scene.game.position().turn());
        let own = self.commands(scene).find(|&it| it == own);
        self.only(scene).or(own).map(Intent::command)
    }

    fn choices(&self, _: &'static Row, scene: &Scene) -> Vec<Choice> {
        let choice = |command| {
            let word = match command {
                Command::Resign(colour) => colour.to_string(),
                Command::Promote(role) => role_id(role).into(),
                Command::Choose(m) => uci(m),
                _ => return None,
            };
            let label = scene.words.label(scene.game, command);
            Some(Choice::new(word, label, Intent::command(command)))
        };
        match self.only(scene) {
            Some(_) => Vec::new(),
            None => self.commands(scene).filter_map(choice).collect(),
        }
    }

    fn read(&self, _: &'static Row, scene: &Scene, argument: &str) -> Result<Intent, Refusal> {
        let tokens = tokens(scene.words, argument);
        let is_meant = |&command: &Command| match (command, &tokens[..]) {
            (Command::Resign(side) | Command::Press(side), &[Token::Colour(named)]) => {
                side == named
            }
            (Command::Promote(role), [.., last]) => last.role(scene.words) == Some(role),
            _ => false,
        };
        let meant = self.commands(scene).find(is_meant);
        meant.map(Intent::command).ok_or(Refusal::Misread)
    }

    fn is_available(&self, scene: &Scene) -> bool {
        self.commands(scene).next().is_some()
    }

    fn label(&self, scene: &Scene) -> Option<String> {
        let (words, command) = (scene.words, self.only(scene)?);
        Some(match (command, scene.prompt) {
            (Command::Confirm, Prompt::Confirm(m)) => {
                words.phrase("menu.confirm", &[("move", &scene.move_text(m))])
            }
            _ => words.label(scene.game, command),
        })
    }
}

impl Form for NamedMove {
    fn choices(&self, _: &'static Row, scene: &Scene) -> Vec<Choice> {
        let mut moves = scene.game.playable();
        moves.sort_by_key(|m| (m.role(), m.from(), m.to(), Reverse(m.promotion())));
        let choice = |m: Move| {
            let section = m.from().map(|from| {
                let (piece, square) = (scene.words.role(m.role()), scene.words.square(from));
                (scene.words).phrase("menu.piece-on", &[("piece", &piece), ("square", &square)])
            });
            let label = capitalised(scene.move_text(m));
            Choice {
                section,
                ..Choice::new(uci(m), label, Intent::command(Command::Play(m)))
            }
        };
        moves.into_iter().map(choice).collect()
    }

    fn read(&self, _: &'static Row, scene: &Scene, argument: &str) -> Result<Intent, Refusal> {
        (moves::read(scene, argument).ok_or(Refusal::Misread)?).map_err(Refusal::Because)
    }

    fn is_available(&self, scene: &Scene) -> bool {
        !scene.game.playable().is_empty()
    }
}

fn uci(m: Move) -> String {
    m.to_uci(CastlingMode::Chess960).to_string()
}
