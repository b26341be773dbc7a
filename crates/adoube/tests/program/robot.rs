//! The virtual board's robot, worked through the page's socket.

use std::time::Duration;

use serde_json::{Value, json};
use shakmaty::{Board, Piece};

use crate::harness::{Home, Server, wait_until};
use crate::player::Player;

/// Eight pawns must go, which keeps the robot at work for long enough to be interrupted.
const FEWER_PAWNS: &str = "rnbqkbnr/2pppp2/8/8/8/8/2PPPP2/RNBQKBNR w KQkq - 0 1";

fn serve(home: &Home, args: &[&str]) -> Server {
    home.serve(&[&["--robot-speed", "5"], args].concat())
}

/// The pieces really stand as the game has them, which occupancy sensors cannot wholly tell.
#[track_caller]
fn assert_stands(player: &Player, placement: &str) {
    let mut standing = Board::empty();
    for piece in player.view["pieces"].as_array().unwrap() {
        if let Some(square) = piece["square"].as_str() {
            let letter = piece["piece"].as_str().unwrap().parse().unwrap();
            standing.set_piece_at(square.parse().unwrap(), Piece::from_char(letter).unwrap());
        }
    }
    let placement = placement.split(' ').next().unwrap();
    assert_eq!(standing.to_string(), placement);
    assert_eq!(player.view["position"], placement);
}

#[track_caller]
fn assert_stands_after_the_last_move(player: &Player) {
    let last = player.view["game"]["moves"].as_array().unwrap().last();
    assert_stands(player, last.unwrap()["board"].as_str().unwrap());
}

fn is_over(view: &Value) -> bool {
    view["prompt"]["tone"] == "over"
}

#[test]
fn it_answers_a_move_even_if_it_drops_the_piece() {
    let home = Home::new();
    let server = serve(&home, &[]);
    let mut player = Player::at(&server);
    for (plies, from, to) in [(2, "g1", "f3"), (4, "h2", "h3")] {
        player.until_status("Your move");
        player.drag(from, to);
        player.until_plies(plies);
        player.until_status("Your move");
        assert_stands_after_the_last_move(&player);
        player
            .viewer
            .send(json!({"type": "mishap", "kind": "drop"}));
    }
}

#[test]
fn it_stops_at_once_and_goes_on_after_homing() {
    let home = Home::new();
    let server = serve(&home, &["--fen", FEWER_PAWNS]);
    let mut player = Player::at(&server);
    player.until_gripped();
    player.click("stop");
    player.until(|view| view["notes"].to_string().contains("is stopped"));
    assert!(player.pieces_in("board").len() > 24);

    player.click("home");
    player.until_status("Your move");
    assert_stands(&player, FEWER_PAWNS);
}

#[test]
fn it_finishes_its_job_after_a_kill_in_mid_drag_and_remembers_where_it_parked() {
    let home = Home::new();
    let server = serve(&home, &["--fen", FEWER_PAWNS]);
    let mut player = Player::at(&server);
    player.until(|view| view["pieces"].to_string().matches("parked").count() > 4);
    player.until_gripped();
    drop(server);

    let server = serve(&home, &[]);
    let mut player = Player::at(&server);
    player.until_status("Your move");
    assert_stands(&player, FEWER_PAWNS);
    assert_eq!(player.pieces_in("parked"), "PPPPQppppq");
    drop(server);

    let server = serve(&home, &["--new"]);
    let mut player = Player::at(&server);
    player.until_status("Your move");
    assert_stands(&player, &Board::new().to_string());
}

#[cfg(unix)]
#[test]
fn a_signal_in_mid_drag_ends_the_program_well() {
    let home = Home::new();
    for signal in ["INT", "TERM"] {
        let server = serve(&home, &["--fen", FEWER_PAWNS]);
        Player::at(&server).until_gripped();
        assert!(server.signal(signal), "{signal}");
    }
    let server = serve(&home, &[]);
    let mut player = Player::at(&server);
    player.until_status("Your move");
    assert_stands(&player, FEWER_PAWNS);
}

