//! A game's stream, and what either side does in the game.

use serde_json::{Value, json};
use shakmaty::{CastlingMode, Color, Position};

use super::game::{Game, Opponent};
use super::streams::Topic;
use super::{Handled, Mishap, PLAYER, Reply, Request, Site, terms};

impl Site {
    pub(super) fn stream_game(&mut self, id: &str) -> Reply {
        let Some(at) = self.find(id) else {
            return Reply::not_found();
        };
        let (full, topic) = (self.games[at].full(self.state(at)), Topic::Game(id.into()));
        let stream = self.streams.open(self.now_ms, topic.clone(), &[full]);
        if !self.games[at].is_live() {
            self.streams.end(&topic);
        } else if self.games[at].claimable_ms.is_some() {
            self.report_presence(at);
        }
        Reply::Stream(stream)
    }

    pub(super) fn read_the_chat(&self, id: &str) -> Reply {
        let chat = |at: usize| Reply::Whole(200, self.games[at].chat.clone().into());
        self.find(id).map_or_else(Reply::not_found, chat)
    }

    /// Does what the account asks.
    pub(super) fn act(&mut self, id: &str, action: &[&str], request: &Request) -> Handled {
        let Some(at) = self.find(id) else {
            return Ok(Reply::not_found());
        };
        let us = self.games[at].us;
        match action {
            _ if !self.games[at].terms.suits_a_board() => {
                return Err("This game cannot be played with the Board API".into());
            }
            ["chat"] => {
                let room = request.field("room").ok_or("Missing room")?;
                let text = request.field("text").filter(|it| it.chars().count() <= 140);
                self.chat(at, &room, PLAYER, &text.ok_or("Invalid text")?);
            }
            ["move", _] => {
                let mishap = self.mishap.take();
                match mishap {
                    Some(Mishap::LostRequest) => return Ok(Reply::Lost),
                    None | Some(Mishap::LostReply) if self.games[at].turn() == us => {}
                    _ => return Err("Not your turn, or game already over".into()),
                }
                if terms::is_set(request, "offeringDraw") {
                    self.deal(at, us, &["draw", "yes"])?;
                }
                self.deal(at, us, action)?;
                self.reply(at);
                if mishap.is_some() {
                    return Ok(Reply::Lost);
                }
            }
            _ => self.deal(at, us, action)?,
        }
        Ok(Reply::ok())
    }

    /// Does `action` for `side`, and tells the streams.
    pub(super) fn deal(&mut self, at: usize, side: Color, action: &[&str]) -> Result<(), String> {
        let (game, now_ms) = (&mut self.games[at], self.now_ms);
        let is_ai = matches!(game.opponent, Opponent::Ai(_));
        let is_claimable = game.claimable_ms.is_some_and(|ms| ms <= now_ms);
        match action {
            _ if !game.is_live() => return Err("Not your turn, or game already over".into()),
            ["move", uci] => game.play(now_ms, uci)?,
            ["draw", "yes"] if game.draw_offer == Some(!side) => game.end("draw", None),
            ["draw", "yes"] => game.draw_offer = Some(side).filter(|_| !is_ai),
            ["draw", "no"] => game.draw_offer = None,
            ["takeback", "yes"] if is_ai => take_back(game, side),
            ["takeback", "yes"] if game.takeback_offer == Some(!side) => take_back(game, !side),
            ["takeback", "yes"] => game.takeback_offer = Some(side),
            ["takeback", "no"] => game.takeback_offer = None,
            ["resign"] => game.end("resign", Some(!side)),
            ["abort"] if game.moves.len() < 2 => game.end("aborted", None),
            ["claim-victory"] if is_claimable => game.end("timeout", Some(side)),
            ["claim-draw"] if is_claimable => game.end("timeout", None),
            _ => return Err(format!("Cannot {} now", action.join(" "))),
        }
        self.publish(at);
        Ok(())
    }

    /// The opponent makes the move that was ordered. With none, an AI still finds one.
    pub(super) fn reply(&mut self, at: usize) {
        let game = &self.games[at];
        if !game.is_live() || game.turn() == game.us {
            return;
        }
        let any = game.position().legal_moves().first().copied();
        let any = any.filter(|_| matches!(game.opponent, Opponent::Ai(_)));
        let any = any.map(|m| m.to_uci(CastlingMode::Chess960).to_string());
        if let Some(uci) = self.replies.pop().or(any)
            && self.deal(at, !game.us, &["move", &uci]).is_err()
        {
            self.replies.clear();
        }
    }

    pub(super) fn chat(&mut self, at: usize, room: &str, name: &str, text: &str) {
        if room == "player" {
            (self.games[at].chat).push(json!({"user": name, "text": text}));
        }
        let line = json!({"type": "chatLine", "room": room, "username": name, "text": text});
        self.streams.send(&self.topic(at), line);
    }

    pub(super) fn report_presence(&mut self, at: usize) {
        let mut line = json!({"type": "opponentGone", "gone": false});
        if let Some(ms) = self.games[at].claimable_ms {
            line["gone"] = true.into();
            line["claimWinInSeconds"] = ms.saturating_sub(self.now_ms).div_ceil(1_000).into();
        }
        self.streams.send(&self.topic(at), line);
    }

    pub(super) fn watch_the_flags(&mut self) {
        for at in 0..self.games.len() {
            let game = &mut self.games[at];
            if game.is_live() && game.left_ms(self.now_ms, game.turn()) == 0 {
                game.end("outoftime", Some(!game.turn()));
                self.publish(at);
            }
        }
    }

    pub(super) fn publish(&mut self, at: usize) {
        self.streams.send(&self.topic(at), self.state(at));
        if !self.games[at].is_live() {
            self.streams.end(&self.topic(at));
            (self.streams).send(&Topic::Events, self.games[at].event(self.now_ms));
        }
    }

    pub(super) fn find(&self, id: &str) -> Option<usize> {
        self.games.iter().position(|it| it.id == id)
    }

    pub(super) fn topic(&self, at: usize) -> Topic {
        Topic::Game(self.games[at].id.clone())
    }

    fn state(&self, at: usize) -> Value {
        self.games[at].state(self.now_ms, self.castles_onto_the_rook)
    }
}

/// Goes back to before the last move of `asker`.
fn take_back(game: &mut Game, asker: Color) {
    let plies = 1 + usize::from(game.turn() == asker);
    game.moves.truncate(game.moves.len().saturating_sub(plies));
    game.takeback_offer = None;
}
