//! Rooms, in a board's own hall and on `adoube serve`.

use std::fs;
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{Error, Message};

use crate::harness::{Home, PATIENCE, Server, Viewer, wait_until};
use crate::player::Player;

const NO_SUCH_ROOM: u16 = 4404;
const FULL: u16 = 1013;

/// Connects as the room's page does.
fn enter(server: &Server, room: &str, seat: Option<&str>) -> Viewer {
    let stream = TcpStream::connect(&server.address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let uri = format!("ws://{}/room/{room}/socket", server.address);
    let mut request =
        ClientRequestBuilder::new(uri.parse().unwrap()).with_sub_protocol("adoube-room-1");
    if let Some(seat) = seat {
        request = request.with_sub_protocol(format!("seat.{seat}"));
    }
    Viewer(tungstenite::client(request, stream).unwrap().0)
}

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

/// The room's id, and the host's seat and the guest's.
fn open(server: &Server) -> [String; 3] {
    let reply = server.post_json("/room/new", &json!({"name": "Ada"}));
    let opened: Value = serde_json::from_str(reply.body()).unwrap();
    ["room", "host", "guest"].map(|it| opened[it].as_str().unwrap().into())
}

fn sit_down(server: &Server, room: &str, seat: &str) -> Viewer {
    let mut friend = enter(server, room, Some(seat));
    friend.send(json!({"type": "name", "name": "Ben"}));
    friend.until(|it| it["legal"].as_str().is_some_and(|it| !it.is_empty()));
    friend
}

fn send_move(viewer: &mut Viewer, game: u32, ply: usize, played: &str) {
    viewer.send(json!({"type": "move", "game": game, "ply": ply, "move": played}));
}

/// The link that a board gives its friend, and the room and the seat in it.
fn invitation(board: &mut Server) -> [String; 3] {
    let line = board.prints("Send your friend");
    let link = line.rsplit(' ').next().unwrap();
    let (room, seat) = link.rsplit('/').next().unwrap().split_once('#').unwrap();
    [link, room, seat].map(String::from)
}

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
