//! Online play in words: terms, news, objections and the lobby.

mod news;
mod terms;
mod view;

use alloc::string::String;

use adoube_online::{Challenge, Objection, Ongoing, Remark, Waiting, lichess, text};
use adoube_words::Words;

pub use self::news::news_text;
pub use self::terms::{read_terms, terms_text};
pub use self::view::LobbyView;

pub fn objection_text(words: &Words, objection: Objection) -> String {
    let at_most = |key, most: usize| words.phrase(key, &[("most", &most)]);
    words.text(match objection {
        Objection::SignedOut => "objection.signed-out",
        Objection::Busy => "objection.busy",
        Objection::TooFastToSeek => "objection.too-fast-to-seek",
        Objection::TooFast => "objection.too-fast",
        Objection::NeedsAClock => "objection.needs-a-clock",
        Objection::OddTime => "objection.odd-time",
        Objection::LongIncrement(most_s) => return at_most("objection.increment", most_s as usize),
        Objection::OddDays => {
            let days = words.alternatives(lichess::DAYS);
            return words.phrase("objection.odd-days", &[("days", &days)]);
        }
        Objection::OddLevel => return at_most("objection.level", lichess::STRONGEST_AI.into()),
        Objection::NeverRated => "objection.never-rated",
        Objection::RoomClock => "objection.room-clock",
        Objection::OddName => "objection.odd-name",
        Objection::OddRound => "objection.odd-round",
        Objection::OddLink => "objection.odd-link",
        Objection::NoSeat => "objection.no-seat",
        Objection::Gone => "objection.gone",
        Objection::LongChat => return at_most("objection.long-chat", text::MAX_CHAT_CHARS),
    })
}

/// Such as "Ada, rated 1500: 10 minutes, casual".
pub fn challenge_text(words: &Words, challenge: &Challenge) -> String {
    let name = match challenge.rating {
        Some(rating) => {
            let slots = [("name", &challenge.from as _), ("rating", &rating as _)];
            words.phrase("online.rated-player", &slots)
        }
        None => challenge.from.clone(),
    };
    let terms = terms_text(words, challenge.terms);
    words.phrase("online.challenge", &[("name", &name), ("terms", &terms)])
}

/// Such as "against Ada, your move".
pub fn game_text(words: &Words, game: &Ongoing) -> String {
    let key = match (game.is_playable, game.is_my_turn) {
        (false, _) => "online.game.unplayable",
        (true, true) => "online.game.yours",
        (true, false) => "online.game.theirs",
    };
    words.phrase(key, &[("name", &game.opponent)])
}

pub fn waiting_text(words: &Words, waiting: &Waiting) -> String {
    match waiting {
        &Waiting::Seek(terms) => {
            words.phrase("online.seeking", &[("terms", &terms_text(words, terms))])
        }
        Waiting::Challenge(name, terms) => {
            let terms = terms_text(words, *terms);
            words.phrase("online.challenging", &[("name", name), ("terms", &terms)])
        }
        Waiting::Friend => words.text("online.awaiting-friend"),
    }
}

pub fn remark_text(words: &Words, remark: &Remark) -> String {
    let key = match remark.is_own {
        true => "online.you-write",
        false => "online.writes",
    };
    words.phrase(key, &[("name", &remark.name), ("text", &remark.text)])
}
