//! Shakes hands with each client on a task of its own, so that none waits for another.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use axum::serve::Listener;
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use super::Identity;

const HANDSHAKE_LIMIT: Duration = Duration::from_secs(10);

/// Beyond this many, the oldest is given up.
const MAX_HANDSHAKES: usize = 128;

/// How every TLS client starts.
const HANDSHAKE_BYTE: u8 = 0x16;

const USE_HTTPS: &str = "HTTP/1.1 400 Bad Request\r\nconnection: close\r\n\
    content-type: text/plain\r\n\r\nAdoube speaks HTTPS here. Begin the address with https://\n";

/// Gives the clients of `L` whose handshakes have succeeded.
pub struct TlsListener<L: Listener> {
    plain: L,
    acceptor: TlsAcceptor,
    handshakes: JoinSet<Option<(TlsStream<TcpStream>, L::Addr)>>,
    oldest_first: VecDeque<AbortHandle>,
}

impl<L: Listener<Io = TcpStream, Addr: 'static>> TlsListener<L> {
    pub fn new(plain: L, identity: Identity) -> Self {
        Self {
            plain,
            acceptor: identity.config.into(),
            handshakes: JoinSet::new(),
            oldest_first: VecDeque::new(),
        }
    }

    fn greet(&mut self, stream: TcpStream, address: L::Addr) {
        self.oldest_first.retain(|it| !it.is_finished());
        if self.oldest_first.len() >= MAX_HANDSHAKES {
            self.oldest_first.pop_front().inspect(AbortHandle::abort);
        }
        let handshake = timeout(HANDSHAKE_LIMIT, shake_hands(self.acceptor.clone(), stream));
        let handshake = async { Some((handshake.await.ok()?.ok()?, address)) };
        self.oldest_first
            .push_back(self.handshakes.spawn(handshake));
    }
}

impl<L: Listener<Io = TcpStream, Addr: 'static>> Listener for TlsListener<L> {
    type Io = TlsStream<TcpStream>;
    type Addr = L::Addr;

    async fn accept(&mut self) -> (Self::Io, Self::Addr) {
        loop {
            tokio::select! {
                (stream, address) = self.plain.accept() => self.greet(stream, address),
                Some(ended) = self.handshakes.join_next() => {
                    if let Ok(Some(client)) = ended {
                        return client;
                    }
                }
            }
        }
    }

    fn local_addr(&self) -> io::Result<Self::Addr> {
        self.plain.local_addr()
    }
}

async fn shake_hands(
    acceptor: TlsAcceptor,
    mut stream: TcpStream,
) -> io::Result<TlsStream<TcpStream>> {
    let mut first = [0];
    stream.peek(&mut first).await?;
    if first == [HANDSHAKE_BYTE] {
        return acceptor.accept(stream).await;
    }
    stream.write_all(USE_HTTPS.as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with the request unread would reset the connection, and the advice would be lost.
    copy(&mut stream, &mut sink()).await?;
    Err(io::ErrorKind::InvalidData.into())
}
