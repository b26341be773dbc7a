//! Serves the page, its socket, the archive with its reviews, and the stand-alone clock.
//! `docs/server.md` gives the rules and limits.

mod clock;
mod games;
mod guard;
mod links;
mod machine;
mod page;
mod reply;
mod reviews;
mod site;
mod socket;
mod store;
mod talk;
mod tls;
mod token;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use adoube_archive::Archive;
use anyhow::{Result, anyhow};
use axum::serve::ListenerExt;

use crate::table::Table;
use clock::HandClock;
use guard::Guard;
pub use links::Links;
pub use site::Site;
use store::Store;
pub use tls::TlsOptions;
use tls::{Identity, TlsListener};
pub use token::Token;

/// Where the page is served unless `--bind` says otherwise.
pub const DEFAULT_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 8064);

/// Whether other machines could reach `address`, so that viewers must show the token.
pub fn needs_token(address: SocketAddr) -> bool {
    !address.ip().to_canonical().is_loopback()
}

/// Takes the address. Visitors wait there until [`serve`] is called.
pub fn listen(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).map_err(|error| {
        let (ip, port) = (address.ip(), address.port());
        match error.kind() {
            ErrorKind::AddrInUse => {
                anyhow!("port {port} is already in use, so choose another with --bind")
            }
            ErrorKind::AddrNotAvailable => {
                anyhow!("{ip} is not this computer's address, so choose another with --bind")
            }
            ErrorKind::PermissionDenied => {
                anyhow!("this account may not use port {port}, so choose another with --bind")
            }
            _ => anyhow!("the page cannot be served at {address}: {error}"),
        }
    })
}

/// Serves for as long as the table lives, and only to holders of `token` if there is one.
pub fn serve(
    listener: TcpListener,
    identity: Option<Identity>,
    token: Option<Token>,
    table: Table,
    archive: Archive,
) -> Result<()> {
    let site = Site::new(listener.local_addr()?, identity.as_ref());
    let guard = Guard::new(machine::names(), &site, token, table.follow_the_words());
    let store = Store::new(archive);
    let clock = HandClock::open(store.clone(), table.follow_the_words())?;
    let routes = page::routes()
        .merge(socket::routes("/api/socket", table.clone()))
        .merge(socket::routes("/api/clock", clock.clone()))
        .merge(talk::routes(table.clone()))
        .merge(reviews::routes(store.clone(), table.clone()))
        .merge(games::routes(store, table.clone()));

    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.spawn(clock.run());
    runtime.block_on(async {
        // Messages are small, and a hand is waiting for them. Failing only makes them later.
        let listener = tokio::net::TcpListener::from_std(listener)?
            .tap_io(|stream| drop(stream.set_nodelay(true)));
        let routes = guard.around(routes);
        let serving = async {
            match identity {
                Some(identity) => axum::serve(TlsListener::new(listener, identity), routes).await,
                None => axum::serve(listener, routes).await,
            }
        };
        tokio::select! {
            served = serving => Ok(served?),
            closed = table.closed() => closed,
        }
    })
}
