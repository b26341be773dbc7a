//! No route and no command gives advice while a game is on.

use adoube_archive::GameId;
use serde_json::{Value, json};

use super::site::TOKEN;
use super::sitting::{BY_HAND, Sitting};
use crate::harness::{Home, wait_until};

const REFUSALS: [&str; 3] = [
    "That would be advice, which this game does not allow.",
    "There is no hint to give now.",
    "That cannot be done now.",
];

/// With every kind of help asked for, and an old game in the archive.
fn coached() -> Sitting {
    let home = Home::new();
    home.store("f3 e5 g4 Qh4");
    let args = [&BY_HAND[..], &["--new"]].concat();
    let mut sitting = Sitting::new(home, Some(TOKEN), &args);
    sitting.hears("You are on Lichess");
    sitting.server.type_in("coach on");
    sitting.types("commentary on", "ommentary");
    sitting
}

fn assert_every_way_is_shut(sitting: &mut Sitting) {
    let games = sitting.home.archive();
    for id in (1..=3).filter(|&id| games.game(GameId(id)).unwrap().is_some()) {
        let path = format!("/api/games/{id}/review");
        let statuses = [
            sitting.server.get(&path).status(),
            sitting.server.post(&path, b"").status(),
            sitting.server.get(&format!("{path}/pgn")).status(),
        ];
        assert_eq!(statuses, [403; 3], "{path}");
    }
    let mut page = sitting.server.viewer();
    for request in [
        json!({"type": "command", "command": "hint"}),
        json!({"type": "command", "command": "analyse"}),
        json!({"type": "analyse"}),
        json!({"type": "analyse", "id": 1, "ply": 3}),
    ] {
        page.send(&request);
        let reply = page.until(|it| it["type"] == "refused" || it["type"] == "started");
        assert_eq!(reply["type"], "refused", "{request}");
    }
    // A question with a known answer marks where each of these begins and ends.
    sitting.types("square e1", "White king on e1.");
    for line in [
        "hint",
        "evaluate",
        "analyse",
        "puzzles",
        "attacks e5",
        "threats",
    ] {
        sitting.server.type_in(line);
        let said = sitting.types("square e1", "White king on e1.");
        let answers = Vec::from_iter(said.lines());
        let is_refused = matches!(answers[..], [answer, _] if REFUSALS.contains(&answer));
        assert!(is_refused, "{line}: {said}");
    }
    let view = sitting.sees("view", |_| true);
    assert_eq!(view["analysis"], Value::Null, "{view}");
}

#[test]
fn no_advice_is_given_in_a_game_with_a_clock_or_without_until_it_is_over() {
    for terms in ["30+0", "3d"] {
        let mut sitting = coached();
        sitting.begin(terms);
        sitting.exchange("f2f3 e7e5");
        sitting.sees("view", |it| it["status"] == "Your move");
        assert_every_way_is_shut(&mut sitting);
        sitting.exchange("g2g4 d8h4");
        let said = sitting.hears("Black wins");
        assert!(
            !said.contains("mate in") && !said.contains("force"),
            "{said}"
        );
        wait_until(|| sitting.server.get("/api/games/1/review").status() == 200);
        sitting.types("analyse", "Analysis.");
    }
}

#[test]
fn nor_is_any_given_while_the_account_plays_away_from_the_board() {
    let mut sitting = coached();
    sitting.order("start Ben 1+0");
    sitting.hears("a board cannot play it");
    assert_every_way_is_shut(&mut sitting);
}

#[test]
fn a_game_whose_clock_runs_cannot_be_shaken_off_for_a_hint() {
    let mut sitting = Sitting::after("f2f3 e7e5");
    sitting.order("down");
    sitting.order("drop");
    sitting.hears("stopped answering");
    sitting.types("lichess off", "clock is running");
    sitting.types("new engine", "New game");
    assert_eq!(
        sitting.sees("view", |it| it["isLive"] == false)["forbidsAdvice"],
        true
    );
    sitting.order("up");
    sitting.hears("against Ben");

    let mut sitting = sitting.restart(&[], Some(TOKEN), &["--new", "--no-robot"]);
    sitting.hears("against Ben");
}
