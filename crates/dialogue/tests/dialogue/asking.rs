//! Speech, and whatever needs a yes.

use adoube_dialogue::{Heard, Key, Request};
use adoube_game::Command;

use crate::table::{Table, blind, two_people};

impl Table {
    fn says(&mut self, line: &str) -> &mut Self {
        self.input(|dialogue, game| dialogue.hear(game, Heard::Sure(line.into())))
    }

    fn mumbles(&mut self, lines: &[&str]) -> &mut Self {
        let lines = lines.iter().map(ToString::to_string).collect();
        self.input(|dialogue, game| dialogue.hear(game, Heard::Unsure(lines)))
    }

    #[track_caller]
    fn has_requested_nothing(&mut self) -> &mut Self {
        assert_eq!(self.requests, []);
        self
    }
}

/// Two people, with a move each made and nothing requested.
fn under_way() -> Table {
    let mut table = two_people().sit();
    table.after("e4 e5").requests.clear();
    table
}

#[test]
fn a_spoken_move_is_read_back() {
    blind()
        .sit()
        .says("g1f3")
        .hears("You played knight from g1 to f3. Make that move on the board.");
}

#[test]
fn a_spoken_move_needs_a_yes_if_that_is_wished_or_it_would_be_final() {
    let wished = blind().with(|it| it.confirm_spoken = true).sit();
    let mut binding = blind();
    binding.rules.no_takebacks = true;
    let mut online = blind().sit();
    online.brain.game.forbid_advice(online.now_ms, true);
    for mut table in [wished, binding.sit(), online] {
        table.says("g1f3").hears("Play knight from g1 to f3?");
        table.says("no").hears("Cancelled.");
        table.says("e2e4").forget().has_requested_nothing();
        table.says("yes");
        table.hears("You played pawn from e2 to e4. Make that move on the board.");
    }
}

#[test]
fn when_unsure_it_asks_about_each_guess_in_turn() {
    let mut table = blind().sit();
    table.mumbles(&["b2b4", "e2e5", "b4", "clocks", "d2d4"]);
    table.hears("Play pawn from b2 to b4?");
    table.says("no").hears("Did you say: clocks?");
    table
        .next()
        .hears("Play pawn from d2 to d4? Press choose for yes, or next for no.");
    table
        .has_requested_nothing()
        .choose()
        .hears("You played pawn from d2 to d4. Make that move on the board.");
    table.input(|dialogue, game| dialogue.hear(game, Heard::Nothing));
    table.hears("I did not catch that.");
}

#[test]
fn what_ends_a_game_needs_a_yes_from_the_voice_but_not_from_typing() {
    for (line, question) in [
        ("resign", "Does White resign?"),
        ("draw", "Offer a draw?"),
        ("quit", "Quit Adoube?"),
        ("new", "Leave this game unfinished, and start another?"),
        ("rematch", "Leave this game unfinished, and start another?"),
        ("voice off", "The board may stop speaking. Go ahead?"),
    ] {
        let mut table = under_way();
        table.says(line).hears(question).says("no").forget();
        table.mumbles(&[line]).hears(question);
        table.has_requested_nothing().says("yes");
        let mut typist = under_way();
        assert_eq!(typist.types(line).requests.len(), 1);
        assert_eq!(table.requests, typist.requests);
    }
}

#[test]
fn the_buttons_resign_and_agree_a_draw_only_after_a_yes() {
    let mut table = blind().sit();
    table
        .pick("This game > Resign")
        .hears("Resign this game? Press choose for yes, or next for no.");
    assert_eq!(table.dialogue.question().unwrap().answers[0].line, "yes");
    table.next().hears("Cancelled.").has_requested_nothing();
    table
        .pick("This game > Resign")
        .forget()
        .choose()
        .hears("White resigned. Black wins. Set the pieces up to play again.");

    let mut table = under_way();
    table
        .types("draw")
        .forget()
        .choose()
        .hears("Agree to a draw? Press choose for yes, or next for no.");
    table
        .choose()
        .hears("A draw by agreement. Set the pieces up to play again.");
}

#[test]
fn an_unsure_yes_is_no_yes() {
    let mut table = under_way();
    table.says("resign").forget().mumbles(&["yes", "e1e2"]);
    table
        .hears("I did not catch that. Does White resign?")
        .has_requested_nothing();
}

#[test]
fn a_yes_never_answers_a_question_that_the_game_has_outdated() {
    let mut table = blind().sit();
    table
        .carry("e2-e4")
        .says("resign")
        .will_reply("e5")
        .forget();
    assert_eq!(table.dialogue.question(), None);
    table
        .says("yes")
        .hears("The game has moved on, so nothing was done. Make Black's move: pawn from e7 to e5.")
        .has_requested_nothing();

    // Nor does it pass on to the question that has taken its place.
    let mut table = two_people().with(|it| it.confirm_moves = true).sit();
    table
        .says("quit")
        .lift("e2")
        .put("e4")
        .wait_ms(900)
        .forget();
    table
        .choose()
        .hears("The game has moved on, so nothing was done. Pawn from e2 to e4. Is that your move?")
        .has_requested_nothing();
    table.choose();
    assert_eq!(table.requests, [Request::Command(Command::Confirm)]);
}

#[test]
fn a_question_is_dropped_by_other_talk_and_by_time() {
    let mut table = under_way();
    table.says("resign").says("clocks").says("yes");
    table.says("resign").wait_ms(61_000).key(Key::Choose);
    table.has_requested_nothing();
}

#[test]
fn an_idle_choose_opens_the_microphone_in_silence() {
    let mut table = blind().sit();
    table.choose().hears("Your move.").has_requested_nothing();
    table.dialogue.set_can_listen(true);
    table.choose().hears("");
    assert_eq!(table.requests, [Request::Listen]);
}

#[test]
fn a_refusal_takes_the_place_of_the_receipt() {
    let mut table = blind().sit();
    table.input(|dialogue, game| {
        dialogue.type_line(game, "puzzles");
        assert!(matches!(dialogue.poll_request(), Some(Request::Puzzles(_))));
        dialogue.refuse("No puzzles are imported.");
    });
    table.hears("No puzzles are imported.");
}
