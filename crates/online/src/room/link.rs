//! The link to a room, and to a seat in it.

use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::text::is_an_id;

/// Such as `https://example.net/room/ID#SECRET`. The secret is in the fragment, which a browser
/// sends to nobody.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The server's address, with any path that a proxy puts it under.
    pub server: String,
    /// The room's id.
    pub room: String,
    /// The secret of a seat. Without one, the link is for watching.
    pub seat: Option<String>,
}

impl Link {
    /// Reads a link, as pasted with quotes or a full stop, or the site of a game in the room.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim_matches(|it: char| it.is_whitespace() || "\"'<>.,".contains(it));
        let (address, seat) = text.split_once('#').unwrap_or((text, ""));
        let (server, room) = address.split('?').next()?.rsplit_once("/room/")?;
        let (scheme, host) = server.split_once("://")?;
        let (scheme, room) = (scheme.to_ascii_lowercase(), room.trim_end_matches('/'));
        let is_sound = ["http", "https"].contains(&&*scheme)
            && !host.is_empty()
            && host.bytes().all(|it| it.is_ascii_graphic())
            && is_an_id(room)
            && (seat.is_empty() || is_an_id(seat));
        is_sound.then(|| Self {
            server: format!("{scheme}://{host}"),
            room: room.into(),
            seat: (!seat.is_empty()).then(|| seat.into()),
        })
    }

    /// The same with no seat.
    pub fn for_watching(&self) -> String {
        format!("{}/room/{}", self.server, self.room)
    }

    /// The site of one of the room's games.
    pub fn site_of(&self, game: u32) -> String {
        format!("{}?game={game}", self.for_watching())
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.for_watching())?;
        self.seat.iter().try_for_each(|seat| write!(f, "#{seat}"))
    }
}
