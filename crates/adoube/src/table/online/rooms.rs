//! The table's desk for rooms. It sits in one at a time.

use adoube_game::CHESS960_POSITIONS;
use adoube_online::room::{Guest, Link, Opened, Plan, Request, Room};
use adoube_online::{Invitation, Lobby, Objection, Terms, Waiting};
use adoube_words::Words;
use anyhow::{Context, Result};
use shakmaty::Color;
use tokio::sync::mpsc;

use super::seats::{Seat, Seats, is_one_room};
use crate::hall::Hall;
use crate::online::{Address, Arrival, Host, Network, Task};

pub struct Rooms {
    pub seats: Seats,
    network: Network,
    hall: Hall,
    /// Where others reach our own hall.
    own_address: Address,
    /// The server that opens rooms for us, unless we do.
    server: Option<Address>,
    /// The number of the latest task. Whatever an earlier one posts is stale.
    tasks: u64,
    opening: Option<Task>,
    /// In the latest of the seats.
    visit: Option<Visit>,
    /// The visit before, which ends once it has sent its last requests.
    parting: Option<Task>,
}

struct Visit {
    guest: Guest,
    requests: mpsc::UnboundedSender<String>,
    task: Task,
}

impl Rooms {
    pub fn new(
        network: Network,
        hall: Hall,
        own_address: Address,
        server: Option<Address>,
        seats: Seats,
    ) -> Self {
        Self {
            seats,
            network,
            hall,
            own_address,
            server,
            tasks: 0,
            opening: None,
            visit: None,
            parting: None,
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

    /// Whether it sits in the room of the game with this `site`, or is on its way there.
    pub fn sits_for(&self, site: &str) -> bool {
        self.seat().is_some_and(|it| is_one_room(&it.link, site))
    }

    /// Whether a clock was running when its room was last heard from.
    pub fn is_playing(&self) -> bool {
        self.seat().is_some_and(Seat::has_a_running_clock)
    }

    /// Asks for a room. [`take_opened`](Self::take_opened) follows.
    pub fn invite(&mut self, terms: Terms, words: &Words) -> Result<(), Objection> {
        match terms {
            Terms { is_rated: true, .. } => return Err(Objection::NeverRated),
            Terms { pace, .. } if !Room::keeps(pace) => return Err(Objection::RoomClock),
            _ => self.leave(),
        }
        let by_lot = Color::from_white(fastrand::bool());
        let plan = Plan {
            name: self.name(words, true),
            side: terms.colour.unwrap_or(by_lot).into(),
            pace: terms.pace,
            chess960: (terms.is_chess960).then(|| fastrand::u16(..CHESS960_POSITIONS)),
        };
        let host = (self.server.clone()).map_or(Host::Own(self.hall.clone()), Host::Other);
        let task = self.tasks;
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
        let seat = Seat {
            link: link(host).context(odd)?,
            invitation: Some(link(guest).context(odd)?),
            is_in_own_hall: self.server.is_none(),
            standing: None,
        };
        self.sit(seat, words).ok().context(odd)?;
        self.invitation().context(odd)
    }

    /// In a room where it has a seat already, that one is taken, however the link is mistyped.
    pub fn join(&mut self, text: &str, words: &Words) -> Result<(), Objection> {
        let link = Link::parse(text).ok_or(Objection::OddLink)?;
        let seat = match self.seats.at(text) {
            Some(known) if known.standing.is_some() || known.is_inviting() => known.clone(),
            _ if link.seat.is_none() => return Err(Objection::NoSeat),
            _ => Seat {
                link: link.to_string(),
                invitation: None,
                is_in_own_hall: false,
                standing: None,
            },
        };
        self.sit(seat, words)
    }

    /// Goes back to one of the [rooms that it has left](Lobby::left_rooms).
    pub fn rejoin(&mut self, index: usize, words: &Words) -> Result<(), Objection> {
        let seat = self.left().nth(index).ok_or(Objection::Gone)?;
        self.sit(seat.clone(), words)
    }

    /// Goes back to the game with this `site`, or without one to wherever it is needed. Gives
    /// whether there is such a room.
    pub fn resume(&mut self, site: Option<&str>, words: &Words) -> bool {
        let seat = site.map_or(self.seats.most_urgent(), |it| self.seats.at(it));
        seat.cloned().is_some_and(|it| self.sit(it, words).is_ok())
    }

    /// Gets up. An invitation is called off, and a game under way can be gone back to.
    pub fn leave(&mut self) {
        if self.seat().is_some_and(Seat::is_inviting) {
            self.guest()
                .into_iter()
                .for_each(|it| it.ask(Request::Abort));
        }
        self.flush();
        self.parting = self.visit.take().map(|it| it.task).or(self.parting.take());
        (self.opening, self.tasks) = (None, self.tasks + 1);
        self.seats.tidy();
    }

    /// Stops waiting for a friend, or for a server that may never answer again.
    pub fn withdraw(&mut self) {
        if let Some(seat) = self.seats.latest_mut().filter(|_| self.visit.is_some()) {
            // Otherwise each start would go back there, and forbid advice meanwhile.
            seat.standing.iter_mut().for_each(|it| it.is_timed = false);
        }
        self.leave();
    }

    /// Gets up from a seat that is no more.
    pub fn forget(&mut self) {
        if let Some(visit) = self.visit.take() {
            self.seats.forget(&visit.guest.link().to_string());
        }
    }

    /// Notes how the game stands, and sends what the guest has to say.
    pub fn flush(&mut self) {
        if let (Some(visit), Some(seat)) = (&mut self.visit, self.seats.latest_mut()) {
            seat.standing = visit.guest.standing().cloned().or(seat.standing.take());
            while let Some(request) = visit.guest.poll_request() {
                // A visit that has ended has posted that too.
                let _ = visit.requests.send(request);
            }
        }
    }

    pub fn describe(&self, lobby: &mut Lobby) {
        lobby.name.clone_from(&self.seats.name);
        lobby.invitation = self.invitation();
        let standings = self.left().filter_map(|it| it.standing.as_ref());
        lobby.left_rooms = standings.map(|it| it.opponent.clone()).collect();
        if self.is_waiting() {
            lobby.waiting.get_or_insert(Waiting::Friend);
        }
        let is_connected = (self.visit.as_ref()).is_some_and(|it| it.guest.is_connected());
        lobby.can_chat |= is_connected && self.site().is_some();
    }

    pub fn invitation(&self) -> Option<Invitation> {
        let link = self.visit.as_ref()?.guest.link();
        let server = link.server.parse::<Address>();
        Some(Invitation {
            play: self.seat()?.invitation.clone(),
            watch: link.for_watching(),
            is_local: server.is_ok_and(|it| it.is_loopback()),
        })
    }

    fn sit(&mut self, seat: Seat, words: &Words) -> Result<(), Objection> {
        let link = Link::parse(&seat.link).ok_or(Objection::OddLink)?;
        let host = match seat.is_in_own_hall {
            true => Host::Own(self.hall.clone()),
            false => Host::Other(link.server.parse().map_err(|_| Objection::OddLink)?),
        };
        if self.seat().is_some_and(|it| it.link == seat.link) {
            return Ok(());
        }
        self.leave();
        let (requests, theirs) = mpsc::unbounded_channel();
        let visit = |network| host.visit(link.clone(), network, self.tasks, theirs);
        let task = self.network.spawn(visit);
        let guest = Guest::new(link, self.name(words, seat.invitation.is_some()));
        self.visit = Some(Visit {
            guest,
            requests,
            task,
        });
        self.seats.put_first(seat);
        Ok(())
    }

    fn seat(&self) -> Option<&Seat> {
        self.seats.latest().filter(|_| self.visit.is_some())
    }

    fn left(&self) -> impl Iterator<Item = &Seat> {
        self.seats.in_play().filter(|&it| Some(it) != self.seat())
    }

    fn name(&self, words: &Words, is_host: bool) -> String {
        let usual = || match is_host {
            true => words.text("online.host"),
            false => words.text("online.guest"),
        };
        self.seats.name.clone().unwrap_or_else(usual)
    }
}
