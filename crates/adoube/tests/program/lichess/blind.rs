//! A game by the two buttons and the pieces, in which all that is known has been spoken.

use std::fs;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::site::TOKEN;
use super::sitting::{BY_HAND, Sitting};
use crate::harness::{Home, PATIENCE};

/// Longer than a virtual button stays down.
const BETWEEN_PRESSES: Duration = Duration::from_millis(300);
const MOST_ITEMS: usize = 20;

struct Listener {
    sitting: Sitting,
    /// How many phrases have been attended to.
    heard: usize,
}

impl Listener {
    fn new() -> Self {
        let home = Home::new();
        let file = home.path().join("heard.txt");
        let voice = format!("sh -c 'echo \"$(cat)\" >> \"$0\"' '{}'", file.display());
        let args = [&BY_HAND[..], &["--blind", "--speak-with", &voice]].concat();
        let sitting = Sitting::new(home, Some(TOKEN), &args);
        Self { sitting, heard: 0 }
    }

    fn spoken(&self) -> Vec<String> {
        let text = fs::read_to_string(self.sitting.home.path().join("heard.txt"));
        (text.unwrap_or_default().lines().map(str::to_lowercase)).collect()
    }

    /// Listens for a phrase that holds `text`, and gives it.
    #[track_caller]
    fn hears(&mut self, text: &str) -> String {
        let began = Instant::now();
        loop {
            let spoken = self.spoken();
            if let Some(at) = spoken[self.heard..].iter().position(|it| it.contains(text)) {
                self.heard += at + 1;
                return spoken[self.heard - 1].clone();
            }
            assert!(began.elapsed() < PATIENCE, "no {text:?} in {spoken:#?}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Lets the voice finish, presses a button, and waits until that is answered.
    fn press(&mut self, button: &str) {
        loop {
            self.heard = self.spoken().len();
            thread::sleep(BETWEEN_PRESSES);
            if self.heard == self.spoken().len() {
                break;
            }
        }
        let mut finger = self.sitting.server.viewer();
        finger.send(json!({"type": "button", "button": button}));
        self.hears("");
        self.heard -= 1;
    }

    /// Goes through the menu, and takes each item of `way` when it is said.
    fn choose(&mut self, way: &[&str]) {
        self.press("hint");
        for item in way {
            let mut presses = 0;
            while !self.hears("").contains(item) {
                presses += 1;
                assert!(presses < MOST_ITEMS, "no {item:?} in {:#?}", self.spoken());
                self.press("hint");
            }
            self.press("confirm");
        }
    }

    fn play(&mut self, way: &str) {
        self.sitting.carry(way);
        self.hears("you played");
    }

    /// Makes the opponent's move on the squares that are said.
    fn carry_out_the_reply(&mut self) {
        let phrase = self.hears("played");
        let words = phrase.split(|it: char| !it.is_alphanumeric());
        let squares = words.filter(|it| it.parse::<shakmaty::Square>().is_ok());
        self.sitting.carry(&String::from_iter(squares.take(2)));
    }
}

#[test]
fn a_game_is_accepted_and_played_through_faults_by_ear_and_touch() {
    let mut ada = Listener::new();
    ada.hears("as ada");
    ada.sitting.order("challenge Ben 30+0 white");
    ada.hears("a challenge from ben");
    ada.choose(&["accept the challenge from ben"]);
    ada.hears("your move");

    ada.play("f2f3");
    ada.sitting.reaches_the_server("f2f3");
    ada.sitting.order("drop");
    ada.hears("the server has stopped answering");
    ada.hears("the server answers again");
    ada.sitting.order("move e7e5");
    ada.carry_out_the_reply();
    ada.hears("your move");

    ada.sitting.order("chat Have fun");
    ada.hears("ben writes: have fun");
    ada.choose(&["online", "write to your opponent", "good luck"]);
    ada.sitting.order("offer draw");
    ada.hears("offers a draw");
    ada.choose(&["decline"]);

    ada.sitting.order("refuse");
    // The refusal may come before the move has been said, and then takes its place.
    ada.sitting.carry("b1c3");
    ada.hears("the server refused that move");
    ada.hears("c3");
    ada.sitting.carry("c3b1");
    ada.hears("your move");
    ada.play("g2g4");
    ada.sitting.reaches_the_server("g2g4");
    ada.sitting.order("move d8h4");
    ada.carry_out_the_reply();
    ada.hears("wins");

    assert_eq!(ada.sitting.order("state"), "mate f2f3 e7e5 g2g4 d8h4");
    assert_eq!(ada.sitting.sent(), "f2f3 b1c3 g2g4");
    for call in ["/accept", "/chat", "/draw/no"] {
        assert_eq!(ada.sitting.calls(call).len(), 1, "{call}");
    }
}
