//! Finding games, picking them up, ending them and broadcasting them.

use super::site::TOKEN;
use super::sitting::{BY_HAND, Sitting};
use crate::harness::{Home, wait_until};

#[test]
fn a_forbidden_clock_is_explained_and_an_allowed_one_is_sought() {
    let mut sitting = Sitting::attending(&BY_HAND);
    sitting.types("seek 5+3", "only rapid and slower");
    sitting.types("challenge Ben 1+0", "no bullet");
    sitting.types("seek 10+5 white", "Looking for an opponent");
    wait_until(|| !sitting.calls("POST").is_empty());
    sitting.order("accept Ben");
    sitting.hears("Ben");
    assert!(sitting.calls("POST")[0].body.contains("time=10&"));

    sitting.exchange("e2e4 e7e5");
    sitting.types("seek 10+5", "Finish that game");
    sitting.order("offer takeback");
    sitting.hears("Black asks to take a move back");
    sitting.server.type_in("allow");
    sitting.is_prompted("e5");
    sitting.carry("e5e7");
    sitting.is_prompted("Waiting for Ben");
    sitting.exchange("c7c5 g1f3");
    sitting.order("offer draw");
    sitting.hears("Black offers a draw");
    sitting.server.type_in("accept");
    sitting.ends("A draw by agreement", "e4 c5 Nf3 1/2-1/2");
}

#[test]
fn a_game_is_picked_up_after_a_restart_and_stored_once() {
    let sitting = Sitting::after("f2f3");
    let mut sitting = sitting.restart(&["move e7e5"], Some(TOKEN), &["--no-robot"]);
    sitting.carry_out("e7e5");
    sitting.exchange("g2g4 d8h4");
    sitting.ends_in_fools_mate();
    assert_eq!(sitting.sent(), "f2f3 g2g4");
    let pgn = sitting.home.print(&["games", "export"]);
    assert_eq!(pgn.matches("[Black \"Ben\"]").count(), 1, "{pgn}");
    assert!(pgn.contains("/game0001\"]"), "{pgn}");
}

#[test]
fn a_game_that_was_begun_elsewhere_is_set_up_by_the_robot() {
    let robot = ["--against", "lichess", "--robot-speed", "5"];
    let orders = ["start Ben 30+0", "move f2f3 e7e5", "replies d8h4"];
    let mut sitting = Sitting::attending(&robot).restart(&orders, Some(TOKEN), &robot);
    sitting.hears("e7 to e5");
    sitting.play("g2g4");
    sitting.ends_in_fools_mate();
}

#[test]
fn a_win_is_claimed_from_an_opponent_who_has_left() {
    let mut sitting = Sitting::after("e2e4 e7e5 g1f3");
    sitting.order("gone 1");
    sitting.hears("You can claim the win");
    sitting.server.type_in("claim win");
    sitting.ends("Black left the game. White wins.", "e4 e5 Nf3 1-0");
}

#[test]
fn the_board_is_led_from_one_correspondence_game_to_another() {
    let orders = ["start Cy 7d", "start Ben 1d"];
    let mut sitting = Sitting::attending(&BY_HAND).restart(&orders, Some(TOKEN), &BY_HAND);
    sitting.hears("Ben");
    sitting.exchange("e2e4 e7e5 g1f3");
    sitting.types("games", "against Cy, your move");
    sitting.server.type_in("games Cy");
    sitting.is_prompted("squares to put right");
    for way in ["f3g1", "e4e2", "e5e7"] {
        sitting.carry(way);
    }
    sitting.order("resign");
    sitting.ends("Your game against Ben is over", "e4 e5 Nf3 1-0");
    sitting.order("game game0001");
    sitting.exchange("f2f3 e7e5 g2g4 d8h4");
    sitting.ends_in_fools_mate();
}

#[test]
fn a_game_over_the_board_is_broadcast_to_its_end() {
    let names = ["--white", "Ada", "--black", "Ben \"B\" Ó"];
    let game = ["--against", "human", "--no-robot", "--broadcast=round001"];
    let mut sitting = Sitting::new(Home::new(), Some(TOKEN), &[&game[..], &names].concat());
    let play = |sitting: &Sitting, side: &str, way| {
        sitting.sees("view", |it| {
            it["status"].as_str().unwrap().starts_with(side) && it["prompt"]["tone"] == "play"
        });
        sitting.carry(way);
    };
    play(&sitting, "White", "f2f3");
    sitting.hears("The game is being broadcast.");
    assert!(sitting.order("pushed").contains("1. f3"));
    for (side, way) in [("Black", "e7e5"), ("White", "g2g4"), ("Black", "d8h4")] {
        play(&sitting, side, way);
    }
    wait_until(|| sitting.order("pushed").contains("Qh4#"));
    let pgn = sitting.order("pushed");
    for tag in [r#"[White "Ada"]"#, r#"[Black "Ben \"B\" Ó"]"#, r#""0-1"]"#] {
        assert!(pgn.contains(tag), "{pgn}");
    }
    assert_eq!(sitting.calls("/push").len(), sitting.calls("").len());
}

#[test]
fn a_challenge_waits_for_the_clock_to_stop_but_a_second_game_does_not() {
    let mut sitting = Sitting::after("f2f3 e7e5");
    sitting.order("challenge Eve 3d");
    sitting.order("start Dan 30+0");
    assert!(!sitting.hears("A second game with a clock").contains("Eve"));
    sitting.types("games", "against Dan");
    sitting.order("resign");
    sitting.order("game game0001");
    sitting.order("resign");
    sitting.hears("A challenge from Eve");
}

#[test]
fn a_challenge_is_cancelled_by_withdrawing_it_or_by_signing_out() {
    let mut sitting = Sitting::attending(&BY_HAND);
    sitting.types("challenge Ben 3 days", "posted");
    sitting.server.type_in("withdraw");
    wait_until(|| sitting.calls("/cancel").len() == 1);
    sitting.server.type_in("challenge Ben 10+0");
    wait_until(|| sitting.calls("/challenge/Ben").len() == 2);
    // Its id has come by the time that a later message has.
    sitting.order("challenge Eve 3d");
    sitting.hears("A challenge from Eve");
    sitting.types("sign out", "signed out");
    wait_until(|| sitting.calls("/cancel").len() == 2);
}

#[test]
fn a_move_that_never_left_is_said_to_wait_and_after_a_restart_is_led_back() {
    let mut sitting = Sitting::after("f2f3 e7e5");
    sitting.order("down");
    sitting.order("drop");
    sitting.hears("stopped answering");
    sitting.play("g2g4");
    sitting.hears("The server does not have your move yet.");
    let mut sitting = sitting.restart(&["up"], Some(TOKEN), &BY_HAND);
    assert!(
        !sitting
            .hears("never reached the server")
            .contains("another position")
    );
    sitting.is_prompted("g4 goes");
    assert_eq!(sitting.sent(), "f2f3");
}
