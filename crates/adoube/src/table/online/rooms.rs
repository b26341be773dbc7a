//! The table's desk for rooms: the seat that it has, and the last one that it had.

use adoube_game::CHESS960_POSITIONS;
use adoube_online::room::{Guest, Link, Opened, Plan, Room};
use adoube_online::{Invitation, Lobby, Objection, Terms, Waiting};
use adoube_words::Words;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use tokio::sync::mpsc;

use crate::hall::Hall;
use crate::online::{Address, Arrival, Host, Network, Task};

const VERSION: u32 = 1;

pub struct Rooms {
    pub memory: Memory,
    network: Network,
    hall: Hall,
    /// Where others reach our own hall.
    own_address: Address,
    /// The server that opens rooms for us, unless we do.
    server: Option<Address>,
    /// The number of the latest task. Whatever an earlier one posts is stale.
    tasks: u64,
    opening: Option<Task>,
    visit: Option<Visit>,
}

/// What outlasts a restart.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    version: u32,
    pub name: Option<String>,
    seat: Option<Seat>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Seat {
    link: String,
    /// The friend's link, if we opened the room.
    invitation: Option<String>,
    is_in_own_hall: bool,
    /// The friend has yet to come.
    is_waiting: bool,
}

struct Visit {
    guest: Guest,
    requests: mpsc::UnboundedSender<String>,
    _task: Task,
}

impl Rooms {
    pub fn new(
        network: Network,
        hall: Hall,
        own_address: Address,
        server: Option<Address>,
        stored: Option<&str>,
    ) -> Self {
        let memory = stored.and_then(|json| serde_json::from_str::<Memory>(json).ok());
        let blank = Memory {
            version: VERSION,
            name: None,
            seat: None,
        };
        Self {
            memory: memory.filter(|it| it.version == VERSION).unwrap_or(blank),
            network,
            hall,
            own_address,
            server,
            tasks: 0,
            opening: None,
            visit: None,
        }
    }

    pub fn guest(&mut self) -> Option<&mut Guest> {
        Some(&mut self.visit.as_mut()?.guest)
    }

    /// The site of its game, once the friend has come.
    pub fn site(&self) -> Option<String> {
        self.visit.as_ref()?.guest.site()
    }

    pub fn is_waiting(&self) -> bool {
        self.opening.is_some() || self.visit.is_some() && self.site().is_none()
    }

    pub fn is_current(&self, task: u64) -> bool {
        task == self.tasks
    }

    /// Whether the last seat is for the game with this `site`, or waited when the program ended.
    pub fn is_expected_back(&self, site: Option<&str>) -> bool {
        let fits = |seat: &Seat| {
            seat.is_waiting || site.is_some_and(|it| room_of(it) == room_of(&seat.link))
        };
        self.memory.seat.as_ref().is_some_and(fits)
    }

    /// Whether it sits in the room of the game with this `site`, or is on its way there.
    pub fn sits_for(&self, site: &str) -> bool {
        let room = self.visit.as_ref().map(|it| it.guest.link().for_watching());
        room.is_some() && room == room_of(site)
    }

    /// Asks for a room. [`take_opened`](Self::take_opened) follows.
    pub fn invite(&mut self, terms: Terms, words: &Words) -> Result<(), Objection> {
        match terms {
            Terms { is_rated: true, .. } => return Err(Objection::NeverRated),
            Terms { pace, .. } if !Room::keeps(pace) => return Err(Objection::RoomClock),
            _ => self.leave(),
        }
        let plan = Plan {
            name: self.name(words, true),
            side: terms
                .colour
                .unwrap_or(Color::from_white(fastrand::bool()))
                .into(),
            pace: terms.pace,
            chess960: (terms.is_chess960).then(|| fastrand::u16(..CHESS960_POSITIONS)),
        };
        let (host, task) = (
            self.server
                .clone()
                .map_or(Host::Own(self.hall.clone()), Host::Other),
            self.tasks,
        );
        self.opening = Some(self.network.spawn(|network| async move {
            let opened = host.open_room(plan).await;
            network.post(Arrival::Opened(task, opened)).await;
        }));
        Ok(())
    }

