//! Games played through the page's socket, and what is left of them after a `kill -9`.

use serde_json::json;

use crate::harness::Home;
use crate::player::Player;
use crate::replay::{events, movetext, replayed_movetext};

#[test]
fn a_move_that_was_shown_survives_and_the_game_carries_on() {
    let home = Home::new();
    let server = home.serve(&["--no-robot", "--against", "human"]);
    let mut player = Player::at(&server);
    player.drag("e2", "e4");
    player.until_plies(1);
    let shown = player.view["game"].clone();
    drop(server);

    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    assert_eq!(
        (&player.view["game"], &player.view["status"]),
        (&shown, &json!("Black to move"))
    );
    player.drag("c7", "c5");
    player.until_plies(2);
    assert_eq!(events(server.get("/api/games/1/trace").body()), "e2e4 c7c5");
}

#[test]
fn the_lights_lead_back_to_a_stored_game() {
    let home = Home::new();
    home.store("e4");
    let player = Player::at(&home.serve(&["--no-robot"]));
    assert_eq!(player.view["prompt"]["text"], "The pawn on e2 goes to e4.");
    assert_eq!(
        player.view["lights"],
        json!({"e2": "extra", "e4": "missing"})
    );
}

#[test]
fn a_first_game_of_chess960_is_led_from_the_usual_position() {
    let home = Home::new();
    let server = home.serve(&["--no-robot", "--chess960", "0"]);
    let mut player = Player::at(&server);
    assert_eq!(player.view["status"], "Setting up");
    player.click("set-up");
    player.until(|view| view["status"] == "Your move");
}

#[test]
fn a_trace_replays_a_game_against_the_engine_through_a_takeback_and_a_restart() {
    let home = Home::new();
    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    player.drag("e2", "e4");
    player.let_the_engine_move();
    player.click("takeback");
    player.click("set-up");
    player.until(|view| view["status"] == "Your move");
    player.drag("g1", "f3");
    player.until_plies(2);
    drop(server);

    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    player.let_the_engine_move();
    player.drag("h2", "h3");
    player.until_plies(4);
    player.let_the_engine_move();

    let [trace, pgn] =
        ["trace", "pgn"].map(|kind| server.get(&format!("/api/games/1/{kind}")).into_body());
    assert_eq!(replayed_movetext(&trace), movetext(&pgn), "{trace}");
    assert_eq!(events(&trace).matches("undo").count(), 2, "{trace}");
}

#[test]
fn a_save_that_fails_is_said_and_tried_again() {
    let home = Home::new();
    let server = home.serve(&["--no-robot", "--against", "human"]);
    let mut player = Player::at(&server);
    let database = rusqlite::Connection::open(home.database()).unwrap();
    let fill =
        "CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'no room'); END";
    database.execute(fill, []).unwrap();

    player.drag("e2", "e4");
    player.until_plies(1);
    let note = player.view["notes"][0].as_str().unwrap();
    assert!(note.starts_with("This game is not being saved: "), "{note}");

    database.execute("DROP TRIGGER full", []).unwrap();
    player.until(|view| view["notes"] == json!([]));
    assert_eq!(movetext(&home.print(&["games", "export"])), "1. e4 *");
}

#[cfg(unix)]
#[test]
fn under_nohup_the_game_goes_on_after_a_hang_up() {
    let home = Home::new();
    let server = home.serve_without_hang_ups(&["--no-robot", "--against", "human"]);
    let mut player = Player::at(&server);
    server.raise("HUP");
    player.play("e2e4");
    assert!(server.signal("TERM"));
}
