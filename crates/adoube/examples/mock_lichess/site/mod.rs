//! Lichess as one account sees it. It does no I/O, so tests can also run it in virtual time.

mod broadcast;
mod game;
mod orders;
mod pairing;
mod playing;
mod streams;
mod terms;

use serde_json::{Value, json};

use self::game::Game;
use self::pairing::{Challenge, Seek};
use self::streams::Streams;
pub use self::streams::{Flow, StreamId};

/// The personal token that is good from the start.
pub const TOKEN: &str = "lip_MockPersonalToken";
/// The account's name.
pub const PLAYER: &str = "Ada";
const BAN_MS: u64 = 60_000;

pub struct Request {
    pub method: String,
    /// With its query.
    pub target: String,
    pub token: Option<String>,
    pub body: String,
}

pub enum Reply {
    Whole(u16, Value),
    Stream(StreamId),
    /// The connection breaks before any answer.
    Lost,
}

/// A call that was made.
#[derive(Clone, Debug)]
pub struct Logged {
    pub at_ms: u64,
    /// Such as `GET /api/account`.
    pub line: String,
    pub body: String,
    pub status: Option<u16>,
}

#[derive(Default)]
pub struct Site {
    pub log: Vec<Logged>,
    /// Each good token, with its scopes.
    pub tokens: Vec<(String, String)>,
    /// The person at the sign-in page says no, once.
    pub denies_sign_in: bool,
    now_ms: u64,
    ids: usize,
    streams: Streams,
    games: Vec<Game>,
    /// The game that orders are about.
    chosen: String,
    challenges: Vec<Challenge>,
    seeks: Vec<Seek>,
    /// What the opponent answers the next moves with, the last first.
    replies: Vec<String>,
    mishap: Option<Mishap>,
    /// The next call earns a ban.
    is_at_the_limit: bool,
    banned_until_ms: u64,
    is_down: bool,
    castles_onto_the_rook: bool,
    /// The last PGN that was pushed.
    pushed: String,
}

/// What befalls the next move.
#[derive(Clone, Copy, PartialEq)]
enum Mishap {
    Refusal,
    LostRequest,
    LostReply,
}

impl Request {
    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap_or_default()
    }

    /// From the form, or else the query. The berserk client sends its forms as JSON.
    pub fn field(&self, name: &str) -> Option<String> {
        if let Ok(Value::Object(mut form)) = serde_json::from_str(&self.body) {
            return match form.remove(name)? {
                Value::Null => None,
                Value::String(text) => Some(text),
                other => Some(other.to_string()),
            };
        }
        let query = self.target.split_once('?').map_or("", |(_, it)| it);
        let fields = [&self.body, query].map(|it| form_urlencoded::parse(it.as_bytes()));
        let found = fields.into_iter().flatten().find(|(key, _)| key == name);
        found.map(|(_, value)| value.into_owned())
    }
}

impl Reply {
    pub fn error(status: u16, reason: &str) -> Self {
        Self::Whole(status, json!({"error": reason}))
    }

    fn ok() -> Self {
        Self::Whole(200, json!({"ok": true}))
    }

    fn not_found() -> Self {
        Self::error(404, "Not found")
    }
}

/// An error is the reason for a 400.
type Handled = Result<Reply, String>;

impl Site {
    pub fn new() -> Self {
        Self {
            tokens: vec![(TOKEN.into(), "board:play study:write".into())],
            ..Self::default()
        }
    }

    pub fn advance(&mut self, now_ms: u64) {
        self.now_ms = now_ms;
        self.streams.keep_alive(now_ms);
        self.let_offers_lapse();
        self.watch_the_flags();
    }

    pub fn call(&mut self, request: &Request) -> Reply {
        if std::mem::take(&mut self.is_at_the_limit) {
            self.banned_until_ms = self.now_ms + BAN_MS;
        }
        let reply = match self.is_down {
            true => Reply::Whole(502, Value::Null),
            false if self.now_ms < self.banned_until_ms => Reply::error(429, "Too many requests"),
            false => (self.route(request)).unwrap_or_else(|reason| Reply::error(400, &reason)),
        };
        self.log.push(Logged {
            at_ms: self.now_ms,
            line: format!("{} {}", request.method, request.target),
            body: request.body.clone(),
            status: match reply {
                Reply::Whole(status, _) => Some(status),
                Reply::Stream(_) => Some(200),
                Reply::Lost => None,
            },
        });
        reply
    }

    /// What a stream has to send, and whether more can follow.
    pub fn read(&mut self, id: StreamId) -> (String, Flow) {
        self.streams.read(id)
    }

    /// The client has closed a stream, or has read all of it.
    pub fn hang_up(&mut self, id: StreamId) {
        self.streams.forget(id);
        self.seeks.retain(|it| it.stream != Some(id));
        self.stop_keeping_alive(id);
    }

    fn route(&mut self, request: &Request) -> Handled {
        let is_presented = |(token, _): &(String, String)| Some(token) == request.token.as_ref();
        let Some(at) = self.tokens.iter().position(is_presented) else {
            return Ok(Reply::error(401, "No such token"));
        };
        let has = |scope| self.tokens[at].1.split(' ').any(|it| it == scope);
        let path: Vec<_> = request.path().trim_matches('/').split('/').collect();
        match (request.method.as_str(), &path[..]) {
            ("GET", ["api", "account"]) => {
                let account = json!({"id": PLAYER.to_lowercase(), "username": PLAYER});
                Ok(Reply::Whole(200, account))
            }
            ("DELETE", ["api", "token"]) => {
                self.tokens.remove(at);
                Ok(Reply::Whole(204, Value::Null))
            }
            ("POST", ["api", "broadcast", "round", round, "push"]) if has("study:write") => {
                Ok(self.push(round, &request.body))
            }
            (_, ["api", "broadcast", ..]) => Ok(Reply::error(403, "Missing scope")),
            _ if !has("board:play") => Ok(Reply::error(403, "Missing scope")),
            ("GET", ["api", "stream", "event"]) => Ok(self.stream_events()),
            ("GET", ["api", "board", "game", "stream", id]) => Ok(self.stream_game(id)),
            ("GET", ["api", "board", "game", id, "chat"]) => Ok(self.read_the_chat(id)),
            ("POST", ["api", "board", "game", id, action @ ..]) => self.act(id, action, request),
            ("POST", ["api", "board", "seek"]) => self.seek(request),
            ("POST", ["api", "challenge", "ai"]) => self.challenge_the_ai(request),
            ("POST", ["api", "challenge", name]) => self.challenge(name, request),
            ("POST", ["api", "challenge", id, verb]) => self.answer(id, verb, request),
            _ => Ok(Reply::not_found()),
        }
    }

    /// Games, challenges and seeks are numbered together, from `game0001`.
    fn new_id(&mut self) -> String {
        self.ids += 1;
        format!("game{:04}", self.ids)
    }
}
