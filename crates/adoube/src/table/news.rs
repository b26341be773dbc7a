//! Says in the terminal when real hardware comes and goes, since there may be no page open.

use std::io::{self, Write};

use adoube_brain::Brain;
use adoube_game::{Game, Note, Prompt, RobotState};
use adoube_sense::Situation;
use adoube_words::Words;

use super::machine::{Machine, Source};

/// What the terminal was last told of each.
#[derive(Default)]
pub struct News {
    board: Option<String>,
    robot: Option<String>,
}

impl News {
    /// Prints whatever has changed.
    pub fn tell(&mut self, brain: &Brain, machine: &Machine, words: &Words) {
        let trouble = |source| machine.trouble(source, brain, words);
        let board = trouble(Source::Chip).or_else(|| of_the_board(&brain.game, words));
        let robot = trouble(Source::Controller).or_else(|| of_the_robot(&brain.game, words));
        for (told, news) in [(&mut self.board, board), (&mut self.robot, robot)] {
            if let Some(news) = news.filter(|news| told.as_ref() != Some(news)) {
                // The game can go on with nobody reading.
                let _ = writeln!(io::stderr(), "{news}");
                *told = Some(news);
            }
        }
    }
}

fn of_the_board(game: &Game, words: &Words) -> Option<String> {
    match game.prompt() {
        Prompt::BoardLost => Some(words.prompt(game)),
        _ if game.tracker().situation() == Situation::Unread => None,
        _ => Some(words.text("table.board-connected")),
    }
}

fn of_the_robot(game: &Game, words: &Words) -> Option<String> {
    match game.robot_state()? {
        RobotState::Homing => None,
        RobotState::Out(trouble) => Some(words.note(Note::Robot(trouble.clone()))),
        _ => Some(words.text("table.robot-ready")),
    }
}
