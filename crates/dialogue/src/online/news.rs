//! What comes of being online, as sentences.

use alloc::string::String;

use adoube_online::room::Refusal;
use adoube_online::{Invitation, News};
use adoube_words::Words;

use super::{challenge_text, waiting_text};
use crate::scene::sentences;

pub fn news_text(words: &Words, news: &News) -> String {
    let of = |key, name: &str| words.phrase(key, &[("name", &name)]);
    let because = |key, cause: &str| words.phrase(key, &[("cause", &cause.trim_end_matches('.'))]);
    match news {
        News::SignIn(link) => words.phrase("news.sign-in", &[("link", link)]),
        News::SignInFailed(cause) => because("news.sign-in-failed", cause),
        News::SignedOut => words.text("news.signed-out"),
        News::Attending(name) => of("news.attending", name),
        News::TokenRefused => words.text("news.token-refused"),
        News::Unreachable(cause) => because("news.unreachable", cause),
        &News::SlowDown(ms) => words.phrase("news.slow-down", &[("time", &words.duration(ms))]),
        News::Refused(reason) => because("news.refused", reason),
        News::Undelivered(cause) => because("news.undelivered", cause),
        News::Waiting(waiting) => waiting_text(words, waiting),
        News::Posted => words.text("news.posted"),
        News::Lapsed => words.text("news.lapsed"),
        News::Declined(name) => of("news.declined", name),
        News::Challenged(challenge) => {
            let key = match challenge.is_playable {
                true => "news.challenged",
                false => "news.challenged-in-vain",
            };
            words.phrase(key, &[("challenge", &challenge_text(words, challenge))])
        }
        News::Unchallenged(name) => of("news.unchallenged", name),
        News::Unplayable(name) => of("news.unplayable", name),
        News::SecondGame(name) => of("news.second-game", name),
        &News::YourMove(games) => words.counted("news.your-move", games, &[]),
        News::Ended(name, ending) => sentences([of("news.ended", name), words.ending(*ending)]),
        News::Invited(invitation) => invitation_text(words, invitation),
        News::RematchOffered(name) => of("news.rematch", name),
        News::RoomRefused(Refusal::TooFast) => words.text("news.room.too-fast"),
        News::RoomRefused(_) => words.text("news.room.refused"),
        News::NoRoom => words.text("news.room.gone"),
        News::RoomUnreachable(cause) => because("news.room.unreachable", cause),
        News::RoomNotOpened(cause) => because("news.room.not-opened", cause),
        News::Broadcasting => words.text("news.broadcasting"),
        News::BroadcastFailed(cause) => because("news.broadcast-failed", cause),
    }
}

/// Each link ends a line, so that a terminal can pick it out.
fn invitation_text(words: &Words, invitation: &Invitation) -> String {
    let linking = |key, link: &String| words.phrase(key, &[("link", link)]);
    let lines = [
        (invitation.play.as_ref()).map(|link| linking("news.link.play", link)),
        Some(linking("news.link.watch", &invitation.watch)),
        invitation.is_local.then(|| words.text("news.link.local")),
    ];
    alloc::vec::Vec::from_iter(lines.into_iter().flatten()).join("\n")
}
