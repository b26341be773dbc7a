//! The table's desk for Lichess: its client, its token and the calls under way.

use std::collections::HashMap;
use std::time::Duration;

use adoube_online::lichess::{Answer, Board, Call, CallId, Client, Io};
use adoube_online::{Errand, Lobby};
use anyhow::Result;

use crate::online::{Credentials, Network, Task, http};

/// How long a token is left valid after signing out, for a challenge to be cancelled with it.
const LAST_CALLS: Duration = Duration::from_secs(1);

pub struct Lichess {
    pub client: Client,
    pub credentials: Credentials,
    /// The id of the broadcast round.
    pub round: Option<String>,
    /// Who has been played, the latest first.
    pub opponents: Vec<String>,
    network: Network,
    calls: HashMap<CallId, Task>,
    revoking: Option<Task>,
}

impl Lichess {
    pub fn new(credentials: Credentials, network: Network) -> Self {
        Self {
            client: Client::new(&credentials.site.to_string()),
            credentials,
            round: None,
            opponents: Vec::new(),
            network,
            calls: HashMap::new(),
            revoking: None,
        }
    }

    /// What the sites of its games begin with.
    pub fn prefix(&self) -> String {
        format!("{}/", self.credentials.site)
    }

    pub fn is_signed_in(&self) -> bool {
        self.credentials.token().is_some()
    }

    pub fn take(&mut self, now_ms: u64, id: CallId, answer: Answer) {
        if matches!(answer, Answer::End | Answer::Broken(_)) {
            self.calls.remove(&id);
        }
        self.client.take(now_ms, id, answer);
    }

    /// Lets time pass, and makes the calls that are due.
    pub fn advance(&mut self, now_ms: u64, board: Board) {
        self.client.advance(now_ms, board);
        while let Some(io) = self.client.poll_io() {
            match (io, self.credentials.token().cloned()) {
                (Io::HangUp(id), _) => drop(self.calls.remove(&id)),
                (Io::Begin(id, call), Some(token)) => {
                    let site = self.credentials.site.clone();
                    let relay = |network| http::relay(network, site, token, id, call);
                    self.calls.insert(id, self.network.spawn(relay));
                }
                (Io::Begin(id, _), None) => {
                    (self.client).take(now_ms, id, Answer::Broken("nobody is signed in".into()));
                }
            }
        }
    }

    /// Stops all that needs the token.
    pub fn leave(&mut self) {
        // Leaving is never objected to.
        let _ = self.client.run(&Errand::Attend(false));
        self.client.stop_broadcasting();
        self.round = None;
    }

    pub fn sign_out(&mut self, now_ms: u64) -> Result<()> {
        self.leave();
        self.advance(now_ms, Board::Taken);
        if let Some(token) = self.credentials.forget()? {
            let (site, path) = (self.credentials.site.clone(), "/api/token".into());
            let call = Call {
                method: "DELETE",
                path,
                body: None,
            };
            // Nobody has the token any more, so it matters little if this fails.
            let revoke = |_| async move {
                tokio::time::sleep(LAST_CALLS).await;
                drop(http::fetch(&site, Some(&token), call).await);
            };
            self.revoking = Some(self.network.spawn(revoke));
        }
        Ok(())
    }

    pub fn describe(&self, lobby: &mut Lobby) {
        if self.is_signed_in() {
            self.client.describe(lobby);
            lobby.broadcast.clone_from(&self.round);
            lobby.opponents.clone_from(&self.opponents);
        }
    }
}
