//! Stockfish at the table. Where it is not installed, the program says so and these fail.

use crate::engines::{AS_BLACK, first_move};
use crate::harness::Home;
use crate::player::Player;

fn assert_in_office(notes: &str, title: &str) {
    let is_so = notes.contains("Stockfish") && notes.contains(&format!("is the {title}."));
    assert!(is_so && !notes.contains("Adoube"), "{notes}");
}

#[test]
fn it_plays_with_its_options() {
    let options = [
        "--engine",
        "stockfish",
        "--engine-nodes",
        "500",
        "--engine-option",
        "Skill Level=3",
    ];
    assert_in_office(&first_move(&Home::new(), &options).1, "opponent");
}

#[test]
fn it_castles_in_chess960() {
    let home = Home::new();
    // Only castling mates.
    let fen = "2rkr3/2p1p3/8/8/8/8/8/RK6 w A";
    let options = [
        "--engine",
        "stockfish",
        "--engine-nodes",
        "5000",
        "--fen",
        fen,
    ];
    let server = home.serve(&[&AS_BLACK[..], &options].concat());
    let mut player = Player::at(&server);
    player.click("set-up");
    player.until_plies(1);
    assert_eq!(player.view["game"]["moves"][0]["san"], "O-O-O#");
    assert_in_office(&player.view["notes"].to_string(), "opponent");
}

#[test]
fn it_gives_a_hint() {
    let home = Home::new();
    let server = home.serve(&[
        "--no-robot",
        "--coach-engine",
        "stockfish",
        "--coach-option",
        "Hash=2",
    ]);
    let mut player = Player::at(&server);
    player.click("hint");
    player.until(|view| !view["lights"].as_object().unwrap().is_empty());
    assert_in_office(&player.view["notes"].to_string(), "coach");
}
