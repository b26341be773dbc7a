//! Free analysis and puzzles on the board, and the game that waits for them.

use std::fs;

use adoube_game::{Evaluation, Finding, Variation};
use serde_json::json;
use shakmaty::san::San;

use crate::harness::Home;
use crate::player::Player;
use crate::replay::{events, movetext};

/// Each is near the usual position, so that a robot sets it up quickly.
const PUZZLES: &str = "\
fool1,rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4,600,,,,mateIn1
fool2,rnbqkbnr/ppppp1pp/5p2/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 2,h7h6 d1h5 g7g6 h5g6,1900,,,,mateIn2
queen,8/1P6/8/8/8/k7/8/7K b - - 0 1,a3a2 b7b8q,1000,,,,promotion
";

fn home_with_puzzles() -> Home {
    let home = Home::new();
    let file = home.path().join("puzzles.csv");
    fs::write(&file, PUZZLES).unwrap();
    home.print(&["puzzles", "import", file.to_str().unwrap()]);
    home
}

/// A game, and a review in which only the last move makes a puzzle.
fn store_a_missed_mate(home: &Home) {
    let (id, archive) = (home.store("f3 e5 g4 a6"), home.archive());
    let game = archive.game(id).unwrap().unwrap();
    for (ply, (before, &played)) in game.record.positions().zip(&game.record.moves).enumerate() {
        let line = Variation {
            evaluation: Evaluation::Centipawns(0),
            moves: vec![played],
        };
        let mate = "Qh4".parse::<San>().unwrap().to_move(&before).ok();
        let finding = Finding {
            best: line.clone(),
            played: line,
            solutions: Vec::from_iter(mate),
        };
        archive.save_finding(&game, ply, &finding).unwrap();
    }
}

fn until_tone(player: &mut Player, tone: &str) {
    player.until(|view| view["prompt"]["tone"] == tone);
}

fn set_up(player: &mut Player) {
    player.click("set-up");
    until_tone(player, "play");
}

#[test]
fn a_line_is_tried_and_the_game_and_its_clock_are_as_they_were() {
    let home = Home::new();
    let server = home.serve(&["--no-robot", "--against", "human", "--clock", "60"]);
    let mut player = Player::at(&server);
    player.play("e2e4");
    player.play("e7e5");
    let game = player.view["game"].clone();

    player.click("analyse");
    player.click("step back");
    set_up(&mut player);
    player.play("c7c5");
    player.click("evaluate");
    player.until(|view| view["analysis"]["best"].is_object());
    let analysis = &player.view["analysis"];
    assert_eq!([&analysis["ply"], &analysis["branch"]], [2, 1]);
    assert!(
        analysis["best"]["line"]
            .as_str()
            .unwrap()
            .starts_with("2. ")
    );
    assert!(player.view["clock"].is_null());

    player.click("return");
    player.until(|view| view["clock"]["state"] == "held");
    set_up(&mut player);
    assert_eq!(player.view["game"], game);
    player.until(|view| view["clock"]["running"] == "white");
    player.play("g1f3");
    assert_eq!(
        events(server.get("/api/games/1/trace").body()),
        "e2e4 e7e5 g1f3"
    );
}

#[test]
fn the_robot_steps_through_a_stored_game() {
    let home = Home::new();
    home.store("e4 e5");
    home.store("");
    let server = home.serve(&["--robot-speed", "5", "--analyse", "1"]);
    let mut player = Player::at(&server);
    let until_on = |player: &mut Player, square: &str| {
        player.until(|view| {
            let mut pieces = view["pieces"].as_array().unwrap().iter();
            view["prompt"]["tone"] == "play" && pieces.any(|piece| piece["square"] == square)
        });
    };
    until_on(&mut player, "e5");
    assert_eq!(player.view["game"]["id"], 1);
    player.viewer.send(json!({"type": "goto", "ply": 1}));
    until_on(&mut player, "e7");
    let refusal = player.ask(json!({"type": "analyse", "id": 1, "ply": 3}));
    assert_eq!(refusal["text"], "Game 1 ends at ply 2.");
    player.click("return");
    until_on(&mut player, "e2");
    assert_eq!(player.view["game"]["id"], 2);
}

