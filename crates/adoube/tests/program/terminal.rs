//! The terminal as a front end, and the settings that outlast it.

use std::fs;

use serde_json::json;

use crate::harness::{Home, Server};
use crate::player::Player;

/// Named moves are then carried out at once, with no motors to wait for.
fn with_a_helping_hand(server: &Server) -> Player {
    let mut player = Player::at(server);
    (player.viewer).send(json!({"type": "rig", "robot": false, "autoHand": true}));
    player.until(|view| view["rig"]["autoHand"] == true && view["prompt"]["tone"] == "play");
    player
}

#[test]
fn a_game_is_typed_to_mate_however_the_lines_are_spelt() {
    let home = Home::new();
    let mut server = home.serve(&["--against", "human", "--no-robot"]);
    let mut player = with_a_helping_hand(&server);
    let lines: [(&[u8], _, _); 3] = [
        (b"\xef\xbb\xbfF3\r", "pawn from f2 to f3", "Black to move"),
        (b"E7E5", "pawn from e7 to e5", "White to move"),
        (b"  pawn to g4 ", "pawn from g2 to g4", "Black to move"),
    ];
    for (line, said, status) in lines {
        server.type_in(line);
        server.prints(said);
        player.until(|view| view["status"] == status && view["pieces"] != json!(null));
        player.until(|view| view["lights"].as_object().is_none_or(|it| it.is_empty()));
    }
    server.type_in("x".repeat(5_000));
    server.prints("200");
    server.type_in("gr\u{1b}[2Jab");
    assert!(!server.prints("gr").contains('\u{1b}'));
    server.type_in("qh4");
    server.prints("queen from d8 to h4, checkmate");
    server.prints("Black wins");
    player.until(|view| view["prompt"]["tone"] == "over");
    server.type_in("quit");
    assert!(server.ends_well());
    let pgn = home.print(&["games", "export"]);
    assert!(pgn.contains("2. g4 Qh4#") && pgn.contains("0-1"), "{pgn}");
}

#[test]
fn blind_play_remembers_its_options_and_the_next_game() {
    let home = Home::new();
    let first = ["--blind", "--voice", "off", "--no-robot", "--style", "NATO"];
    let mut server = home.serve(&[&first[..], &["--against", "human"]].concat());
    server.type_in("language deutsch");
    server.prints("Deutsch");
    server.type_in("clock 5+3");
    server.prints("5 Minuten");
    drop(server);
    fs::remove_file(home.database()).unwrap();
    for suffix in ["sqlite-wal", "sqlite-shm"] {
        let _ = fs::remove_file(home.database().with_extension(suffix));
    }

    let server = home.serve(&[]);
    let player = Player::at(&server);
    assert_eq!(player.view["rig"]["robot"], false);
    assert_eq!(player.view["options"]["last"]["against"], "human");
    assert_eq!(player.view["game"]["control"], "5+3");
    let talk = server.viewer().until(|it| it["type"] == "talk");
    let settings = &talk["settings"];
    assert_eq!(
        (&settings["blind"], &settings["style"]),
        (&json!(true), &json!("nato"))
    );
    assert_eq!(server.json("/api/words")["phrases"]["close"], "Schließen");
    drop(server);

    home.serve(&["--no-blind"]).prints("Willkommen");
    let stored = fs::read_to_string(home.path().join("settings.toml")).unwrap();
    assert!(stored.contains("blind = false") && !stored.contains("no-robot"));
}

#[test]
fn a_remembered_engine_that_has_gone_is_left_out() {
    let home = Home::new();
    let stored =
        "version = 1\nblind = true\nvoice = \"off\"\n[options]\nengine = \"/gone/engine\"\n";
    fs::write(home.path().join("settings.toml"), stored).unwrap();
    home.serve(&[])
        .prints("A remembered option is left out: cannot run /gone/engine");
}

#[test]
fn damaged_settings_cost_only_their_own_line_and_are_kept() {
    let home = Home::new();
    let text = "\u{feff}version = 1\r\nblind = true\r\nvoice = 'Off'\r\nrate = 9000\r\n\
        [options]\r\nthink = \"long\"\r\nno-robot = true\r\n";
    fs::write(home.path().join("settings.toml"), text).unwrap();
    let mut server = home.serve(&[]);
    let notice = server.prints("line 4: rate: the rate runs from 80 to 450");
    assert!(
        notice.contains("left out: invalid value for '--think"),
        "{notice}"
    );
    assert_eq!(Player::at(&server).view["rig"]["robot"], false);
    let kept = fs::read_to_string(home.path().join("settings.old-1.toml"));
    assert_eq!(kept.unwrap(), text);
}

#[test]
fn the_boards_buttons_work_the_menu_in_blind_play() {
    let home = Home::new();
    let server = home.serve(&["--blind", "--voice", "off", "--no-robot"]);
    let mut viewer = Player::at(&server).viewer;
    viewer.send(json!({"type": "button", "button": "hint"}));
    let menu = viewer.until(|it| it["menu"].is_object())["menu"].take();
    let item = menu["items"][0].as_str().unwrap();
    let said = server.viewer().until(|it| it["type"] == "said");
    let last = said["lines"].as_array().unwrap().last().unwrap();
    assert!(last["text"].as_str().unwrap().contains(item), "{said}");
}

#[test]
fn a_clip_must_be_sound_and_needs_somebody_to_listen() {
    let home = Home::new();
    let mut server = home.serve(&[]);
    let refusal = server.post("/api/listen", b"knight f3");
    assert_eq!(refusal.status(), 400);
    assert!(refusal.body().contains("not a WAV file"));

    let header =
        b"RIFF$\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80>\0\0\0}\0\0\x02\0\x10\0data\0\0\0\0";
    assert_eq!(server.post("/api/listen", header).status(), 202);
    server.prints("Voice control is not running.");
    drop(server);

    let model = home.path().display().to_string();
    (home.serve(&["--listen", &model])).prints("Voice control cannot start: ");
}
