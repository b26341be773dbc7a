//! A board that sits in a room.

use std::fs;

use serde_json::json;
use tungstenite::Message;

use super::{enter, invitation, open, send_move, sit_down};
use crate::harness::{Home, wait_until};
use crate::player::Player;

#[test]
fn a_friend_plays_in_the_boards_own_room_through_a_restart_and_has_a_rematch() {
    let home = Home::new();
    let args = [
        "--against",
        "friend",
        "--colour",
        "white",
        "--clock",
        "30+0",
        "--no-robot",
        "--name",
        "Ada",
    ];
    let mut board = home.serve(&args);
    let [_, room, seat] = invitation(&mut board);
    let mut friend = sit_down(&board, &room, &seat);
    board.prints("You play White against Ben");
    let mut player = Player::at(&board);
    player.until(|view| view["game"]["black"] == "Ben" && view["status"] == "Your move");
    player.play("f2f3");
    friend.until(|it| it["san"] == "f3");
    for (line, answer) in [
        ("resign", "not resigned but aborted"),
        ("hint", "would be advice"),
        ("analyse", "would be advice"),
        ("new", "clock is running"),
    ] {
        board.type_in(line);
        board.prints(answer);
    }
    let review = format!("/api/games/{}/review", player.view["game"]["id"]);
    assert_eq!(board.post(&review, b"").status(), 403);
    drop(board);

    let mut board = home.serve(&args);
    let mut friend = enter(&board, &room, Some(&seat));
    send_move(&mut friend, 1, 1, "e5");
    let mut player = Player::at(&board);
    player.let_the_engine_move();
    player.play("g2g4");
    friend.until(|it| it["san"] == "f3 e5 g4");
    friend.send(json!({"type": "chat", "text": "<b>Sorry</b>\u{1b}[2J"}));
    board.prints("Ben writes: <b>Sorry</b> [2J");
    send_move(&mut friend, 1, 3, "Qh4");
    player.click("carry-out");
    board.prints("Black wins");
    let pgn = home.print(&["games", "export"]);
    assert!(
        pgn.contains("[White \"Ada\"]") && pgn.contains("Qh4#") && pgn.contains("0-1"),
        "{pgn}"
    );
    assert!(
        !pgn.contains(&seat) && pgn.matches("[Event").count() == 1,
        "{pgn}"
    );
    assert_eq!(board.get(&review).status(), 200);

    friend.send(json!({"type": "rematch"}));
    board.prints("Ben asks for another game");
    board.type_in("rematch");
    board.prints("You play Black against Ben");
}

#[test]
fn a_game_begins_though_the_archive_refuses_it_and_is_stored_once_that_passes() {
    let home = Home::new();
    home.store("e4 e5");
    let mut board = home.serve(&["--against", "friend", "--no-robot"]);
    let [_, room, seat] = invitation(&mut board);
    let db = rusqlite::Connection::open(home.database()).unwrap();
    let refuse =
        "CREATE TRIGGER refuse BEFORE INSERT ON games BEGIN SELECT raise(ABORT, 'full'); END";
    db.execute_batch(refuse).unwrap();
    let _friend = sit_down(&board, &room, &seat);
    board.prints("against Ben");
    board.prints("not being saved");
    db.execute_batch("DROP TRIGGER refuse").unwrap();
    wait_until(|| home.print(&["games", "list"]).contains("Ben"));
    assert!(home.print(&["games", "export"]).contains("1. e4 e5"));
}

#[test]
fn a_board_goes_back_to_a_room_that_it_left_and_ends_a_game_whose_room_has_gone() {
    let (hall, home) = (Home::new(), Home::new());
    let server = hall.host_rooms(&[]);
    let [room, host, guest] = open(&server);
    let link = format!("http://{}/room/{room}#{guest}", server.address);
    let mut board = home.serve(&["--no-robot", "--join", &link]);
    board.prints("You play Black against Ada");
    let mut friend = enter(&server, &room, Some(&host));
    board.type_in("new");
    friend.until(|it| it["black"] == json!({"name": "Guest", "connected": false}));
    send_move(&mut friend, 1, 0, "d4");
    friend.until(|it| it["san"] == "d4");
    board.type_in("join");
    board.prints("pawn from d2 to d4");

    let address = server.address.clone();
    drop(server);
    board.prints("The server has stopped answering");
    let empty = Home::new();
    let _server = empty.host_rooms(&["--bind", &address]);
    board.prints("That room has closed");
    board.prints("The game is aborted");
}

