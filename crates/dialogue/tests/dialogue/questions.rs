//! Questions about the game.

use crate::table::{blind, two_people};
use crate::typing::Desk;

const ENDING: &str = "r3k3/1P6/8/3pP3/4N3/5N2/8/R3K2R w KQ d6 0 1";

#[test]
fn pieces_are_found_by_kind_line_and_square() {
    let mut desk = Desk::at(ENDING, "en");
    desk.answers("where are the knights?", "");
    desk.answers("pieces white rooks", "");
    desk.answers("p r", "");
    desk.answers("pieces black", "");
    desk.answers("rank 5", "");
    desk.answers("s 2", "");
    desk.answers("file a", "");
    desk.answers("square echo four", "");
    desk.answers("d4?", "");
    desk.answers("position", "");
}

#[test]
fn attacks_and_legal_moves_are_listed() {
    let mut desk = Desk::at(ENDING, "en");
    desk.answers("attacks", "");
    desk.answers("what attacks a8", "");
    desk.answers("attacks d6", "");
    desk.answers("moves e5", "");
    desk.answers("moves king", "");
    desk.answers("moves d5", "");
    desk.answers("moves", "");
    desk.game.forbid_advice(0, true);
    desk.answers("attacks", "");
    desk.answers("hint", "");
}

#[test]
fn german_is_asked_and_answered() {
    let mut desk = Desk::at(ENDING, "de");
    desk.answers("wo stehen die Türme", "");
    desk.answers("Linie a", "");
    desk.answers("Angriffe e4", "");
    desk.answers("zuege e5", "");
}

#[test]
fn the_course_of_the_game_is_told() {
    let mut table = two_people().sit();
    table.types("last").hears("");
    table.after("e4 d5 exd5");
    table.types("last").hears("");
    table.types("history").hears("");
    table.types("captured").hears("");
    table.types("clocks").hears("");
    table.types("status").hears("");
    table.types("players").hears("");
}

#[test]
fn the_clocks_are_read_with_the_listeners_first() {
    let mut plan = blind().with(|it| it.next_game.clock = "5+3".parse().ok());
    plan.settings.next_game.colour = adoube_dialogue::Side::Black;
    plan.sit().types("c").hears("");
}

#[test]
fn repeat_looks_past_the_menu_and_a_typing_slip() {
    let mut table = blind().sit();
    table.will_reply("c5").carry("e2-e4").forget();
    table.types("qwerty").pick("Questions > Repeat");
    table.hears("");
    table.types("rank 5").hears("");
}
