//! Everything that the page shows. `docs/page-protocol.md` describes the fields.

use adoube_brain::Brain;
use adoube_engine::Level;
use adoube_game::{Command, Game, Light, Prompt};
use adoube_sim::{Place, VirtualBoard};
use adoube_words as words;
use serde_json::{Map, Value, json};
use shakmaty::{Color, Position, Role};

use super::assist::{self, physical};
use super::keeper::Keeper;
use super::machine::Machine;
use super::request::NewGame;
use crate::game_json::GameJson;

/// What a page sends for another game like this one.
pub const AGAIN: &str = "again";
/// With more unseen moves than this to choose from, they go in the menu.
const MOST_CHOICES_IN_THE_PROMPT: usize = 2;

/// The `view` message.
pub fn view(brain: &Brain, machine: &Machine, keeper: &Keeper) -> String {
    let (game, virtual_board) = (&brain.game, machine.as_virtual());
    let board = virtual_board.map(|it| &it.board);
    let prompt = game.prompt();
    let is_over = matches!(prompt, Prompt::Over(_));
    let unsaved = keeper
        .trouble()
        .map(|cause| format!("This game is not being saved: {cause}."));
    let notes: Vec<_> = unsaved
        .into_iter()
        .chain(link_trouble(brain, machine))
        .chain(game.notes().into_iter().map(words::note))
        .collect();
    let lights: Map<_, _> = game
        .lights()
        .lit()
        .map(|(square, light)| (square.to_string(), light_name(light).into()))
        .collect();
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
        "game": GameJson::new(keeper.game()),
        "turn": (!is_over).then(|| game.tracker().position().turn().to_string()),
        "facing": game.lone_person().unwrap_or(Color::White).to_string(),
        "thinking": game.is_thinking(),
        "status": words::status(game),
        "prompt": {"text": words::prompt(game), "tone": tone(prompt)},
        "notes": notes,
        "lights": lights,
        "faults": faults,
        "actions": actions(game, board),
        "promotion": promotion(game),
        "position": game.tracker().position().board().to_string(),
        "pieces": board.map(|board| pieces(game, board)),
        "rig": virtual_board.map(|it| it.rig.clone().turned_if(game.tracker().is_turned())),
        "options": {"levels": levels, "last": NewGame::like(game.record()), "readsPieces": game.tracker().pieces().is_some()},
    })
    .to_string()
}

/// Why a real board cannot be used, as far as that is known.
pub fn link_trouble(brain: &Brain, machine: &Machine) -> Option<String> {
    let fault = brain
        .link()
        .fault()
        .map(|fault| format!("The board cannot be used: {fault}."));
    machine.trouble().map(words::capitalised).or(fault)
}

/// The `leds` message: what the virtual board shines, or what a real one was told to.
pub fn leds(brain: &Brain, machine: &Machine) -> String {
    let game = &brain.game;
    let leds = machine
        .as_virtual()
        .map_or(*brain.colours(), |it| it.board.leds());
    let colours = shakmaty::Square::ALL.map(|square| {
        let led = leds[physical(game, square) as usize];
        format!("#{:02x}{:02x}{:02x}", led.red, led.green, led.blue)
    });
    json!({"type": "leds", "colours": colours.as_slice()}).to_string()
}

fn actions(game: &Game, board: Option<&VirtualBoard>) -> Vec<Value> {
    let action = |label: &str, command: &str, place: &str, sure: Option<&str>| json!({"label": label, "command": command, "place": place, "sure": sure});
    let (prompt, commands) = (game.prompt(), game.commands());
    let choices = commands
        .iter()
        .filter(|command| matches!(command, Command::Choose(_)))
        .count();
    let place = |command| match command {
        Command::Promote(_) => None,
        Command::Confirm if matches!(prompt, Prompt::Confirm(_)) => Some("prompt"),
        // Otherwise the wait is too short for a button to do more than flicker.
        Command::Confirm => game.tracker().is_waiting_long().then_some("prompt"),
        Command::Choose(_)
            if choices <= MOST_CHOICES_IN_THE_PROMPT && !matches!(prompt, Prompt::Place(..)) =>
        {
            Some("prompt")
        }
        Command::AcceptDraw | Command::DeclineDraw | Command::ClaimDraw | Command::Adjust => {
            Some("prompt")
        }
        Command::Hint | Command::TakeBack => Some("bar"),
        _ => Some("more"),
    };
    let chores = board.map_or(Vec::new(), |board| assist::chores(game, board));
    let chores = chores.iter().map(|chore| {
        action(
            chore.label,
            chore.id,
            if chore.is_prompted { "prompt" } else { "more" },
            None,
        )
    });
    let commands = commands.iter().filter_map(|&command| {
        Some(action(
            &words::label(game, command),
            &words::command_id(command),
            place(command)?,
            words::warning(command),
        ))
    });
    let again = match prompt {
        Prompt::Over(_) => action("Play again", AGAIN, "prompt", None),
        _ => action(
            "Start again",
            AGAIN,
            "more",
            Some("Leave this game unfinished, and start another?"),
        ),
    };
    chores.chain(commands).chain([again]).collect()
}

fn promotion(game: &Game) -> Option<Value> {
    let promotion = game.tracker().promotion()?;
    let moves = game
        .tracker()
        .moves()
        .filter(|m| m.promotion() == Some(Role::Queen) && m.from() == promotion.in_hand);
    let squares: Vec<_> = moves.map(|m| m.to().to_string()).collect();
    if promotion.in_hand.is_some() && squares.is_empty() {
        return None;
    }
    let choices = game
        .commands()
        .into_iter()
        .filter_map(|command| match command {
            Command::Promote(role) => Some(json!({
                "piece": role.of(promotion.colour).char(),
                "label": words::label(game, command),
                "command": words::command_id(command),
                "chosen": promotion.chosen == Some(role),
            })),
            _ => None,
        });
    Some(
        json!({"colour": promotion.colour.to_string(), "squares": squares, "choices": choices.collect::<Vec<_>>()}),
    )
}

fn pieces(game: &Game, board: &VirtualBoard) -> Vec<Value> {
    let describe = |piece: adoube_sim::PieceView| {
        let (place, square) = match piece.place {
            Place::Board(square) => ("board", Some(square)),
            Place::Hand(square) => ("hand", square),
            _ => ("tray", None),
        };
        let square = square.map(|square| physical(game, square).to_string());
        json!({"id": piece.id.0, "piece": piece.piece.char(), "place": place, "square": square})
    };
    board.pieces().map(describe).collect()
}

fn tone(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::NoBoard | Prompt::Thinking => "wait",
        Prompt::BoardLost => "fix",
        Prompt::Arrange(..) | Prompt::Fix(_) | Prompt::PutBack(..) | Prompt::Confirm(_) => "fix",
        Prompt::Over(_) => "over",
        _ => "play",
    }
}

fn light_name(light: Light) -> &'static str {
    match light {
        Light::Missing => "missing",
        Light::Extra => "extra",
        Light::Lifted => "lifted",
        Light::Target => "target",
        Light::Capture => "capture",
        Light::From => "from",
        Light::To => "to",
        Light::Hint => "hint",
        Light::Check => "check",
        Light::Choice => "choice",
        Light::Winner => "winner",
        Light::Loser => "loser",
        Light::Drawn => "drawn",
    }
}
