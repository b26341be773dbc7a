//! The board at the table: the virtual one, or a real one at the end of a cable.

use std::mem;
use std::sync::mpsc;

use adoube_board::Board;
use adoube_game::{Game, NotNow};
use adoube_sim::{Gesture, VirtualBoard};
use anyhow::{Result, bail};

use super::keeper::LeftAs;
use super::request::RigJson;
use super::{Message, assist};
use crate::cable::Cable;

/// A real board, and its port if one is named.
pub type Wiring = (Board, Option<String>);

pub enum Machine {
    Virtual(Box<Virtual>),
    Wired(Box<Wired>),
}

pub struct Virtual {
    pub board: VirtualBoard,
    pub rig: RigJson,
}

pub struct Wired {
    board: Board,
    cable: Cable,
    /// Bytes that have come and not been taken.
    received: Vec<u8>,
}

impl Machine {
    /// Opens the real board if there is one, whose bytes then come to `inbox`.
    pub fn open(wiring: Option<Wiring>, left_as: &LeftAs, inbox: mpsc::Sender<Message>) -> Self {
        let Some((board, port)) = wiring else {
            let placement = left_as.placement.parse().unwrap_or_default();
            let rig = left_as.rig.clone();
            let board = VirtualBoard::new(0, &placement, rig.rig(), fastrand::u64(..));
            return Self::Virtual(Box::new(Virtual { board, rig }));
        };
        // The table's thread outlives the cable's.
        let cable = Cable::open(port, board.baud(), move |bytes| {
            let _ = inbox.send(Message::Bytes(bytes));
        });
        Self::Wired(Box::new(Wired {
            board,
            cable,
            received: Vec::new(),
        }))
    }

    pub fn description(&self) -> Board {
        match self {
            Self::Virtual(it) => it.board.description(),
            Self::Wired(it) => it.board.clone(),
        }
    }

    pub fn as_virtual(&self) -> Option<&Virtual> {
        match self {
            Self::Virtual(it) => Some(it),
            Self::Wired(_) => None,
        }
    }

    /// Why a real board's port is not open.
    pub fn trouble(&self) -> Option<String> {
        match self {
            Self::Virtual(_) => None,
            Self::Wired(it) => it.cable.trouble(),
        }
    }

    pub fn deadline_ms(&self) -> Option<u64> {
        self.as_virtual()?.board.deadline_ms()
    }

    /// Keeps bytes from the cable for [`take_bytes`](Self::take_bytes).
    pub fn keep(&mut self, bytes: Vec<u8>) {
        if let Self::Wired(it) = self {
            it.received.extend(bytes);
        }
    }

    /// What the board has sent up to now.
    pub fn take_bytes(&mut self, now_ms: u64) -> Vec<u8> {
        match self {
            Self::Virtual(it) => {
                it.board.advance(now_ms);
                it.board.take_bytes()
            }
            Self::Wired(it) => mem::take(&mut it.received),
        }
    }

    pub fn send(&mut self, now_ms: u64, bytes: &[u8]) {
        match self {
            Self::Virtual(it) => it.board.receive(now_ms, bytes),
            Self::Wired(it) => it.cable.send(bytes),
        }
    }

    /// What to remember of the board, unless its pieces are on the move.
    pub fn left_as(&self, game: &Game) -> Option<LeftAs> {
        let turned = game.tracker().is_turned();
        match self.as_virtual() {
            Some(it) => (!it.board.busy()).then(|| LeftAs {
                placement: it.board.placement().to_string(),
                turned,
                rig: it.rig.clone(),
            }),
            None => Some(LeftAs {
                turned,
                ..LeftAs::default()
            }),
        }
    }

    pub fn hand(&mut self, now_ms: u64, gesture: Gesture) -> Result<()> {
        Ok(self.virtual_only()?.board.hand(now_ms, gesture)?)
    }

    pub fn rebuild(&mut self, now_ms: u64, rig: RigJson) -> Result<()> {
        let it = self.virtual_only()?;
        it.board.set_rig(now_ms, rig.rig());
        it.rig = rig;
        Ok(())
    }

    /// Has the virtual board's helping hand do a chore that it offers.
    pub fn do_chore(&mut self, now_ms: u64, game: &Game, id: &str) -> Result<(), NotNow> {
        let Self::Virtual(it) = self else {
            return Err(NotNow);
        };
        let mut chores = assist::chores(game, &it.board).into_iter();
        let chore = chores.find(|chore| chore.id == id).ok_or(NotNow)?;
        it.board.arrange(now_ms, &chore.placement);
        Ok(())
    }

    fn virtual_only(&mut self) -> Result<&mut Virtual> {
        match self {
            Self::Virtual(it) => Ok(it),
            Self::Wired(_) => bail!("this is a real board, which only real hands can change"),
        }
    }
}