#[test]
fn an_invitation_outlasts_a_restart_and_its_game_outlasts_another_invitation() {
    let home = Home::new();
    let args = ["--against", "friend", "--no-robot"];
    let first = invitation(&mut home.serve(&args));
    let mut board = home.serve(&args);
    assert_eq!(invitation(&mut board), first);
    let mut friend = sit_down(&board, &first[1], &first[2]);
    board.prints("against Ben");
    board.type_in("chat Hello");
    assert_eq!(
        friend.until(|it| it["lines"][0].is_object())["lines"][0]["name"],
        "Host"
    );
    board.type_in("invite");
    board.prints("Two players at the board");
    let [_, second, seat] = invitation(&mut board);
    assert_ne!(second, first[1]);

    board.type_in("withdraw");
    wait_until(|| {
        matches!(
            enter(&board, &second, Some(&seat)).0.read(),
            Ok(Message::Close(_))
        )
    });
    board.type_in("join http://127.0.0.1/no-room");
    board.type_in("join");
    board.prints("against Ben");
    board.type_in("messages");
    board.prints("You write: Hello");
}

#[test]
fn neither_a_new_game_nor_a_mistyped_link_loses_a_game_whose_clock_runs() {
    let (hall, home) = (Home::new(), Home::new());
    let server = hall.host_rooms(&[]);
    let url = format!("http://{}", server.address);
    let mut board = home.serve(&["--against", "friend", "--clock", "30+0", "--rooms", &url]);
    let [link, room, seat] = invitation(&mut board);
    let _friend = sit_down(&server, &room, &seat);
    board.prints("against Ben");
    let (wrong_seat, wrong_room) = (&link[..link.len() - 2], link.replace(&room, "gone"));
    for args in [
        &["--join", wrong_seat][..],
        &["--join", &wrong_room],
        &["--new"],
    ] {
        drop(board);
        board = home.serve(args);
        Player::at(&board).until(|view| view["actions"].to_string().contains("abort"));
    }

    drop(server);
    board.prints("stopped answering");
    board.type_in("new");
    board.prints("cannot be reached");
    Player::at(&board).until(|view| view["isLive"] == false && view["forbidsAdvice"] == true);
    let server = hall.host_rooms(&["--bind", &url["http://".len()..]]);
    board.prints("against Ben");

    drop((board, server));
    let mut board = home.serve(&["--new"]);
    board.prints("cannot be reached");
    board.type_in("withdraw");
    board.prints("All right");
    drop(board);
    assert_eq!(Player::at(&home.serve(&[])).view["forbidsAdvice"], false);
}

#[test]
fn a_board_speaks_tls_and_only_to_a_server_that_it_trusts() {
    let hall = Home::new();
    let server = hall.host_rooms(&["--https"]);
    let trusting = |home: &Home, certificate, args: &[&str]| {
        let mut command = home.command(args);
        command
            .env("SSL_CERT_FILE", certificate)
            .env_remove("SSL_CERT_DIR");
        Home::serve_by(command)
    };
    let (ours, other) = (
        hall.path().join("certificate.pem"),
        hall.path().join("other.pem"),
    );
    let issued = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    fs::write(&other, issued.cert.pem()).unwrap();

    let homes = [(); 3].map(|()| Home::new());
    let url = format!("https://{}", server.address);
    let mut host = trusting(&homes[0], &ours, &["--against", "friend", "--rooms", &url]);
    let [link, ..] = invitation(&mut host);
    let refusal = trusting(&homes[1], &other, &["--join", &link]).prints("cannot be reached");
    assert!(refusal.contains("certificate"), "{refusal}");
    trusting(&homes[2], &ours, &["--join", &link, "--name", "Ben"]).prints("against Host");
    host.prints("against Ben");
}

#[test]
fn bad_options_are_explained_before_anything_starts() {
    let home = Home::new();
    for (args, cause) in [
        (
            &["--join", "https://example.net/room/abc"][..],
            "for watching",
        ),
        (&["--join", "example.net"], "a link to a room is like"),
        (&["--rooms", "example.net"], "such as https://"),
        (&["--lichess-url", "http://example.net"], "use https"),
        (
            &["--against", "friend", "--clock", "40/90"],
            "minutes and an increment",
        ),
        (
            &["--against", "friend", "--clock", "5", "--rated"],
            "only a game on Lichess",
        ),
        (&["--broadcast", "https://example.net/"], "link to a round"),
        (&["--name", " "], "1 to 30 characters"),
    ] {
        let complaint = home.complaint(args);
        assert!(complaint.contains(cause), "{args:?}: {complaint}");
    }
}
