//! A whole game through each thing that can go wrong.

use std::thread;

use super::sitting::Sitting;

#[test]
fn chat_and_empty_and_unknown_lines_disturb_nothing() {
    let mut sitting = Sitting::after("f2f3");
    for order in ["noise", "kibitz Avoid g4", "chat Good \u{1b}[2Jluck"] {
        sitting.order(order);
    }
    let said = sitting.hears("Ben writes: Good [2Jluck");
    assert!(!said.contains("Avoid"), "{said}");
    sitting.types("chat You too", "Sent.");
    sitting.exchange("e7e5 g2g4 d8h4");
    sitting.ends_in_fools_mate();
    assert_eq!(sitting.calls("/chat").len(), 1);
    assert_eq!(sitting.calls("/stream").len(), 2);
}

#[test]
fn a_dropped_stream_is_reopened_and_a_lost_reply_repeats_no_move() {
    let mut sitting = Sitting::after("f2f3");
    sitting.order("drop");
    sitting.order("move e7e5");
    sitting.hears("The server has stopped answering");
    sitting.hears("The server answers again");
    sitting.carry_out("e7e5");
    sitting.order("lose reply");
    sitting.exchange("g2g4 d8h4");
    sitting.ends_in_fools_mate();
    assert_eq!(sitting.sent(), "f2f3 g2g4");
}

#[test]
fn a_refused_move_is_put_right() {
    let mut sitting = Sitting::after("f2f3 e7e5");
    sitting.order("refuse");
    sitting.play("b1c3");
    sitting.hears("The server refused that move");
    sitting.is_prompted("c3");
    sitting.carry("c3b1");
    sitting.exchange("g2g4 d8h4");
    sitting.ends_in_fools_mate();
    assert_eq!(sitting.sent(), "f2f3 b1c3 g2g4");
}

/// The robot has played 1... d5 when the server comes to have other moves.
fn overruled(moves: &str) -> Sitting {
    let mut sitting = Sitting::attending(&["--against", "lichess", "--robot-speed", "5"]);
    sitting.begin("30+0");
    sitting.order("replies d7d5");
    sitting.play("a2a3");
    sitting.hears("d7 to d5");
    sitting.sees("view", |it| it["status"] == "Your move");
    sitting.order(&format!("rewrite {moves}"));
    sitting.hears("The server has another position");
    let is_stopped = |it: &serde_json::Value| it.to_string().contains("The robot is stopped");
    sitting.sees("view", is_stopped);
    sitting
}

#[test]
fn a_shorter_list_stops_the_robot_and_the_player_is_led_there() {
    let mut sitting = overruled("");
    for way in ["a3a2", "d5d7"] {
        sitting.carry(way);
    }
    sitting.exchange("f2f3 e7e5 g2g4 d8h4");
    sitting.ends_in_fools_mate();
}

#[test]
fn a_different_list_stops_the_robot_until_it_is_told_to_go_there() {
    let mut sitting = overruled("f2f3 e7e5");
    sitting.server.type_in("home");
    sitting.order("replies d8h4");
    sitting.play("g2g4");
    sitting.ends_in_fools_mate();
    assert_eq!(sitting.sent(), "a2a3 g2g4");
}

#[test]
fn castling_is_understood_in_both_spellings() {
    let opening = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5";
    thread::scope(|scope| {
        for spelling in ["castling king", "castling rook"] {
            scope.spawn(move || {
                let mut sitting = Sitting::after("");
                sitting.order(spelling);
                sitting.exchange(opening);
                sitting.exchange("e1g1,h1f1 e8g8,h8f8 d2d3");
                sitting.order("resign");
                sitting.ends("White wins", "Bc4 Bc5 O-O O-O d3 1-0");
                assert_eq!(sitting.sent(), "e2e4 g1f3 f1c4 e1g1 d2d3");
            });
        }
    });
}
