//! The table: one thread that owns the game, its board and its store. Views talk to it in
//! messages, and the engine thinks on a thread of its own, so nothing holds up sensing.

mod assist;
mod keeper;
mod machine;
mod request;
mod session;
mod thinker;
mod trace_file;
mod view;
mod wishes;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;

use adoube_archive::{Archive, GameId};
use adoube_engine::Answer;
use adoube_game::Ticket;
use anyhow::Result;
use tokio::sync::{oneshot, watch};

use self::machine::Wiring;
use self::session::Session;
pub use self::wishes::{Against, Colour, Start, Wishes};

/// A way to the table. Its thread ends with the program.
#[derive(Clone)]
pub struct Table {
    inbox: mpsc::Sender<Message>,
    views: watch::Receiver<Arc<str>>,
    leds: watch::Receiver<Arc<str>>,
    traces: PathBuf,
}

/// Where the reply to one request goes.
type Page = oneshot::Sender<Option<String>>;

enum Message {
    /// JSON from a page, and where to send the reply.
    Request(String, Page),
    /// From a real board.
    Bytes(Vec<u8>),
    Answer(Ticket, Answer),
}

/// Carries on with the last game, or starts the one that is wished for. Without `wiring` it is
/// played on the virtual board.
pub fn open(
    archive: Archive,
    traces: PathBuf,
    wishes: Wishes,
    wiring: Option<Wiring>,
) -> Result<Table> {
    let (inbox, messages) = mpsc::channel();
    let session = Session::open(archive, traces.clone(), &wishes, wiring, inbox.clone())?;
    let (views, leds) = session.subscribe();
    thread::Builder::new()
        .name("table".into())
        .spawn(move || session.run(&messages))?;
    Ok(Table {
        inbox,
        views,
        leds,
        traces,
    })
}

impl Table {
    /// The latest `view` message, and each one after it.
    pub fn views(&self) -> watch::Receiver<Arc<str>> {
        self.views.clone()
    }

    /// The latest `leds` message, and each one after it.
    pub fn leds(&self) -> watch::Receiver<Arc<str>> {
        self.leds.clone()
    }

    /// Carries out a message from a page, and gives the reply for that page, if there is one.
    pub async fn request(&self, json: &str) -> Option<String> {
        let (reply, replied) = oneshot::channel();
        self.inbox
            .send(Message::Request(json.to_owned(), reply))
            .ok()?;
        replied.await.ok()?
    }

    /// Where a game's trace is, if it is still kept.
    pub fn trace_path(&self, id: GameId) -> PathBuf {
        trace_file::path(&self.traces, id)
    }

    /// Resolves if the table's thread dies.
    pub async fn closed(&self) {
        let mut views = self.views();
        while views.changed().await.is_ok() {}
    }
}
