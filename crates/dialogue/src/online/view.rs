//! The lobby, for a page to show. Whatever can be done comes with the line that does it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use adoube_online::{Account, Invitation, Lobby, Remark};
use adoube_words::{Words, capitalised};
use serde::Serialize;

use super::{challenge_text, game_text, waiting_text};

/// How things stand online. `docs/page-protocol.md` describes the fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LobbyView {
    account: &'static str,
    username: Option<String>,
    waiting: Option<String>,
    challenges: Vec<ChallengeView>,
    games: Vec<GameView>,
    opponents: Vec<String>,
    broadcast: Option<String>,
    invitation: Option<Invitation>,
    has_left_a_room: bool,
    name: Option<String>,
    is_busy: bool,
    can_chat: bool,
    chat: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct ChallengeView {
    text: String,
    accept: Option<String>,
    decline: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct GameView {
    text: String,
    line: Option<String>,
}

impl LobbyView {
    pub(crate) fn new(lobby: &Lobby, is_busy: bool, words: &Words) -> Self {
        let (account, username) = match &lobby.account {
            Account::SignedOut => ("signed-out", None),
            Account::Away => ("away", None),
            Account::Connecting => ("connecting", None),
            Account::Attending(name) => ("attending", Some(name.clone())),
        };
        let challenges = lobby.challenges.iter().map(|it| ChallengeView {
            text: challenge_text(words, it),
            accept: (it.is_playable && !is_busy).then(|| format!("accept-challenge {}", it.id)),
            decline: format!("decline-challenge {}", it.id),
        });
        let games = lobby.games.iter().map(|it| GameView {
            text: capitalised(game_text(words, it)),
            line: (it.is_playable && !is_busy).then(|| format!("games {}", it.id)),
        });
        Self {
            account,
            username,
            waiting: lobby.waiting.as_ref().map(|it| waiting_text(words, it)),
            challenges: challenges.collect(),
            games: games.collect(),
            opponents: lobby.opponents.clone(),
            broadcast: lobby.broadcast.clone(),
            invitation: lobby.invitation.clone(),
            has_left_a_room: !lobby.left_rooms.is_empty(),
            name: lobby.name.clone(),
            is_busy,
            can_chat: lobby.can_chat,
            chat: lobby.chat.clone(),
        }
    }
}
