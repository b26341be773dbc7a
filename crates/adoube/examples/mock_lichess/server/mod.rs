//! Serves the site on loopback, with a thread for each connection.

mod http;
mod oauth;

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use self::oauth::Grants;
use super::site::{Flow, Reply, Site, StreamId};

#[derive(Clone)]
pub struct Mock {
    /// As `http://127.0.0.1:PORT`.
    pub url: String,
    site: Arc<Mutex<Site>>,
    grants: Arc<Grants>,
    began: Instant,
}

impl Mock {
    /// With 0, on any free port. It serves until the process ends.
    pub fn listen(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let mock = Self {
            url: format!("http://{}", listener.local_addr()?),
            site: Arc::new(Site::new().into()),
            grants: Arc::default(),
            began: Instant::now(),
        };
        let serving = mock.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let mock = serving.clone();
                // A client that goes away is no fault of the server's.
                thread::spawn(move || mock.serve(&client).ok());
            }
        });
        Ok(mock)
    }

    /// The site, as of now.
    pub fn site(&self) -> MutexGuard<'_, Site> {
        let mut site = self.site.lock().unwrap_or_else(PoisonError::into_inner);
        site.advance(self.began.elapsed().as_millis() as u64);
        site
    }

    fn serve(&self, client: &TcpStream) -> io::Result<()> {
        client.set_nodelay(true)?;
        let request = http::read_request(client)?;
        let reply = match (request.method.as_str(), request.path()) {
            ("GET", "/oauth") => match self.grants.authorise(&mut self.site(), &request) {
                Some(back) => return http::redirect(client, &back),
                None => Reply::error(400, "Invalid authorization request"),
            },
            ("POST", "/api/token") => self.grants.redeem(&mut self.site(), &request),
            _ => self.site().call(&request),
        };
        match reply {
            Reply::Whole(status, body) => http::respond(client, status, &body),
            Reply::Lost => Ok(()),
            Reply::Stream(id) => {
                let streamed = self.stream(client, id);
                self.site().hang_up(id);
                streamed
            }
        }
    }

    fn stream(&self, client: &TcpStream, id: StreamId) -> io::Result<()> {
        http::begin_stream(client)?;
        loop {
            let (text, flow) = self.site().read(id);
            if !text.is_empty() {
                http::send_chunk(client, &text)?;
            }
            match flow {
                Flow::Open | Flow::Silent if http::stays_a_moment(client) => {}
                Flow::Ended => return http::send_chunk(client, ""),
                _ => return Ok(()),
            }
        }
    }
}
