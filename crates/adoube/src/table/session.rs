//! The table's loop: board to game to store, and only then to lights and pages.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use adoube_archive::Archive;
use adoube_brain::Brain;
use adoube_game::{Effect, Game, NotNow, Record};
use adoube_sim::{Gesture, PieceId, VirtualBoard};
use anyhow::{Context, Result};
use shakmaty::Board;
use tokio::sync::watch;

use super::keeper::{Keeper, LeftAs};
use super::request::{NewGame, Reply, Request, RigJson, SquareJson};
use super::thinker::Thinker;
use super::{Message, Start, Wishes, assist, view};

/// The loop wakes at least this often.
const LONGEST_SLEEP_MS: u64 = 1_000;

type Broadcast = watch::Sender<Arc<str>>;

pub struct Session {
    started: Instant,
    brain: Brain,
    board: VirtualBoard,
    rig: RigJson,
    keeper: Keeper,
    thinker: Thinker,
    views: Broadcast,
    leds: Broadcast,
}

impl Session {
    pub fn open(
        archive: Archive,
        traces: PathBuf,
        wishes: &Wishes,
        inbox: mpsc::Sender<Message>,
    ) -> Result<Self> {
        let last_game = archive.latest()?.map(|game| game.record);
        let keeper = Keeper::open(
            archive,
            traces,
            |record| wishes.carry_on(record),
            || wishes.new_game(),
        )?;
        let LeftAs {
            placement,
            turned,
            rig,
        } = keeper.left_as().clone();
        let placement = placement.parse().unwrap_or_else(|_| Board::new());
        let board = VirtualBoard::new(0, &placement, rig.rig(), fastrand::u64(..));
        // Switches cannot tell the pieces apart, so they are led from where the last game left them.
        let mut game = Game::new(
            0,
            last_game.unwrap_or_else(|| Wishes::default().new_game()),
            turned,
        );
        while game.poll_effect().is_some() {}
        game.start(0, keeper.game().record.clone());
        let mut session = Self {
            started: Instant::now(),
            brain: Brain::new(game, board.description()),
            board,
            rig,
            keeper,
            thinker: Thinker::spawn(inbox)?,
            views: Broadcast::default(),
            leds: Broadcast::default(),
        };
        session.turn_over(0);
        Ok(session)
    }

    /// Receivers of the `view` and the `leds` messages.
    pub fn subscribe(&self) -> (watch::Receiver<Arc<str>>, watch::Receiver<Arc<str>>) {
        (self.views.subscribe(), self.leds.subscribe())
    }

    pub fn run(mut self, messages: &mpsc::Receiver<Message>) {
        loop {
            let due_ms = self
                .brain
                .deadline_ms()
                .into_iter()
                .chain(self.board.deadline_ms())
                .min();
            let sleep_ms = due_ms.map_or(LONGEST_SLEEP_MS, |due_ms| {
                due_ms.saturating_sub(self.now_ms())
            });
            let message =
                messages.recv_timeout(Duration::from_millis(sleep_ms.clamp(1, LONGEST_SLEEP_MS)));
            let now_ms = self.now_ms();
            self.sense(now_ms);
            match message {
                Ok(Message::Request(json, reply)) => {
                    let outcome = self
                        .request(now_ms, &json)
                        .unwrap_or_else(|error| Some(refusal(&error)));
                    self.turn_over(now_ms);
                    // The page may have gone away meanwhile.
                    let _ =
                        reply.send(outcome.and_then(|reply| serde_json::to_string(&reply).ok()));
                }
                Ok(Message::Answer(ticket, answer)) => {
                    self.brain
                        .game
                        .answer(now_ms, ticket, answer.best, answer.score);
                    self.turn_over(now_ms);
                }
                Err(_) => self.turn_over(now_ms),
            }
        }
    }

    fn now_ms(&self) -> u64 {
        self.started
            .elapsed()
            .as_millis()
            .try_into()
            .unwrap_or(u64::MAX)
    }

    fn sense(&mut self, now_ms: u64) {
        self.board.advance(now_ms);
        self.brain.advance(now_ms, &self.board.take_bytes());
        self.carry_out_effects(now_ms);
    }

