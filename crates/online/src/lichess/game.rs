//! The stream of the game on the board, and the player's deeds in it.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use adoube_game::{Deed, Presence, Record, Ruling};
use serde_json::Value;
use shakmaty::{Move, Position};

use super::messages::{self, Pairing};
use super::switchboard::{Backoff, Outcome};
use super::{Call, Client, Purpose};
use crate::text::{MAX_CHAT_CHARS, tidy};
use crate::{Event, News, Objection, Remark};

pub struct Followed {
    id: String,
    /// None until the stream has first begun.
    pairing: Option<Pairing>,
    moves: Vec<Move>,
    is_over: bool,
    /// Our move after `moves`, until the stream shows it.
    posted: Option<Posted>,
    backoff: Backoff,
}

#[derive(Clone, Copy)]
struct Posted {
    m: Move,
    is_acknowledged: bool,
}

impl Followed {
    pub fn has_a_person(&self) -> bool {
        self.pairing
            .as_ref()
            .is_some_and(|it| it.ai_level.is_none())
    }
}

impl Client {
    /// Follows the game with this site, if it is one of this server's. The board has it already.
    pub fn resume(&mut self, site: &str) {
        if let Some(id) = self.id_of(site) {
            self.follow(id);
        }
    }

    /// Stops following a game, since another has the board.
    pub fn unfollow(&mut self) {
        self.calls.hang_up(|it| *it == Purpose::Game);
        if let Some(followed) = self.followed.take().filter(|it| !it.is_over) {
            self.events
                .push_back(Event::Lost(self.site_of(&followed.id)));
            self.unsettled.push(followed.id);
        }
    }

    /// The site of the game that is followed, once it has been [paired](Event::Paired).
    pub fn site(&self) -> Option<&str> {
        self.pairing()?.record.site.as_deref()
    }

    /// Passes on what the player does in that game.
    pub fn send(&mut self, deed: Deed) {
        let Some(Followed {
            id,
            pairing: Some(pairing),
            posted,
            ..
        }) = &mut self.followed
        else {
            return;
        };
        let word = |is_yes| if is_yes { "yes" } else { "no" };
        let action = match deed {
            Deed::Move(_, m) => {
                *posted = Some(Posted {
                    m,
                    is_acknowledged: false,
                });
                format!("move/{}", m.to_uci(pairing.record.start.castles().mode()))
            }
            Deed::Draw(is_yes) => format!("draw/{}", word(is_yes)),
            Deed::TakeBack(is_yes) => format!("takeback/{}", word(is_yes)),
            // An offer in a position that can be claimed is taken for the claim.
            Deed::ClaimDraw => "draw/yes".into(),
            Deed::ClaimAbsence(true) => "claim-victory".into(),
            Deed::ClaimAbsence(false) => "claim-draw".into(),
            Deed::Abort => "abort".into(),
            Deed::Resign => "resign".into(),
        };
        let (purpose, call) = (
            Purpose::Deed(id.clone(), deed),
            Call::post(format!("/api/board/game/{id}/{action}"), &[]),
        );
        match deed {
            Deed::Move(..) => self.calls.ask_first(purpose, call),
            _ if self.calls.has(|it| *it == purpose) => {}
            _ => self.calls.ask(0, purpose, call),
        }
    }

    pub(super) fn follow(&mut self, id: &str) {
        self.attend().pass(id);
        self.expected.take_if(|it| it == id);
        if self.is_following(id) {
            return;
        }
        self.unfollow();
        self.unsettled.retain(|it| it != id);
        self.followed = Some(Followed {
            id: id.into(),
            pairing: None,
            moves: Vec::new(),
            is_over: false,
            posted: None,
            backoff: Backoff::default(),
        });
        self.open_the_game(0);
    }

    pub(super) fn is_following(&self, id: &str) -> bool {
        self.followed.as_ref().is_some_and(|it| it.id == id)
    }

    /// Whether the game that is followed has a clock that runs, or may turn out to.
    pub(super) fn is_pressed(&self) -> bool {
        let has_a_clock = self.pairing().is_none_or(|it| it.record.timing.is_some());
        self.followed.as_ref().is_some_and(|it| !it.is_over) && has_a_clock
    }