#[cfg(unix)]
#[test]
fn a_computer_that_stalls_does_not_halt_it() {
    let home = Home::new();
    let server = serve(&home, &["--fen", FEWER_PAWNS]);
    let mut player = Player::at(&server);
    player.until_gripped();
    server.hold_up(Duration::from_secs(3));
    player.until_status("Your move");
    assert_eq!(player.view["notes"], json!([]));
    assert_stands(&player, FEWER_PAWNS);
}

#[test]
fn it_asks_for_the_pieces_that_a_person_took_and_one_click_brings_them_all() {
    let home = Home::new();
    let server = serve(&home, &["--against", "human"]);
    let mut player = Player::at(&server);
    player.until_status("White to move");
    for (ply, m) in ["e2e4", "d7d5", "e4d5", "d8d5"].iter().enumerate() {
        player.drag(&m[..2], &m[2..]);
        player.until_plies(ply + 1);
    }
    player.click("again");
    player.click("help-robot");
    player.until_status("White to move");
    assert_stands(&player, &Board::new().to_string());
}

#[test]
fn the_engine_plays_itself_again_and_again() {
    // Black's only move takes the rook, and leaves too little to mate with.
    const DRAWN_AT_ONCE: &str = "7k/6R1/8/8/8/8/8/KB6 b - - 0 1";
    let home = Home::new();
    // Hands set up so bare a board sooner.
    let server = home.serve(&["--no-robot", "--against", "human", "--fen", DRAWN_AT_ONCE]);
    let mut player = Player::at(&server);
    player.click("set-up");
    player.until_status("Black to move");
    let setting = || home.archive().setting("virtual-board").unwrap().unwrap();
    wait_until(|| setting().matches('@').count() == 4);
    drop(server);

    let server = serve(&home, &["--against", "self", "--fen", DRAWN_AT_ONCE]);
    let mut player = Player::at(&server);
    for id in [2, 3] {
        player.until(|view| view["game"]["id"] == id && is_over(view));
        assert_stands(&player, "8/6k1/8/8/8/8/8/KB6");
    }
    assert_eq!(server.json("/api/games/2")["result"], "1/2-1/2");
}

#[test]
fn a_game_is_acted_out_and_the_unfinished_one_comes_back_untouched() {
    let home = Home::new();
    home.store("e4 d5 exd5");
    home.store("Nf3");
    let stored = home.print(&["games", "export"]);
    let server = serve(&home, &["--act-out", "1"]);
    let mut player = Player::at(&server);
    player.until(is_over);
    assert_eq!(player.view["game"], server.json("/api/games/1"));
    assert_stands_after_the_last_move(&player);
    assert_eq!(player.pieces_in("parked"), "Qpq");

    player.click("return");
    player.until_status("Black to move");
    assert_eq!(player.view["game"], server.json("/api/games/2"));
    assert_stands_after_the_last_move(&player);
    assert_eq!(home.print(&["games", "export"]), stored);
}

#[test]
fn hands_act_a_game_out_where_there_is_no_robot() {
    let home = Home::new();
    home.store("e4 e5");
    home.store("");
    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    for (id, reason) in [
        (2, "Game 2 has no moves."),
        (3, "There is no game 3 in the archive."),
    ] {
        player.viewer.send(json!({"type": "act", "id": id}));
        let reply = player.viewer.until(|message| message["type"] == "refused");
        assert_eq!(reply["text"], reason);
    }

    player.viewer.send(json!({"type": "act", "id": 1}));
    player.until_plies(1);
    assert_eq!(player.view["lights"], json!({"e2": "from", "e4": "to"}));
    player.drag("e2", "e4");
    player.until_plies(2);
    player.click("carry-out");
    player.until(is_over);
    assert_stands_after_the_last_move(&player);
}
