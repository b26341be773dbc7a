//! The program at the mock, with the test as the hands at its virtual board.

use std::fs::File;

use serde_json::{Value, json};

use super::server::Mock;
use super::site::{Logged, TOKEN};
use crate::harness::{Home, Server, wait_until};

/// Every token of the mock holds one of these.
const SECRETS: [&str; 2] = ["PersonalToken", "GrantedToken"];
pub const BY_HAND: [&str; 3] = ["--against", "lichess", "--no-robot"];

pub struct Sitting {
    pub server: Server,
    pub mock: Mock,
    pub home: Home,
}

pub fn holds_a_token(text: &str) -> bool {
    SECRETS.iter().any(|it| text.contains(it))
}

impl Sitting {
    pub fn new(home: Home, token: Option<&str>, args: &[&str]) -> Self {
        let mock = Mock::listen(0).unwrap();
        let server = serve(&home, &mock, token, args);
        Self { server, mock, home }
    }

    pub fn attending(args: &[&str]) -> Self {
        let mut sitting = Self::new(Home::new(), Some(TOKEN), args);
        sitting.hears("You are on Lichess as Ada.");
        sitting
    }

    /// As White against Ben, with no robot, after `moves`.
    pub fn after(moves: &str) -> Self {
        let mut sitting = Self::attending(&BY_HAND);
        sitting.begin("30+0");
        sitting.exchange(moves);
        sitting
    }

    pub fn begin(&mut self, terms: &str) {
        self.order(&format!("start Ben {terms}"));
        self.hears("Ben");
    }

    /// Kills the program, has the mock obey `orders`, and starts the program again.
    pub fn restart(self, orders: &[&str], token: Option<&str>, args: &[&str]) -> Self {
        let Self { server, mock, home } = self;
        drop(server);
        for order in orders {
            mock.site().obey(order).unwrap();
        }
        let server = serve(&home, &mock, token, args);
        Self { server, mock, home }
    }

    #[track_caller]
    pub fn order(&self, order: &str) -> String {
        self.mock.site().obey(order).unwrap()
    }

    /// Waits for a line that holds `text`, and gives all that was printed up to it.
    #[track_caller]
    pub fn hears(&mut self, text: &str) -> String {
        let lines = self.server.prints_up_to(text).join("\n");
        assert!(!holds_a_token(&lines), "{lines}");
        lines
    }

    #[track_caller]
    pub fn types(&mut self, line: &str, answer: &str) -> String {
        self.server.type_in(line);
        self.hears(answer)
    }

    /// Opens the page until it has such a message of this type.
    pub fn sees(&self, kind: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        self.server.viewer().until(|message| {
            assert!(!holds_a_token(&message.to_string()), "{message}");
            message["type"] == kind && wanted(message)
        })
    }

    pub fn is_prompted(&self, text: &str) {
        self.sees("view", |it| {
            it["prompt"]["text"].as_str().unwrap().contains(text)
        });
    }

    /// Carries a piece, as in `e2e4`, whatever the game thinks of that.
    pub fn carry(&self, way: &str) {
        let on = |view: &Value, square: &str| {
            let mut pieces = view["pieces"].as_array()?.iter();
            Some(pieces.find(|it| it["square"] == square)?["id"].clone())
        };
        let mut page = self.server.viewer();
        let id = on(&page.until(|it| it["type"] == "view"), &way[..2]);
        page.send(json!({"type": "put", "id": id.as_ref().unwrap(), "square": way[2..]}));
        page.until(|it| it["type"] == "view" && on(it, &way[2..]) == id);
    }

    /// Makes our move once it is our turn. Castling is two ways with a comma between.
    pub fn play(&self, ways: &str) {
        self.sees("view", |it| it["status"] == "Your move");
        ways.split(',').for_each(|way| self.carry(way));
    }

    /// Plays White's moves, and has the mock play Black's, which are then made by hand.
    pub fn exchange(&self, moves: &str) {
        for ways in moves.split_whitespace() {
            let is_ours = self.order("state").split(' ').count() % 2 == 1;
            if is_ours {
                self.play(ways);
                self.reaches_the_server(&ways[..4]);
            } else {
                self.order(&format!("move {}", &ways[..4]));
                self.carry_out(ways);
            }
        }
    }

    pub fn carry_out(&self, ways: &str) {
        self.is_prompted("Make Black's move");
        ways.split(',').for_each(|way| self.carry(way));
    }

    pub fn reaches_the_server(&self, uci: &str) {
        wait_until(|| self.order("state").ends_with(uci));
    }

    /// The calls whose line holds `text`.
    pub fn calls(&self, text: &str) -> Vec<Logged> {
        let log = self.mock.site().log.clone();
        (log.into_iter().filter(|it| it.line.contains(text))).collect()
    }

    /// Each move that has reached the mock, taken or not.
    pub fn sent(&self) -> String {
        let calls = self.calls("/move/");
        Vec::from_iter(calls.iter().filter_map(|it| it.line.rsplit('/').next())).join(" ")
    }

    /// The result is said, and the game is stored with these moves.
    #[track_caller]
    pub fn ends(&mut self, result: &str, moves: &str) {
        self.hears(result);
        let pgn = self.home.print(&["games", "export"]);
        let parts = pgn.split(['{', '}']).step_by(2);
        let words = parts.flat_map(str::split_whitespace);
        let bare = Vec::from_iter(words.filter(|it| !it.ends_with('.'))).join(" ");
        assert!(bare.contains(moves), "{pgn}");
    }

    /// The same for the shortest game there is.
    #[track_caller]
    pub fn ends_in_fools_mate(&mut self) {
        self.ends("Black wins", "f3 e5 g4 Qh4# 0-1");
        assert_eq!(self.order("state"), "mate f2f3 e7e5 g2g4 d8h4");
    }
}

/// Complaints go to a file among its data, which is searched for tokens.
fn serve(home: &Home, mock: &Mock, token: Option<&str>, args: &[&str]) -> Server {
    let mut command = home.command(&[args, &["--lichess-url", &mock.url]].concat());
    let complaints = home.path().join("stderr.txt");
    let complaints = File::options().create(true).append(true).open(complaints);
    command.stderr(complaints.unwrap());
    command.envs(token.map(|it| ("LICHESS_TOKEN", it)));
    Home::serve_by(command)
}
