//! Everything that the page shows. `docs/page-protocol.md` describes the fields.

mod actions;
mod broadcast;
mod gantry;
mod lights;

use adoube_archive::StoredGame;
use adoube_board::Robot;
use adoube_brain::Brain;
use adoube_engine::Level;
use adoube_game::{Activity, Prompt};
use adoube_sim::VirtualBoard;
use adoube_words as words;
use serde_json::json;
use shakmaty::{Color, Position};

pub use self::actions::{AGAIN, BACK};
pub use self::broadcast::{Broadcaster, Feeds};
use super::keeper::Keeper;
use super::machine::{Machine, Source};
use super::request::NewGame;
use super::thinker::Thinker;
use crate::game_json::GameJson;

/// All that there is to show.
pub struct Scene<'a> {
    pub brain: &'a Brain,
    pub machine: &'a Machine,
    pub keeper: &'a Keeper,
    pub thinker: &'a Thinker,
    /// The game that is being acted out.
    pub acted: Option<&'a StoredGame>,
    /// The engine is about to begin another game against itself.
    pub next_game_is_due: bool,
}

impl Scene<'_> {
    fn virtual_board(&self) -> Option<&VirtualBoard> {
        self.machine.as_virtual().map(|it| &it.board)
    }

    fn robot(&self) -> Option<&Robot> {
        self.brain.link().board().robot()
    }

    fn game(&self) -> GameJson {
        match self.acted {
            Some(&StoredGame { id, started_at, .. }) => GameJson::new(&StoredGame {
                id,
                started_at,
                record: self.brain.game.record().clone(),
            }),
            None => GameJson::new(self.keeper.game()),
        }
    }

    fn notes(&self) -> Vec<String> {
        let own = [
            (self.keeper.trouble()).map(|cause| format!("This game is not being saved: {cause}.")),
            self.machine.trouble(Source::Chip, self.brain),
            self.machine.trouble(Source::Controller, self.brain),
            (self.acted).map(|game| format!("Game {} is being acted out.", game.id)),
            (self.next_game_is_due).then(|| "The next game starts in a moment.".into()),
        ];
        let of_the_game = self.brain.game.notes().into_iter().map(words::note);
        let own = own.into_iter().flatten().chain(self.thinker.notes());
        own.chain(of_the_game).collect()
    }
}

/// The `view` message.
fn view(scene: &Scene) -> String {
    let game = &scene.brain.game;
    let prompt = game.prompt();
    let is_over = matches!(prompt, Prompt::Over(_) | Prompt::ActedOut);
    let faults: Vec<_> = game
        .tracker()
        .faults()
        .flat_map(|fault| fault.squares())
        .map(|square| square.to_string())
        .collect();
    let levels: Vec<_> = Level::all()
        .map(|level| json!({"level": level.number(), "name": level.name()}))
        .collect();
    json!({
        "type": "view",
        "game": scene.game(),
        "turn": (!is_over).then(|| game.tracker().position().turn().to_string()),
        "facing": game.lone_person().unwrap_or(Color::White).to_string(),
        "thinking": game.is_thinking(),
        "status": words::status(game),
        "prompt": {"text": words::prompt(game), "tone": tone(prompt)},
        "notes": scene.notes(),
        "lights": lights::meanings(game),
        "faults": faults,
        "actions": actions::actions(game, scene.virtual_board()),
        "promotion": actions::promotion(game),
        "position": game.tracker().position().board().to_string(),
        "pieces": gantry::pieces(scene),
        "robot": gantry::robot(scene),
        "rig": scene.machine.as_virtual().map(|it| it.rig.clone().turned_if(game.tracker().is_turned())),
        "options": {"levels": levels, "last": NewGame::like(&scene.keeper.game().record), "readsPieces": game.tracker().pieces().is_some()},
    })
    .to_string()
}

fn tone(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::NoBoard | Prompt::Thinking => "wait",
        Prompt::BoardLost | Prompt::Robot(Activity::Asking(..)) => "fix",
        Prompt::Robot(_) => "wait",
        Prompt::Arrange(..) | Prompt::Fix(_) | Prompt::PutBack(..) | Prompt::Confirm(_) => "fix",
        Prompt::Over(_) | Prompt::ActedOut => "over",
        _ => "play",
    }
}
