//! Games with a clock. Each control is far too long or far too short for the machine's speed to matter.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::{Home, wait_until};
use crate::player::Player;

const HOUR_MS: u64 = 3_600_000;
const TWO_PEOPLE: [&str; 5] = ["--no-robot", "--against", "human", "--clock", "60+30"];

fn ms(view: &Value, colour: &str) -> u64 {
    view["clock"][colour]["ms"].as_u64().unwrap()
}

fn until_clock(player: &mut Player, field: &str, value: &str) {
    player.until(|view| view["clock"][field] == value);
}

#[test]
fn a_control_that_cannot_be_read_gets_an_example() {
    let home = Home::new();
    for control in ["soon", "300+3", "-5"] {
        let complaint = home.complaint(&["--clock", control]);
        assert!(complaint.contains("5+3"), "{complaint}");
    }
    assert!(
        home.complaint(&["--clock", "1 vs 2 vs 3"])
            .contains("for 3 players")
    );
    assert!(home.complaint(&["--press"]).contains("--clock"));

    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    let refusal = player.ask(json!({"type": "new", "clock": "1:30"}));
    assert!(
        refusal["text"].as_str().unwrap().contains("1m30s"),
        "{refusal}"
    );
    let refusal = player.ask(json!({"type": "clock", "colour": "white", "addMs": 1}));
    assert_eq!(refusal["text"], "This game has no clock.");
}

#[test]
fn the_clock_switches_by_itself_and_reaches_the_pgn() {
    let home = Home::new();
    let server = home.serve(&TWO_PEOPLE);
    let mut player = Player::at(&server);
    assert_eq!(player.view["clock"]["state"], "unstarted");
    player.play("e2e4");
    until_clock(&mut player, "running", "black");
    let clock = &player.view["clock"];
    assert_eq!([&clock["white"]["rate"], &clock["black"]["rate"]], [0, -1]);
    assert_eq!(ms(&player.view, "white"), HOUR_MS + 30_000);
    assert_eq!(player.view["game"]["moves"][0]["leftMs"], HOUR_MS + 30_000);

    let pgn = home.print(&["games", "export"]);
    assert!(
        pgn.contains("[TimeControl \"3600+30\"]\n\n1. e4 {[%clk 1:00:30]} *"),
        "{pgn}"
    );
}

#[test]
fn a_running_time_survives_a_kill_and_nobody_pays_for_the_gap() {
    let home = Home::new();
    let server = home.serve(&TWO_PEOPLE);
    let mut player = Player::at(&server);
    player.play("e2e4");
    // Every viewer who comes is given the time afresh.
    wait_until(|| ms(&Player::at(&server).view, "black") <= HOUR_MS - 4_000);
    let looked = Instant::now();
    let before_ms = ms(&Player::at(&server).view, "black");
    drop(server);
    let mut up = looked.elapsed();
    sleep(Duration::from_secs(4));

    let restarted = Instant::now();
    let server = home.serve(&TWO_PEOPLE);
    let mut player = Player::at(&server);
    until_clock(&mut player, "running", "black");
    up += restarted.elapsed();
    let after_ms = ms(&player.view, "black");
    // The first look may have been at a view from a second before.
    let least_ms = before_ms - up.as_millis() as u64 - 1_100;
    assert!(
        (least_ms..HOUR_MS - 1_500).contains(&after_ms),
        "{before_ms} {after_ms}"
    );
}

#[test]
fn a_pause_and_corrections_survive_a_kill() {
    let home = Home::new();
    let server = home.serve(&TWO_PEOPLE);
    let mut player = Player::at(&server);
    player.play("e2e4");
    player.click("pause");
    player
        .viewer
        .send(json!({"type": "clock", "colour": "white", "addMs": -20_000}));
    player
        .viewer
        .send(json!({"type": "clock", "colour": "black", "setMs": 600_000}));
    player.until(|view| ms(view, "black") == 600_000);
    let shown = player.view["clock"].clone();
    assert_eq!(shown["state"], "paused");
    assert_eq!(shown["white"]["ms"], HOUR_MS + 10_000);
    drop(server);

    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    assert_eq!(player.view["clock"], shown);
    player.click("resume");
    until_clock(&mut player, "running", "black");
}

#[test]
fn a_flag_ends_the_game_and_the_next_has_the_same_clock() {
    let home = Home::new();
    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    player.ask(json!({"type": "new", "against": "human", "clock": "60 vs 1s"}));
    player.until(|view| view["clock"].is_object());
    player.play("e2e4");
    until_clock(&mut player, "state", "over");
    assert_eq!(player.view["game"]["result"], "1-0");
    assert_eq!(player.view["clock"]["black"]["flag"], true);
    assert!(
        home.print(&["games", "export"])
            .contains("[Termination \"time forfeit\"]")
    );

    player.click("again");
    until_clock(&mut player, "state", "unstarted");
    assert_eq!(player.view["options"]["last"]["clock"], "60+0 vs 1s+0");
}

#[test]
fn a_manual_clock_runs_until_it_is_pressed() {
    let home = Home::new();
    let server = home.serve(&[&TWO_PEOPLE[..], &["--press"]].concat());
    let mut player = Player::at(&server);
    player.click("resume");
    player.play("e2e4");
    assert_eq!(player.view["clock"]["running"], "white");
    player.click("press white");
    until_clock(&mut player, "running", "black");
}

#[test]
fn another_control_starts_another_game() {
    let home = Home::new();
    home.store("e4");
    let id = |control| {
        Player::at(&home.serve(&["--no-robot", "--clock", control])).view["game"]["id"].clone()
    };
    assert_eq!([id("none"), id("Rapid"), id("15+10")], [1, 2, 2]);
}

#[test]
fn the_engine_moves_within_its_time_and_nobody_pays_for_the_carrying() {
    let home = Home::new();
    // Left to itself it would think for ten minutes, and lose on time.
    let server = home.serve(&["--no-robot", "--think", "600", "--clock", "60 vs 30s"]);
    let mut player = Player::at(&server);
    player.play("e2e4");
    player.until_plies(2);
    assert_eq!(player.view["clock"]["state"], "held");
    assert_eq!(ms(&player.view, "white"), HOUR_MS);
    assert!(ms(&player.view, "black") < 30_000);
    player.let_the_engine_move();
    until_clock(&mut player, "running", "white");
}