    pub(super) fn pairing(&self) -> Option<&Pairing> {
        self.followed.as_ref()?.pairing.as_ref()
    }

    pub(super) fn chat(&mut self, text: &str) -> Result<(), Objection> {
        let id = &self.followed.as_ref().ok_or(Objection::Gone)?.id;
        let path = format!("/api/board/game/{id}/chat");
        let call = Call::post(path, &[("room", &"player"), ("text", &text)]);
        self.calls.ask(0, Purpose::Other, call);
        Ok(())
    }

    /// The stream cannot be read until it is known which of the players we are.
    pub(super) fn open_the_game(&mut self, due_ms: u64) {
        if let Some(followed) = self.followed.as_ref().filter(|_| self.my_id().is_some()) {
            self.calls.ask(due_ms, Purpose::Game, stream(&followed.id));
        }
    }

    pub(super) fn heed_the_game(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Opened => {}
            Outcome::Message(message) => drop(self.take_message(&message)),
            Outcome::Refused(status, reason) => {
                if let Some(site) = self.give_up().filter(|_| status == 404) {
                    self.events.push_back(Event::Vanished(site));
                }
                self.tell(News::Refused(reason));
            }
            _ => self.reopen(),
        }
    }

    /// A move is never simply sent again: a fresh stream shows first whether it has arrived.
    pub(super) fn heed_the_move(&mut self, id: &str, ply: usize, outcome: Outcome) {
        let is_left = !self.is_following(id);
        let is_awaited = |it: &&mut Followed| it.id == id && it.moves.len() == ply;
        let followed = self.followed.as_mut().filter(is_awaited);
        match (outcome, followed.and_then(|it| it.posted.as_mut())) {
            (Outcome::Done(_), Some(posted)) => posted.is_acknowledged = true,
            (Outcome::Refused(..), Some(_)) => self.take_as_refused(),
            (_, Some(_)) => self.reopen(),
            (Outcome::Refused(_, reason), None) if is_left => self.tell(News::Refused(reason)),
            (Outcome::Broken(cause), None) if is_left => self.tell(News::Undelivered(cause)),
            (_, None) => {}
        }
    }

    /// Asks how a stored game ended that the server no longer lists.
    pub(super) fn settle_a_game(&mut self) {
        let is_listed = |id: &String| {
            self.attendance
                .iter()
                .flat_map(|it| it.games())
                .any(|it| it.id == *id)
        };
        if let Some(at) = self.unsettled.iter().position(|id| !is_listed(id))
            && !self.calls.has(|it| matches!(it, Purpose::Epilogue(_)))
        {
            let id = self.unsettled.remove(at);
            if !self.is_following(&id) {
                self.calls
                    .ask(0, Purpose::Epilogue(id.clone()), stream(&id));
            }
        }
    }

    pub(super) fn heed_an_epilogue(&mut self, id: &str, outcome: Outcome) {
        let Outcome::Message(full) = outcome else {
            return;
        };
        self.calls.hang_up(|it| matches!(it, Purpose::Epilogue(_)));
        let pairing = self
            .my_id()
            .and_then(|me| Pairing::read(&full, me, self.site_of(id)));
        if let Some(pairing) = pairing
            && let Some(Ruling {
                moves,
                ending: Some(ending),
                ..
            }) = pairing.ruling(&full["state"])
        {
            self.tell(News::Ended(pairing.opponent(), ending));
            let record = Record {
                moves,
                ending: Some(ending),
                ..pairing.record
            };
            self.events.push_back(Event::Concluded(Box::new(record)));
        }
    }

    fn my_id(&self) -> Option<&str> {
        self.attendance.as_ref()?.my_id()
    }

    fn take_message(&mut self, message: &Value) -> Option<()> {
        let site = self.site_of(&self.followed.as_ref()?.id);
        match message["type"].as_str()? {
            "gameFull" => self.take_the_whole(site, message)?,
            "gameState" if message["moves"].is_string() => match self.pairing()?.ruling(message) {
                Some(ruling) => self.take_ruling(site, ruling),
                None => self.reopen(),
            },
            // Spectators may give advice.
            "chatLine" if message["room"] != "spectator" => {
                let name = messages::name(message);
                self.events.push_back(Event::Chat(Remark {
                    is_own: name.eq_ignore_ascii_case(self.my_id()?),
                    text: tidy(message["text"].as_str()?, MAX_CHAT_CHARS),
                    name,
                }));
            }
            "opponentGone" => {
                let claim_in_s = messages::number::<u16>(&message["claimWinInSeconds"]);
                let presence = match message["gone"].as_bool()? {
                    true => Presence::Gone {
                        claim_in_ms: claim_in_s.map(|s| 1_000 * u32::from(s)),
                    },
                    false => Presence::Here,
                };
                self.events.push_back(Event::Presence(site, presence));
            }
            _ => {}
        }
        Some(())
    }

    fn take_the_whole(&mut self, site: String, full: &Value) -> Option<()> {
        let pairing = Pairing::read(full, self.my_id()?, site.clone());
        let Some((ruling, pairing)) = pairing.and_then(|it| Some((it.ruling(&full["state"])?, it)))
        else {
            match self.pairing() {
                Some(_) => self.reopen(),
                None => {
                    self.give_up();
                    self.tell(News::Refused(
                        "the game is not one that a board can play".into(),
                    ));
                }
            }
            return None;
        };
        if self.pairing().is_none() {
            self.events
                .push_back(Event::paired(&pairing.record, &ruling));
        }
        let id = self.followed.as_ref()?.id.clone();
        self.followed.as_mut()?.pairing = Some(pairing);
        self.take_ruling(site, ruling);
        let followed = self.followed.as_ref()?;
        let is_on_its_way = self
            .calls
            .has(|it| matches!(it, Purpose::Deed(game, Deed::Move(..)) if *game == id));
        match followed.posted.filter(|_| !is_on_its_way)? {
            Posted {
                is_acknowledged: true,
                ..
            } => self.take_as_refused(),
            Posted { m, .. } => self.send(Deed::Move(followed.moves.len(), m)),
        }
        Some(())
    }

    fn take_ruling(&mut self, site: String, ruling: Ruling) {
        let Some(followed) = &mut self.followed else {
            return;
        };
        followed.is_over = ruling.ending.is_some();
        if followed.moves != ruling.moves || followed.is_over {
            followed.moves.clone_from(&ruling.moves);
            followed.posted = None;
            // Only a resignation means the same in another position.
            self.calls.unask(|it| {
                matches!(it, Purpose::Deed(id, deed)
                    if *id == followed.id && (*deed != Deed::Resign || followed.is_over))
            });
        }
        if let (Some(attendance), Some(pairing)) = (&mut self.attendance, &followed.pairing) {
            let turn = pairing.record.start.turn() ^ (ruling.moves.len() % 2 == 1);
            attendance.note_the_turn(
                &followed.id,
                (!followed.is_over).then_some(turn == pairing.us),
            );
        }
        self.events.push_back(Event::Ruled(site, ruling));
    }

    fn take_as_refused(&mut self) {
        if let Some(followed) = &mut self.followed {
            followed.posted = None;
            let (id, ply) = (followed.id.clone(), followed.moves.len());
            self.events
                .push_back(Event::Refused(self.site_of(&id), ply));
        }
    }

    fn reopen(&mut self) {
        self.calls.hang_up(|it| *it == Purpose::Game);
        if let Some(followed) = self.followed.as_mut().filter(|it| !it.is_over) {
            let (id, due_ms) = (followed.id.clone(), followed.backoff.next_ms(self.now_ms));
            self.events.push_back(Event::Lost(self.site_of(&id)));
            self.open_the_game(due_ms);
        }
    }

    /// Stops following a game that cannot be followed, and gives its site.
    fn give_up(&mut self) -> Option<String> {
        let id = self.followed.as_ref()?.id.clone();
        self.unfollow();
        self.unsettled.retain(|it| *it != id);
        Some(self.site_of(&id))
    }
}

fn stream(id: &str) -> Call {
    Call::get(format!("/api/board/game/stream/{id}"))
}
