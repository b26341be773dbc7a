//! What the host of a room allows.

use std::fs;

use serde_json::{Value, json};
use tungstenite::{Error, Message};

use super::{enter, invitation, open, send_move, sit_down};
use crate::harness::{Home, Viewer};

const NO_SUCH_ROOM: u16 = 4404;
const FULL: u16 = 1013;

/// The code that the server closes it with.
fn closing(mut viewer: Viewer) -> u16 {
    loop {
        match viewer.0.read() {
            Ok(Message::Close(frame)) => return frame.unwrap().code.into(),
            Ok(_) => {}
            Err(Error::Io(error)) => panic!("it stayed open: {error}"),
            Err(error) => panic!("{error}"),
        }
    }
}

#[test]
fn a_seat_opens_its_room_and_nothing_of_the_board() {
    let home = Home::new();
    let mut board = home.serve(&["--against", "friend", "--no-robot"]);
    let [_, room, seat] = invitation(&mut board);
    let mut friend = sit_down(&board, &room, &seat);
    for request in [
        json!({"type": "line", "text": "quit"}),
        json!({"type": "command", "command": "turn"}),
    ] {
        friend.send(request);
        assert_eq!(
            friend.until(|it| it["type"] == "refused")["why"],
            "unreadable"
        );
    }
    let mut watcher = enter(&board, &room, None);
    watcher.send(json!({"type": "resign"}));
    assert_eq!(
        watcher.until(|it| it["type"] == "refused")["why"],
        "no-seat"
    );
    assert_eq!(closing(enter(&board, &room, Some("guess"))), NO_SUCH_ROOM);
    assert_eq!(closing(enter(&board, "guess", None)), NO_SUCH_ROOM);
    assert_eq!(
        board
            .post_json("/room/new", &json!({"name": "Eve"}))
            .status(),
        405
    );

    // A friend comes by a name that the guard does not know.
    let from_outside = |path: &str| board.get_with(path, &[("host", "chess.example.net")]);
    let page = from_outside(&format!("/room/{room}"));
    assert_eq!(
        (page.status().as_u16(), &page.headers()["x-frame-options"]),
        (200, &"DENY".parse().unwrap())
    );
    for path in [
        "/",
        "/api/games",
        "/lichess/sign-in",
        "/room/files/../../api/games",
        "/room/",
    ] {
        assert!(from_outside(path).status().is_client_error(), "{path}");
    }
    let words = board.get_with("/room/words", &[("accept-language", "fr;q=1, de-AT;q=0.8")]);
    assert!(words.body().contains("Schließen"));
    #[cfg(unix)]
    for file in ["rooms.sqlite", "rooms.sqlite-wal"] {
        let file = fs::metadata(home.path().join(file)).unwrap();
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file) & 0o077, 0);
    }
}

#[test]
fn rooms_watchers_and_messages_have_their_limits() {
    let home = Home::new();
    let server = home.host_rooms(&["--max-rooms", "2"]);
    let ([played, _, guest], [spare, ..]) = (open(&server), open(&server));
    let _friend = sit_down(&server, &played, &guest);
    let [newest, _, guest] = open(&server);
    assert_eq!(closing(enter(&server, &spare, None)), NO_SUCH_ROOM);
    let mut friend = sit_down(&server, &newest, &guest);
    let plan = |plan| server.post_json("/room/new", &plan).status();
    assert_eq!(plan(json!({"name": "Ada"})), 503);
    assert_eq!(plan(json!({"name": " "})), 400);
    assert_eq!(plan(json!({"name": "x".repeat(2_000)})), 413);

    let mut watchers: Vec<_> = (0..50).map(|_| enter(&server, &newest, None)).collect();
    friend.until(|it| it["watchers"] == 50);
    assert_eq!(closing(enter(&server, &newest, None)), FULL);
    // None of them reads, and the game goes on.
    friend.send(json!({"type": "abort"}));
    friend.until(|it| it["ending"].is_string());
    watchers[0].send("x".repeat(5_000));
    friend.until(|it| it["watchers"] == 49);
}

#[test]
fn a_flag_falls_with_nobody_connected() {
    let home = Home::new();
    let server = home.host_rooms(&[]);
    let plan = json!({"name": "Ada", "pace": {"timed": {"baseS": 1, "incrementS": 0}}});
    let opened: Value = serde_json::from_str(server.post_json("/room/new", &plan).body()).unwrap();
    let [room, host, guest] = ["room", "host", "guest"].map(|it| opened[it].as_str().unwrap());
    let mut friend = sit_down(&server, room, guest);
    let mut host = enter(&server, room, Some(host));
    send_move(&mut host, 1, 0, "e4");
    friend.until(|it| it["san"] == "e4");
    send_move(&mut friend, 1, 1, "e5");
    friend.until(|it| it["san"] == "e4 e5");
    drop((friend, host));
    let ended = enter(&server, room, None).until(|it| it["ending"].is_string());
    assert!(ended["ending"].as_str().unwrap().starts_with("0-1"));
    assert_eq!(ended["clock"]["whiteMs"], 0);
}