    /// Sits down in the room that was asked for, and gives its links.
    pub fn take_opened(&mut self, opened: Result<Opened>, words: &Words) -> Result<Invitation> {
        self.opening = None;
        let Opened { room, host, guest } = opened?;
        let server = self.server.as_ref().unwrap_or(&self.own_address);
        // A server's words go into links only if they are fit for one.
        let link = |seat| Some(Link::parse(&format!("{server}/room/{room}#{seat}"))?.to_string());
        let odd = "the server's answer makes no link";
        self.memory.seat = Some(Seat {
            link: link(host).context(odd)?,
            invitation: Some(link(guest).context(odd)?),
            is_in_own_hall: self.server.is_none(),
            is_waiting: true,
        });
        self.go_back(words)
            .ok()
            .and_then(|()| self.invitation())
            .context(odd)
    }

    pub fn join(&mut self, text: &str, words: &Words) -> Result<(), Objection> {
        let link = Link::parse(text).filter(|it| it.server.parse::<Address>().is_ok());
        let link = link.ok_or(Objection::OddLink)?;
        link.seat.as_ref().ok_or(Objection::NoSeat)?;
        let link = link.to_string();
        if self.memory.seat.as_ref().is_none_or(|it| it.link != link) {
            self.memory.seat = Some(Seat {
                link,
                invitation: None,
                is_in_own_hall: false,
                is_waiting: false,
            });
        }
        self.go_back(words)
    }

    /// Takes the last seat again.
    pub fn go_back(&mut self, words: &Words) -> Result<(), Objection> {
        let seat = self.memory.seat.as_ref().ok_or(Objection::Gone)?;
        let link = Link::parse(&seat.link).ok_or(Objection::OddLink)?;
        if self
            .visit
            .as_ref()
            .is_some_and(|it| *it.guest.link() == link)
        {
            return Ok(());
        }
        let name = self.name(words, seat.invitation.is_some());
        let host = match seat.is_in_own_hall {
            true => Host::Own(self.hall.clone()),
            false => Host::Other(link.server.parse().map_err(|_| Objection::OddLink)?),
        };
        (self.opening, self.tasks) = (None, self.tasks + 1);
        let (requests, theirs) = mpsc::unbounded_channel();
        let visit = |network| host.visit(link.clone(), network, self.tasks, theirs);
        let _task = self.network.spawn(visit);
        self.visit = Some(Visit {
            guest: Guest::new(link, name),
            requests,
            _task,
        });
        Ok(())
    }

    /// Gets up, or stops waiting. The seat can be taken again.
    pub fn leave(&mut self) {
        (self.opening, self.visit, self.tasks) = (None, None, self.tasks + 1);
        self.stop_waiting();
    }

    /// Forgets a seat that is no more.
    pub fn forget(&mut self) {
        self.leave();
        self.memory.seat = None;
    }

    pub fn stop_waiting(&mut self) {
        self.memory
            .seat
            .iter_mut()
            .for_each(|it| it.is_waiting = false);
    }

    /// Sends what the guest has to say.
    pub fn flush(&mut self) {
        if let Some(Visit {
            guest, requests, ..
        }) = &mut self.visit
        {
            // A visit that has ended has posted that too.
            std::iter::from_fn(|| guest.poll_request()).for_each(|it| drop(requests.send(it)));
        }
    }

    pub fn describe(&self, lobby: &mut Lobby) {
        lobby.name.clone_from(&self.memory.name);
        lobby.invitation = self.invitation();
        lobby.has_left_a_room = self.visit.is_none() && self.memory.seat.is_some();
        if self.is_waiting() {
            lobby.waiting.get_or_insert(Waiting::Friend);
        }
        let is_connected = self
            .visit
            .as_ref()
            .is_some_and(|it| it.guest.is_connected());
        lobby.can_chat |= is_connected && self.site().is_some();
    }

    pub fn invitation(&self) -> Option<Invitation> {
        let link = self.visit.as_ref()?.guest.link();
        Some(Invitation {
            play: self.memory.seat.as_ref()?.invitation.clone(),
            watch: link.for_watching(),
            is_local: link
                .server
                .parse::<Address>()
                .is_ok_and(|it| it.is_loopback()),
        })
    }

    fn name(&self, words: &Words, is_host: bool) -> String {
        let usual = if is_host {
            "online.host"
        } else {
            "online.guest"
        };
        (self.memory.name.clone()).unwrap_or_else(|| words.text(usual))
    }
}

/// The room that a link, or the site of a game, belongs to.
fn room_of(link: &str) -> Option<String> {
    Some(Link::parse(link)?.for_watching())
}
