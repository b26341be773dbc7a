//! The table's loop: board to game to store, and only then to lights and pages.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use adoube_archive::Archive;
use adoube_brain::Brain;
use adoube_game::{Effect, Game, Prompt, Record};
use adoube_sim::{Gesture, PieceId};
use anyhow::{Context, Result};
use tokio::sync::watch;

use super::keeper::Keeper;
use super::machine::{Machine, Wiring};
use super::request::{NewGame, Reply, Request, SquareJson};
use super::thinker::Thinker;
use super::{Message, Page, Start, Wishes, assist, view};

/// The loop wakes at least this often.
const LONGEST_SLEEP_MS: u64 = 1_000;

/// It takes at most this many waiting messages before it shows the game again.
const MOST_MESSAGES_A_TURN: usize = 256;

type Broadcast = watch::Sender<Arc<str>>;

pub struct Session {
    started: Instant,
    brain: Brain,
    machine: Machine,
    /// What the terminal was last told of the link to the board.
    link_news: Option<String>,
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
        wiring: Option<Wiring>,
        inbox: mpsc::Sender<Message>,
    ) -> Result<Self> {
        let last_game = archive.latest()?.map(|game| game.record);
        let keeper = Keeper::open(
            archive,
            traces,
            wiring.is_some(),
            |record| wishes.carry_on(record),
            || wishes.new_game(),
        )?;
        let machine = Machine::open(wiring, keeper.left_as(), inbox.clone());
        // Switches cannot tell the pieces apart, so they are led from where the last game left them.
        let mut game = Game::new(
            0,
            last_game.unwrap_or_else(|| Wishes::default().new_game()),
            keeper.left_as().turned,
        );
        while game.poll_effect().is_some() {}
        game.start(0, keeper.game().record.clone());
        let mut session = Self {
            started: Instant::now(),
            brain: Brain::new(game, machine.description()),
            machine,
            link_news: None,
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
                .chain(self.machine.deadline_ms())
                .min();
            let sleep_ms = due_ms.map_or(LONGEST_SLEEP_MS, |due_ms| {
                due_ms.saturating_sub(self.now_ms())
            });
            let first =
                messages.recv_timeout(Duration::from_millis(sleep_ms.clamp(1, LONGEST_SLEEP_MS)));
            // Bytes go first, or a table that was held up would take the board for silent.
            let mut others = Vec::new();
            for message in first
                .into_iter()
                .chain(messages.try_iter().take(MOST_MESSAGES_A_TURN))
            {
                match message {
                    Message::Bytes(bytes) => self.machine.keep(bytes),
                    other => others.push(other),
                }
            }
            let now_ms = self.now_ms();
            self.sense(now_ms);
            let replies: Vec<_> = others
                .into_iter()
                .filter_map(|message| self.take(now_ms, message))
                .collect();
            self.turn_over(now_ms);
            for (page, reply) in replies {
                // The page may have gone away meanwhile.
                let _ = page.send(reply.and_then(|reply| serde_json::to_string(&reply).ok()));
            }
        }
    }

    /// Acts on a message. Gives the reply that is owed, and to whom.
    fn take(&mut self, now_ms: u64, message: Message) -> Option<(Page, Option<Reply>)> {
        let owed = match message {
            Message::Request(json, page) => {
                let reply = self.request(now_ms, &json);
                Some((page, reply.unwrap_or_else(|error| Some(refusal(&error)))))
            }
            Message::Answer(ticket, answer) => {
                let game = &mut self.brain.game;
                game.answer(now_ms, ticket, answer.best, answer.score);
                None
            }
            Message::Bytes(_) => None,
        };
        self.carry_out_effects(now_ms);
        owed
    }

    fn now_ms(&self) -> u64 {
        self.started
            .elapsed()
            .as_millis()
            .try_into()
            .unwrap_or(u64::MAX)
    }

    fn sense(&mut self, now_ms: u64) {
        self.brain.advance(now_ms, &self.machine.take_bytes(now_ms));
        self.carry_out_effects(now_ms);
    }

    /// Stores what has changed, and then shows it.
    fn turn_over(&mut self, now_ms: u64) {
        self.carry_out_effects(now_ms);
        self.keeper.retry(now_ms);
        let game = &self.brain.game;
        if self.machine.as_virtual().is_some_and(|it| it.rig.auto_hand) {
            // Mostly there is no move to carry out.
            let _ = self.machine.do_chore(now_ms, game, assist::CARRY_OUT);
        }
        if let Some(left_as) = self.machine.left_as(game) {
            self.keeper.leave(left_as);
        }
        self.machine.send(now_ms, &self.brain.show(now_ms));
        broadcast(
            &self.views,
            view::view(&self.brain, &self.machine, &self.keeper),
        );
        broadcast(&self.leds, view::leds(&self.brain, &self.machine));
        if self.machine.as_virtual().is_none() {
            self.report_the_link();
        }
    }

    /// Says in the terminal when a real board comes and goes, since there may be no page open.
    fn report_the_link(&mut self) {
        let game = &self.brain.game;
        let news = view::link_trouble(&self.brain, &self.machine).or(match game.prompt() {
            Prompt::NoBoard => None,
            Prompt::BoardLost => Some(adoube_words::prompt(game)),
            _ => Some("The board is connected.".into()),
        });
        if let Some(news) = news.filter(|news| self.link_news.as_ref() != Some(news)) {
            let _ = writeln!(io::stderr(), "{news}");
            self.link_news = Some(news);
        }
    }

    fn carry_out_effects(&mut self, now_ms: u64) {
        let mut set_up_again = None;
        while let Some(effect) = self.brain.game.poll_effect() {
            let game = &self.brain.game;
            match effect {
                Effect::Changed if self.keeper.game().record != *game.record() => {
                    self.keeper.save(now_ms, game.record());
                    if let Machine::Virtual(it) = &mut self.machine {
                        assist::finish_promotion(now_ms, game, &mut it.board);
                    }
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
            Request::Lift { id } => self.machine.hand(now_ms, Gesture::Lift(PieceId(id)))?,
            Request::Over { id, square } => self
                .machine
                .hand(now_ms, Gesture::Over(PieceId(id), physical(square)))?,
            Request::Put { id, square } => self
                .machine
                .hand(now_ms, Gesture::Put(PieceId(id), physical(square)))?,
            Request::Command { command } => self.command(now_ms, &command)?,
            Request::New(wanted) => {
                self.start(now_ms, wanted.record(game)?)?;
                return Ok(Some(Reply::Started));
            }
            Request::Rig(rig) => {
                self.machine
                    .rebuild(now_ms, rig.turned_if(game.tracker().is_turned()))?;
                self.brain.use_board(self.machine.description());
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
            Ok(self.machine.do_chore(now_ms, game, id)?)
        }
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
