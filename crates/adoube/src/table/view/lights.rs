//! The lights: what they mean, and what they shine.

use adoube_game::{Game, Grade, Light};
use adoube_wire::Rgb;
use serde_json::{Map, Value, json};
use shakmaty::Square;

use super::Scene;
use crate::table::assist::physical;

/// The `lights` field of the view.
pub fn meanings(game: &Game) -> Map<String, Value> {
    game.lights()
        .lit()
        .map(|(square, light)| (square.to_string(), light_name(light).into()))
        .collect()
}

/// The `leds` message: what the virtual board shines, or what a real one was told to.
pub fn leds(scene: &Scene) -> String {
    let brain = scene.brain;
    let leds = scene
        .virtual_board()
        .map_or(*brain.colours(), |it| it.leds());
    let colours = Square::ALL.map(|square| hex(leds[physical(&brain.game, square) as usize]));
    let has_strip = brain.link().board().layout().panel.status.is_some();
    let strip = has_strip.then(|| hex(brain.status_colour()));
    json!({"type": "leds", "colours": colours.as_slice(), "strip": strip}).to_string()
}

fn hex(led: Rgb) -> String {
    format!("#{:02x}{:02x}{:02x}", led.red, led.green, led.blue)
}

fn light_name(light: Light) -> &'static str {
    match light {
        Light::Missing => "missing",
        Light::Extra => "extra",
        Light::Lifted => "lifted",
        Light::Target => "target",
        Light::Graded(Grade::Best) => "best",
        Light::Graded(Grade::Good) => "good",
        Light::Graded(Grade::Inaccurate) => "inaccurate",
        Light::Graded(Grade::Mistake) => "mistake",
        Light::Graded(Grade::Blunder) => "blunder",
        Light::Danger => "danger",
        Light::LowTime => "low-time",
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
