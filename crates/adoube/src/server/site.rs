//! Where and how the page is served.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::tls::Identity;

/// All that links and the guard need to know of a server.
#[derive(Serialize, Deserialize)]
pub struct Site {
    /// Where it listens.
    pub address: SocketAddr,
    /// Whether it speaks HTTPS.
    pub is_secure: bool,
    /// What its certificate calls it, if that is the user's own.
    pub certified_names: Vec<String>,
}

impl Site {
    /// A server at `address`, which speaks HTTPS if it has an `identity`.
    pub fn new(address: SocketAddr, identity: Option<&Identity>) -> Self {
        Self {
            address,
            is_secure: identity.is_some(),
            certified_names: identity.map(|it| it.names.clone()).unwrap_or_default(),
        }
    }

    /// What its links begin with.
    pub fn scheme(&self) -> &'static str {
        if self.is_secure { "https" } else { "http" }
    }
}
