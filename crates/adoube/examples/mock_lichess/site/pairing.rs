//! The event stream, and the seeks and challenges that lead to games.

use serde_json::{Value, json};

use super::game::{Game, Opponent, person};
use super::streams::{StreamId, Topic};
use super::terms::{self, Terms};
use super::{Handled, PLAYER, Reply, Request, Site};

const CHALLENGE_LIFE_MS: u64 = 20_000;
/// The one name that has no account.
const UNKNOWN: &str = "nobody";
const REASONS: &str =
    "generic later tooFast tooSlow timeControl rated casual standard variant noBot onlyBot";

pub struct Seek {
    pub id: String,
    pub terms: Terms,
    pub stream: Option<StreamId>,
}

pub struct Challenge {
    pub id: String,
    /// The other player.
    pub name: String,
    pub is_ours: bool,
    pub terms: Terms,
    pub stream: Option<StreamId>,
    pub lapses_ms: Option<u64>,
}

impl Challenge {
    fn json(&self, status: &str) -> Value {
        let (from, to, direction) = match self.is_ours {
            true => (PLAYER, self.name.as_str(), "out"),
            false => (self.name.as_str(), PLAYER, "in"),
        };
        let colour = self.terms.colour.map(|us| us ^ !self.is_ours);
        json!({
            "id": self.id,
            "status": status,
            "challenger": person(from),
            "destUser": person(to),
            "variant": self.terms.variant(),
            "rated": self.terms.is_rated,
            "speed": self.terms.speed(),
            "timeControl": self.terms.time_control(),
            "color": colour.map_or("random".into(), |it| it.to_string()),
            "direction": direction,
        })
    }

    fn event(&self) -> Value {
        let challenge = self.json("created");
        json!({"type": "challenge", "challenge": challenge, "compat": self.terms.compat()})
    }
}

impl Site {
    pub(super) fn stream_events(&mut self) -> Reply {
        self.streams.end(&Topic::Events);
        let games = self.games.iter().filter(|it| it.is_live());
        let games = games.map(|it| it.event(self.now_ms));
        let replay = Vec::from_iter(games.chain(self.challenges.iter().map(Challenge::event)));
        Reply::Stream(self.streams.open(self.now_ms, Topic::Events, &replay))
    }

    pub(super) fn seek(&mut self, request: &Request) -> Handled {
        let (terms, id) = (Terms::of_a_seek(request)?, self.new_id());
        let topic = Topic::Offer(id.clone());
        let stream = (terms.clock_s()).map(|_| self.streams.open(self.now_ms, topic, &[""]));
        let reply = stream.map_or(Reply::Whole(200, json!({"id": id})), Reply::Stream);
        self.seeks.push(Seek { id, terms, stream });
        Ok(reply)
    }

    pub(super) fn challenge(&mut self, name: &str, request: &Request) -> Handled {
        if name.eq_ignore_ascii_case(UNKNOWN) {
            return Err(format!("No such user: {name}"));
        }
        let terms = Terms::of_a_challenge(request)?;
        let lapses_ms = terms.clock_s().map(|_| self.now_ms + CHALLENGE_LIFE_MS);
        let at = self.post_challenge(name, true, terms);
        let challenge = &mut self.challenges[at];
        let json = challenge.json("created");
        if !terms::is_set(request, "keepAliveStream") {
            challenge.lapses_ms = lapses_ms;
            return Ok(Reply::Whole(200, json));
        }
        let topic = Topic::Offer(challenge.id.clone());
        let stream = self.streams.open(self.now_ms, topic, &[json]);
        challenge.stream = Some(stream);
        Ok(Reply::Stream(stream))
    }

    pub(super) fn challenge_the_ai(&mut self, request: &Request) -> Handled {
        let level = terms::number(request, "level", 1..=8)?.ok_or("Missing level")?;
        let (terms, id) = (Terms::of_a_challenge(request)?, self.new_id());
        self.start(id.clone(), terms, Opponent::Ai(level))?;
        Ok(Reply::Whole(201, json!({"id": id})))
    }

    /// The account accepts, declines or cancels.
    pub(super) fn answer(&mut self, id: &str, verb: &str, request: &Request) -> Handled {
        let is_it = |it: &Challenge| it.id == id && it.is_ours == (verb == "cancel");
        let Some(at) = self.challenges.iter().position(is_it) else {
            return Ok(Reply::not_found());
        };
        let reason = request.field("reason").unwrap_or("generic".into());
        match verb {
            "accept" if self.challenges[at].terms.suits_a_board() => self.settle(at, "accepted")?,
            "decline" if REASONS.split(' ').any(|it| it == reason) => {
                self.settle(at, "declined")?;
            }
            "cancel" => self.settle(at, "canceled")?,
            _ => return Err(format!("Cannot {verb} this challenge")),
        }
        Ok(Reply::ok())
    }

    /// Gives its place in the list.
    pub(super) fn post_challenge(&mut self, name: &str, is_ours: bool, terms: Terms) -> usize {
        let challenge = Challenge {
            id: self.new_id(),
            name: name.into(),
            is_ours,
            terms,
            stream: None,
            lapses_ms: None,
        };
        self.streams.send(&Topic::Events, challenge.event());
        self.challenges.push(challenge);
        self.challenges.len() - 1
    }

    /// Ends a challenge as `accepted`, `declined` or `canceled`.
    pub(super) fn settle(&mut self, at: usize, status: &str) -> Result<(), String> {
        let challenge = self.challenges.remove(at);
        let topic = Topic::Offer(challenge.id.clone());
        self.streams.send(&topic, json!({"done": status}));
        self.streams.end(&topic);
        let kind = match status {
            "declined" => "challengeDeclined",
            "canceled" => "challengeCanceled",
            _ => {
                let opponent = Opponent::Person(challenge.name);
                return self.start(challenge.id, challenge.terms, opponent);
            }
        };
        let event = json!({"type": kind, "challenge": challenge.json(status)});
        self.streams.send(&Topic::Events, event);
        Ok(())
    }

    /// A seek's stream closes alike on a pairing and on expiry.
    pub(super) fn close_a_seek(&mut self) -> Option<Seek> {
        let seek = self.seeks.pop()?;
        self.streams.end(&Topic::Offer(seek.id.clone()));
        Some(seek)
    }

    pub(super) fn start(&mut self, id: String, terms: Terms, with: Opponent) -> Result<(), String> {
        let game = Game::new(id.clone(), terms, with)?;
        self.streams.send(&Topic::Events, game.event(self.now_ms));
        self.games.push(game);
        self.chosen = id;
        self.reply(self.games.len() - 1);
        Ok(())
    }

    pub(super) fn stop_keeping_alive(&mut self, stream: StreamId) {
        for challenge in &mut self.challenges {
            if challenge.stream == Some(stream) && challenge.terms.clock_s().is_some() {
                challenge.lapses_ms = Some(self.now_ms + CHALLENGE_LIFE_MS);
            }
        }
    }

    pub(super) fn let_offers_lapse(&mut self) {
        (self.challenges).retain(|it| it.lapses_ms.is_none_or(|ms| ms > self.now_ms));
    }
}