#[test]
fn with_no_puzzles_the_way_to_get_some_is_given() {
    let home = Home::new();
    let complaint =
        |args: &[&str]| home.complaint(&[&["--no-open", "--bind", "127.0.0.1:0"], args].concat());
    assert!(complaint(&["--puzzles"]).contains("adoube puzzles import"));
    assert!(complaint(&["--puzzles", "own"]).contains("adoube games review"));

    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    for (request, field) in [("puzzle", "text"), ("puzzles", "advice")] {
        let reply = player.ask(json!({"type": request}));
        assert!(
            reply[field]
                .as_str()
                .unwrap()
                .contains("adoube puzzles import"),
            "{reply}"
        );
    }
}

#[test]
fn a_puzzle_is_solved_and_the_game_is_there_after_a_kill() {
    let home = home_with_puzzles();
    home.store("d4");
    let server = home.serve(&["--no-robot", "--puzzles", "--rating", "2000"]);
    let mut player = Player::at(&server);
    assert_eq!(player.view["puzzle"]["title"], "Puzzle fool2");
    assert_eq!(player.view["puzzle"]["themes"], json!([]));
    set_up(&mut player);
    player.play("d1h5");
    player.click("carry-out");
    player.until(|view| view["turn"] == "white" && view["prompt"]["tone"] == "play");
    player.play("h5g6");
    until_tone(&mut player, "over");
    let puzzle = &player.view["puzzle"];
    assert_eq!(
        (&puzzle["result"], &puzzle["found"]),
        (&json!("solved"), &json!(2))
    );
    assert_eq!(puzzle["themes"], json!(["mateIn2"]));
    assert!(puzzle["solverRating"].as_u64().unwrap() > 1200);
    drop(server);

    assert!(home.print(&["puzzles"]).contains("Solved: 1 of 1 tried"));
    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    set_up(&mut player);
    player.play("d7d5");
    assert_eq!(movetext(&home.print(&["games", "export"])), "1. d4 d5 *");
}

#[test]
fn a_wrong_move_fails_a_puzzle_and_the_next_has_the_same_theme() {
    let home = home_with_puzzles();
    let server = home.serve(&["--no-robot"]);
    let mut player = Player::at(&server);
    player.ask(json!({"type": "puzzle", "theme": "mateIn1"}));
    set_up(&mut player);
    assert_eq!(player.view["facing"], "black");
    player.drag("a7", "a6");
    player.until(|view| view["puzzle"]["result"] == "failed");
    let offer = player.ask(json!({"type": "puzzles"}));
    assert_eq!(
        [&offer["imported"], &offer["tried"], &offer["solved"]],
        [3, 1, 0]
    );

    player.click("next puzzle");
    player.until(|view| view["puzzle"]["result"].is_null());
    assert_eq!(player.view["puzzle"]["title"], "Puzzle fool1");
}

#[test]
fn the_hand_swaps_a_pawn_that_promotes_in_a_puzzle() {
    let home = home_with_puzzles();
    let server = home.serve(&["--no-robot", "--puzzles", "promotion"]);
    let mut player = Player::at(&server);
    set_up(&mut player);
    player.drag("b7", "b8");
    player.until(|view| view["puzzle"]["result"] == "solved");
    while player.pieces_in("board") != "KQk" {
        let before = player.view.clone();
        player.until(|view| *view != before);
    }
}

#[test]
fn the_robot_sets_up_a_mistake_of_ones_own_and_shows_the_solution() {
    let home = Home::new();
    store_a_missed_mate(&home);
    home.store("");
    let server = home.serve(&["--robot-speed", "5", "--puzzles", "own"]);
    let mut player = Player::at(&server);
    until_tone(&mut player, "play");
    assert_eq!(player.view["puzzle"]["title"], "From your game 1");
    player.click("solution");
    until_tone(&mut player, "over");
    assert_eq!(player.view["game"]["moves"][0]["san"], "Qh4#");
    assert_eq!(player.view["puzzle"]["result"], "failed");
}
