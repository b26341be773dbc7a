//! What the server gives over plain HTTP, and to whom.

use serde_json::json;

use crate::harness::Home;

#[test]
fn the_page_and_what_it_names_are_served_under_a_strict_policy() {
    let home = Home::new();
    let server = home.serve(&[]);
    let page = server.get("/");
    assert_eq!(page.headers()["content-type"], "text/html; charset=utf-8");
    assert_eq!(page.headers()["x-content-type-options"], "nosniff");
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    assert!(
        policy.starts_with("default-src 'self';") && policy.ends_with("frame-ancestors 'none'")
    );
    assert!(policy.contains(&format!("ws://{};", server.address)));

    for (extension, content_type) in [(".js", "text/javascript"), (".css", "text/css")] {
        let path = page
            .body()
            .split('"')
            .find(|value| value.ends_with(extension))
            .unwrap();
        let file = server.get(&format!("/{}", path.trim_start_matches(['.', '/'])));
        assert_eq!(
            file.headers()["content-type"],
            format!("{content_type}; charset=utf-8")
        );
    }
}

#[test]
fn what_is_not_there_is_refused() {
    let home = Home::new();
    let server = home.serve(&[]);
    for (path, status) in [
        ("/nothing", 404),
        ("/../Cargo.toml", 404),
        ("/api/games/99", 404),
        ("/api/games/99/pgn", 404),
        ("/api/games/99/trace", 404),
        ("/api/games/..%2Ftoken/trace", 400),
        ("/api/games?before=soon", 400),
        ("/api/socket", 400),
    ] {
        assert_eq!(server.get(path).status(), status, "{path}");
    }
}

#[test]
fn every_route_is_guarded() {
    let home = Home::new();
    home.store("e4");
    let server = home.serve(&[]);
    let own_name = format!(
        "{}.LOCAL",
        gethostname::gethostname()
            .to_str()
            .unwrap()
            .split('.')
            .next()
            .unwrap()
    );
    for path in [
        "/",
        "/api/games",
        "/api/games.pgn",
        "/api/games/1",
        "/api/games/1/trace",
    ] {
        let status = |name, value| server.get_with(path, &[(name, value)]).status();
        assert_eq!(status("host", &own_name), 200, "{path}");
        assert_eq!(status("host", "evil.example"), 403, "{path}");
        assert_eq!(status("origin", "http://evil.example"), 403, "{path}");
    }
}

#[test]
fn games_are_listed_fifty_at_a_time() {
    let home = Home::new();
    for _ in 0..51 {
        home.store("e4 e5");
    }
    let server = home.serve(&[]);
    let newest = server.json("/api/games");
    assert_eq!(newest["games"].as_array().unwrap().len(), 50);
    assert_eq!(
        (&newest["games"][0]["id"], &newest["more"]),
        (&json!(51), &json!(true))
    );

    let started_at = home
        .archive()
        .games()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .started_at;
    let oldest = json!({"id": 1, "startedAt": started_at, "white": "White", "black": "Black", "result": "*", "plies": 2});
    assert_eq!(
        server.json("/api/games?before=2"),
        json!({"games": [oldest], "more": false})
    );
}

#[test]
fn a_game_comes_as_json_and_as_pgn() {
    let home = Home::new();
    home.store("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O");
    home.store("d4");
    let server = home.serve(&[]);

    let game = server.json("/api/games/1");
    assert_eq!(game["start"], "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR");
    assert_eq!(
        (&game["result"], &game["ending"]),
        (&json!("*"), &json!(null))
    );
    let board = "rnbqk2r/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1";
    let castling = json!({"number": 4, "colour": "white", "san": "O-O", "words": "kingside castling", "leftMs": null, "from": "e1", "to": "g1", "board": board});
    assert_eq!(game["moves"][6], castling);

    let file = server.get("/api/games/1/pgn");
    assert_eq!(
        file.headers()["content-disposition"],
        "attachment; filename=\"adoube-1.pgn\""
    );
    assert_eq!(*file.body(), home.print(&["games", "export", "1"]));
    assert_eq!(
        *server.get("/api/games.pgn").body(),
        home.print(&["games", "export"])
    );
}
