//! What a board remembers of rooms: its player's name, and the seats that it may need again.

use adoube_online::room::{Link, Standing};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
/// Beyond this many, the one that was sat in longest ago is forgotten.
const MOST_SEATS: usize = 20;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seats {
    version: u32,
    pub name: Option<String>,
    /// The latest first.
    seats: Vec<Seat>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub link: String,
    /// The friend's link, if we opened the room.
    pub invitation: Option<String>,
    pub is_in_own_hall: bool,
    /// None until both have sat down.
    pub standing: Option<Standing>,
}

impl Seats {
    /// From the JSON that they were stored as, if that can be read.
    pub fn read(stored: Option<&str>) -> Self {
        let seats = stored.and_then(|json| serde_json::from_str::<Self>(json).ok());
        (seats.filter(|it| it.version == VERSION)).unwrap_or(Self {
            version: VERSION,
            name: None,
            seats: Vec::new(),
        })
    }

    /// The seat in the room that a link, or the site of a game, belongs to.
    pub fn at(&self, link: &str) -> Option<&Seat> {
        self.seats.iter().find(|it| is_one_room(&it.link, link))
    }

    /// Those with a game under way.
    pub fn in_play(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|it| it.is_in_play())
    }

    /// The one where somebody is waiting, or is waited for.
    pub fn most_urgent(&self) -> Option<&Seat> {
        let timed = self.seats.iter().find(|it| it.has_a_running_clock());
        timed.or(self.seats.iter().find(|it| it.is_inviting()))
    }

    pub fn latest(&self) -> Option<&Seat> {
        self.seats.first()
    }

    pub fn latest_mut(&mut self) -> Option<&mut Seat> {
        self.seats.first_mut()
    }

    pub fn put_first(&mut self, seat: Seat) {
        self.forget(&seat.link);
        self.seats.insert(0, seat);
        self.seats.truncate(MOST_SEATS);
    }

    pub fn forget(&mut self, link: &str) {
        self.seats.retain(|it| !is_one_room(&it.link, link));
    }

    /// Forgets all but those with a game under way.
    pub fn tidy(&mut self) {
        self.seats.retain(Seat::is_in_play);
    }
}

impl Seat {
    pub fn is_inviting(&self) -> bool {
        self.invitation.is_some() && self.standing.is_none()
    }

    pub fn is_in_play(&self) -> bool {
        self.standing.as_ref().is_some_and(|it| !it.is_over)
    }

    pub fn has_a_running_clock(&self) -> bool {
        (self.standing.as_ref()).is_some_and(|it| it.is_timed && !it.is_over)
    }
}

pub fn is_one_room(link: &str, other: &str) -> bool {
    let room = |link| Link::parse(link).map(|it| it.for_watching());
    room(link).is_some_and(|it| Some(it) == room(other))
}
