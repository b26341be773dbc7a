//! The page's socket: who gets in, who hears what, and its limits.

use serde_json::json;
use tungstenite::Message;

use crate::harness::Home;

#[test]
fn viewers_are_greeted_and_stay_in_step() {
    let home = Home::new();
    home.store("e4");
    let server = home.serve(&["--no-robot"]);
    let (mut player, mut watcher) = (server.viewer(), server.viewer());
    assert_eq!(watcher.next()["game"], server.json("/api/games/1"));
    assert_eq!(watcher.next()["type"], "leds");
    assert_eq!(watcher.next()["type"], "gantry");

    player.send(json!({
        "type": "new", "against": "human", "colour": "white", "level": 1, "start": "standard",
        "careful": false, "touchMove": false, "noTakebacks": false,
    }));
    player.until(|message| message["type"] == "started");
    let heard = watcher.until(|message| message["game"]["id"] == 2 || message["type"] == "started");
    assert_eq!(heard["type"], "view");
}

#[test]
fn other_pages_are_refused() {
    let home = Home::new();
    let server = home.serve(&[]);
    for origin in ["http://evil.example", "http://127.0.0.1:1", "null"] {
        assert_eq!(server.connect(origin).err(), Some(403), "{origin}");
    }
}

#[test]
fn a_burst_of_nonsense_is_answered_in_full() {
    const OVER_THE_RATE: usize = 250;
    let home = Home::new();
    let server = home.serve(&[]);
    let mut viewer = server.viewer();
    for _ in 0..OVER_THE_RATE {
        viewer.send("{");
    }
    for _ in 0..OVER_THE_RATE {
        let reply = viewer.until(|message| message["text"].is_string());
        assert_eq!(reply["type"], "refused");
    }
}

#[test]
fn a_long_or_binary_message_ends_only_that_connection() {
    let home = Home::new();
    let server = home.serve(&[]);
    let mut bystander = server.viewer();
    for message in [Message::text("x".repeat(4097)), Message::binary(vec![1])] {
        let mut viewer = server.viewer();
        viewer.0.send(message).unwrap();
        // A connection that stayed open would hear an answer, or in the end a ping.
        let mut heard = std::iter::from_fn(|| viewer.0.read().ok()).take(100);
        assert!(
            heard.all(|message| !message.to_string().contains("refused") && !message.is_ping())
        );
    }
    bystander.send("x".repeat(4096));
    bystander.until(|message| message["type"] == "refused");
}

#[test]
fn the_sixty_fifth_viewer_waits_for_a_place() {
    let home = Home::new();
    let server = home.serve(&[]);
    let origin = format!("http://{}", server.address);
    let mut viewers: Vec<_> = (0..64).map(|_| server.viewer()).collect();
    assert_eq!(server.connect(&origin).err(), Some(503));

    let leaver = &mut viewers[0].0;
    leaver.close(None).unwrap();
    while leaver.read().is_ok() {}
    assert_eq!(server.viewer().next()["type"], "view");
}
