//! The table's dealings with Lichess and with rooms.

mod lichess;
mod rooms;
mod seats;

use std::sync::mpsc;

use adoube_archive::Archive;
use adoube_game::Deed;
use adoube_online::room::Request;
use adoube_online::text::{MAX_CHAT_CHARS, tidy};
use adoube_online::{Challenge, Errand, Event, Lobby, Objection, Remark};
use adoube_words::Words;
use anyhow::Result;

use self::lichess::Lichess;
use self::rooms::Rooms;
use self::seats::Seats;
use super::Message;
use crate::hall::Hall;
use crate::online::{Address, Credentials, Network};

/// Where the archive keeps the seats and the name.
const SETTING: &str = "seats";
/// So many lines of chat are kept.
const KEPT_LINES: usize = 50;
/// So many of the last opponents on Lichess are offered for a challenge.
const KEPT_OPPONENTS: usize = 20;

/// What the table goes online with.
pub struct Connections {
    /// For Lichess.
    pub credentials: Credentials,
    /// The link that signs a browser in to it.
    pub sign_in: String,
    /// Our own rooms.
    pub hall: Hall,
    /// Where others reach them.
    pub own_address: Address,
    /// The server to open rooms on, in their place.
    pub rooms: Option<Address>,
    /// What is asked for at the start, in order.
    pub errands: Vec<Errand>,
}

pub struct Online {
    pub lichess: Lichess,
    pub rooms: Rooms,
    pub sign_in: String,
    pub chat: Vec<Remark>,
    /// The address of the game or the room that the chat is in.
    chat_place: String,
    stored: Seats,
    /// The challenges that the player has been told of.
    pub announced: Vec<Challenge>,
}

impl Online {
    pub fn open(
        connections: Connections,
        archive: &Archive,
        inbox: mpsc::Sender<Message>,
    ) -> Result<Self> {
        // A table that has closed has stopped listening.
        let network = Network::start(move |parcel| drop(inbox.send(Message::Online(parcel))))?;
        let Connections {
            credentials,
            sign_in,
            hall,
            own_address,
            rooms,
            ..
        } = connections;
        let seats = Seats::read(archive.setting(SETTING)?.as_deref());
        let rooms = Rooms::new(network.clone(), hall, own_address, rooms, seats);
        let mut online = Self {
            lichess: Lichess::new(credentials, network),
            stored: rooms.seats.clone(),
            announced: Vec::new(),
            rooms,
            sign_in,
            chat: Vec::new(),
            chat_place: String::new(),
        };
        let unfinished = archive.unfinished_on(&online.lichess.prefix())?;
        online.lichess.client.ask_after(&unfinished);
        online.recall_the_opponents(archive)?;
        Ok(online)
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        (self.lichess.client.poll_event()).or_else(|| self.rooms.guest()?.poll_event())
    }

    /// Whether the game with this site is the one that a server is being followed for.
    pub fn follows(&self, site: &str) -> bool {
        self.lichess.client.site() == Some(site) || self.rooms.site().as_deref() == Some(site)
    }

    /// Whether there is an opponent, in a game that is on or has just ended.
    pub fn has_an_opponent(&self) -> bool {
        self.lichess.client.site().is_some() || self.rooms.site().is_some()
    }

    /// Passes on a deed in the game with this site, and in no other.
    pub fn send(&mut self, site: Option<&str>, deed: Deed) {
        let is_in_the_room = self.rooms.site().as_deref() == site;
        match self.rooms.guest() {
            Some(guest) if is_in_the_room => guest.send(deed),
            _ if self.lichess.client.site() == site => self.lichess.client.send(deed),
            _ => {}
        }
    }

    pub fn chat(&mut self, text: &str) -> Result<(), Objection> {
        let text = tidy(text, MAX_CHAT_CHARS + 1);
        if text.chars().count() > MAX_CHAT_CHARS {
            return Err(Objection::LongChat);
        }
        self.tell_the_opponent(Request::Chat { text: text.clone() }, &Errand::Chat(text))
    }

    pub fn rematch(&mut self) -> Result<(), Objection> {
        self.tell_the_opponent(Request::Rematch, &Errand::Rematch)
    }

    pub fn note(&mut self, remark: Remark) {
        self.chat.push(remark);
        self.chat
            .drain(..self.chat.len().saturating_sub(KEPT_LINES));
    }

    /// The online game with this site takes the board, so nobody else is played or waited for.
    pub fn turn_to(&mut self, site: &str) {
        // The games of one room differ only in their queries, and share their chat.
        let place = site.split('?').next().unwrap_or(site);
        if self.chat_place != place {
            (self.chat, self.chat_place) = (Vec::new(), place.into());
        }
        if self.lichess.client.site() == Some(site) {
            return self.rooms.leave();
        }
        self.lichess.client.unfollow();
        self.lichess.client.withdraw();
    }

    /// A game at the board takes the place of an online one. Whoever is waited for still is, and a
    /// game whose clock runs takes the board back as soon as its server answers.
    pub fn part(&mut self, words: &Words) {
        self.chat.clear();
        if self.lichess.client.site().is_some() {
            self.lichess.client.unfollow();
        }
        if self.rooms.site().is_some() {
            self.rooms.leave();
            self.rooms.resume(None, words);
        }
    }

    /// Whether the archive has a game on Lichess whose clock may still be running.
    pub fn may_be_playing(&self, archive: &Archive) -> Result<bool> {
        for site in archive.unfinished_on(&self.lichess.prefix())? {
            if archive
                .game_at(&site)?
                .is_some_and(|it| it.record.timing.is_some())
            {
                return Ok(self.lichess.is_signed_in());
            }
        }
        Ok(false)
    }

    pub fn recall_the_opponents(&mut self, archive: &Archive) -> Result<()> {
        let mut opponents = archive.opponents_on(&self.lichess.prefix())?;
        // The engine's name has spaces in it, and no account's has.
        opponents.retain(|it| !it.contains(' '));
        opponents.truncate(KEPT_OPPONENTS);
        self.lichess.opponents = opponents;
        Ok(())
    }

    /// Stores the seats and the name, if they have changed.
    pub fn store(&mut self, archive: &Archive) -> Result<()> {
        if self.stored != self.rooms.seats {
            archive.set_setting(SETTING, &serde_json::to_string(&self.rooms.seats)?)?;
            self.stored = self.rooms.seats.clone();
        }
        Ok(())
    }

    pub fn lobby(&self) -> Lobby {
        let mut lobby = Lobby {
            chat: self.chat.clone(),
            ..Lobby::default()
        };
        self.lichess.describe(&mut lobby);
        self.rooms.describe(&mut lobby);
        lobby
    }

    fn tell_the_opponent(
        &mut self,
        in_a_room: Request,
        on_lichess: &Errand,
    ) -> Result<(), Objection> {
        match self.rooms.guest().filter(|it| it.site().is_some()) {
            Some(guest) if guest.is_connected() => guest.ask(in_a_room),
            Some(_) => return Err(Objection::Gone),
            None => self.lichess.client.run(on_lichess)?,
        }
        Ok(())
    }
}