    /// Stores what has changed, and then shows it.
    fn turn_over(&mut self, now_ms: u64) {
        self.carry_out_effects(now_ms);
        self.keeper.retry(now_ms);
        if self.rig.auto_hand {
            self.do_chore(now_ms, assist::CARRY_OUT);
        }
        if !self.board.busy() {
            self.keeper.leave(LeftAs {
                placement: self.board.placement().to_string(),
                turned: self.brain.game.tracker().is_turned(),
                rig: self.rig.clone(),
            });
        }
        let bytes = self.brain.show(now_ms);
        self.board.receive(now_ms, &bytes);
        broadcast(
            &self.views,
            view::view(&self.brain.game, &self.board, &self.rig, &self.keeper),
        );
        broadcast(&self.leds, view::leds(&self.brain.game, &self.board));
    }

    fn carry_out_effects(&mut self, now_ms: u64) {
        let mut set_up_again = None;
        while let Some(effect) = self.brain.game.poll_effect() {
            let game = &self.brain.game;
            match effect {
                Effect::Changed if self.keeper.game().record != *game.record() => {
                    self.keeper.save(now_ms, game.record());
                    assist::finish_promotion(now_ms, game, &mut self.board);
                }
                Effect::Changed => {}
                Effect::SetUpAgain(start) => set_up_again = Some(start),
                Effect::Think(ticket, purpose) => {
                    self.thinker.think(ticket, purpose, game.record());
                }
                Effect::StopThinking => self.thinker.stop(),
                Effect::Trace(at_ms, input) => self.keeper.trace(at_ms, &input),
            }
        }
        self.keeper.mark_trace(self.brain.game.tracker().now_ms());
        if let Some(start) = set_up_again {
            let wishes = Wishes {
                start: Some(Start::Fen(start)),
                ..Wishes::like(self.brain.game.record())
            };
            if let Err(error) = self.start(now_ms, wishes.new_game()) {
                self.keeper.report(now_ms, &error);
                // The old game goes on, so the board must be led back to it.
                self.brain
                    .game
                    .start(now_ms, self.keeper.game().record.clone());
            }
        }
    }

    fn request(&mut self, now_ms: u64, json: &str) -> Result<Option<Reply>> {
        let game = &self.brain.game;
        let physical =
            |square: Option<SquareJson>| square.map(|square| assist::physical(game, square.0));
        match serde_json::from_str(json).context("the request cannot be read")? {
            Request::Lift { id } => self.board.hand(now_ms, Gesture::Lift(PieceId(id)))?,
            Request::Over { id, square } => self
                .board
                .hand(now_ms, Gesture::Over(PieceId(id), physical(square)))?,
            Request::Put { id, square } => self
                .board
                .hand(now_ms, Gesture::Put(PieceId(id), physical(square)))?,
            Request::Command { command } => self.command(now_ms, &command)?,
            Request::New(wanted) => {
                self.start(now_ms, wanted.record(game)?)?;
                return Ok(Some(Reply::Started));
            }
            Request::Rig(rig) => {
                self.rig = rig.turned_if(game.tracker().is_turned());
                self.board.set_rig(now_ms, self.rig.rig());
                self.brain.use_board(self.board.description());
            }
        }
        Ok(None)
    }

    fn command(&mut self, now_ms: u64, id: &str) -> Result<()> {
        let game = &mut self.brain.game;
        if let Some(command) = game
            .commands()
            .into_iter()
            .find(|&command| adoube_words::command_id(command) == id)
        {
            Ok(game.command(now_ms, command)?)
        } else if id == view::AGAIN {
            let record = NewGame::like(game.record()).record(game)?;
            self.start(now_ms, record)
        } else {
            Ok(self.do_chore(now_ms, id).then_some(()).ok_or(NotNow)?)
        }
    }

    /// False if the helping hand does not offer that now.
    fn do_chore(&mut self, now_ms: u64, id: &str) -> bool {
        let chore = assist::chores(&self.brain.game, &self.board)
            .into_iter()
            .find(|chore| chore.id == id);
        chore
            .map(|chore| self.board.arrange(now_ms, &chore.placement))
            .is_some()
    }

    fn start(&mut self, now_ms: u64, record: Record) -> Result<()> {
        self.keeper.begin(now_ms, &record)?;
        self.brain.game.start(now_ms, record);
        self.carry_out_effects(now_ms);
        Ok(())
    }
}

fn broadcast(channel: &Broadcast, message: String) {
    if **channel.borrow() != *message {
        channel.send_replace(message.into());
    }
}

/// An error as a sentence for the page.
fn refusal(error: &anyhow::Error) -> Reply {
    Reply::Refused {
        text: adoube_words::capitalised(format!("{error:#}.")),
    }
}
