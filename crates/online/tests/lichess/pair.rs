//! A game and a client, joined as the program joins them, with the test as the hands.

use adoube_game::spelling::write_moves;
use adoube_game::{Command, Effect, Game, HouseRules, Note, Record, Seat};
use adoube_online::lichess::{Board, Client};
use adoube_online::{Errand, Event, Lobby, News, Pace, Terms};
use adoube_sense::Reading;
use shakmaty::uci::UciMove;
use shakmaty::{ByColor, Chess, Position};

use crate::network::Network;
use crate::site::{Logged, Site};

pub const SITE: &str = "http://lichess.test";
const TICK_MS: u64 = 50;

pub struct Pair {
    pub site: Site,
    pub network: Network,
    pub client: Client,
    pub game: Game,
    pub now_ms: u64,
    /// What the program has to tell, and to store.
    pub events: Vec<Event>,
    /// Every note that the game has shown, with when it appeared.
    pub noted: Vec<(u64, Note)>,
    notes: Vec<Note>,
}

pub fn timed(minutes: u32, increment_s: u32) -> Terms {
    paced(Pace::Timed {
        base_s: 60 * minutes,
        increment_s,
    })
}

pub fn paced(pace: Pace) -> Terms {
    Terms {
        pace,
        ..Terms::default()
    }
}

impl Pair {
    /// With the pieces set up, and nothing asked of Lichess yet.
    pub fn away() -> Self {
        let seats = ByColor::new_with(|_| Seat::Person);
        let record = Record::new(Chess::new(), seats, HouseRules::default());
        let mut pair = Self {
            site: Site::new(),
            network: Network::new(),
            client: Client::new(SITE),
            game: Game::new(0, record, false),
            now_ms: 0,
            events: Vec::new(),
            noted: Vec::new(),
            notes: Vec::new(),
        };
        pair.follow_the_lights();
        pair
    }

    pub fn attending() -> Self {
        let mut pair = Self::away();
        pair.run(Errand::Attend(true));
        pair
    }

    /// In a game against Ben on `terms`, as the mock spells them.
    pub fn playing(terms: &str) -> Self {
        let mut pair = Self::attending();
        pair.order(&format!("start Ben {terms}"));
        pair.follow_the_lights();
        pair
    }

    /// As White in a long game, after `moves`.
    pub fn after(moves: &str) -> Self {
        let mut pair = Self::playing("30+0");
        pair.exchange(moves);
        pair
    }

    /// The program is killed, and started again with the game that it had stored.
    pub fn restart(&mut self) {
        let record = self.game.kept_record().clone();
        let standing = self.game.tracker().position().board().clone();
        (self.client, self.network) = (Client::new(SITE), Network::new());
        self.client.resume(record.site.as_ref().unwrap());
        self.game = Game::new(self.now_ms, record, false);
        self.game.sense(self.now_ms, Reading::Pieces(standing));
        self.settle();
    }

    #[track_caller]
    pub fn run(&mut self, errand: Errand) {
        self.client.run(&errand).unwrap();
        self.settle();
        self.wait_s(3);
    }

    #[track_caller]
    pub fn order(&mut self, order: &str) {
        self.site.obey(order).unwrap();
        self.wait_s(1);
    }

    #[track_caller]
    pub fn command(&mut self, command: Command) {
        self.game.command(self.now_ms, command).unwrap();
        self.settle();
        self.wait_s(1);
    }

    /// Each side makes its moves: ours by hand, and theirs on the server and then by hand.
    #[track_caller]
    pub fn exchange(&mut self, moves: &str) {
        for uci in moves.split_whitespace() {
            if self.game.record().seats[self.game.position().turn()] == Seat::Person {
                self.play(uci);
                self.wait_s(2);
            } else {
                self.order(&format!("move {uci}"));
                self.follow_the_lights();
            }
        }
    }

    /// Makes a move by hand, and waits only until it is called.
    #[track_caller]
    pub fn play(&mut self, uci: &str) {
        let (plies, end_ms) = (self.game.record().moves.len(), self.now_ms + 20_000);
        self.lay(uci);
        while self.game.record().moves.len() == plies {
            assert!(self.now_ms < end_ms, "{uci}: {:?}", self.game.prompt());
            self.wait_ms(TICK_MS);
        }
    }

    /// Puts the pieces as they stand after a move, with no time passing.
    #[track_caller]
    pub fn lay(&mut self, uci: &str) {
        let mut position = self.game.position().clone();
        let m = uci.parse::<UciMove>().unwrap().to_move(&position).unwrap();
        position.play_unchecked(m);
        (self.game).sense(self.now_ms, Reading::Pieces(position.board().clone()));
    }

    /// Brings the pieces to where the game wants them.
    pub fn follow_the_lights(&mut self) {
        let wanted = self.game.position().board().clone();
        self.game.sense(self.now_ms, Reading::Pieces(wanted));
        self.wait_s(2);
    }

    pub fn wait_s(&mut self, seconds: u64) {
        self.wait_ms(1_000 * seconds);
    }

    /// The client is woken only by an answer, a deed or its own deadline.
    pub fn wait_ms(&mut self, ms: u64) {
        for _ in 0..ms / TICK_MS {
            self.now_ms += TICK_MS;
            for (id, answer) in self.network.arrivals(self.now_ms, &mut self.site) {
                self.client.take(self.now_ms, id, answer);
                self.settle();
            }
            let deadlines = [self.client.deadline_ms(), self.game.deadline_ms()];
            if deadlines.into_iter().flatten().any(|ms| ms <= self.now_ms) {
                self.settle();
            }
        }
    }

    /// Passes on all that either has for the other.
    pub fn settle(&mut self) {
        loop {
            while let Some(effect) = self.game.poll_effect() {
                match effect {
                    Effect::Send(deed) => self.client.send(deed),
                    Effect::Think(..) => assert!(!self.game.record().is_live()),
                    _ => {}
                }
            }
            let is_unused = !self.game.record().is_online();
            let board = if is_unused { Board::Idle } else { Board::InUse };
            self.client.advance(self.now_ms, board);
            match self.client.poll_event() {
                Some(event) => self.heed(event),
                None if self.game.deadline_ms().is_some_and(|ms| ms <= self.now_ms) => {
                    self.game.advance(self.now_ms);
                }
                None => break,
            }
            self.keep_the_notes();
        }
        while let Some(io) = self.client.poll_io() {
            self.network.carry_out(self.now_ms, io, &mut self.site);
        }
        let is_overdue = self
            .client
            .deadline_ms()
            .is_some_and(|it| it <= self.now_ms);
        assert!(!is_overdue, "the program would spin");
    }

    fn heed(&mut self, event: Event) {
        let (game, now_ms) = (&mut self.game, self.now_ms);
        match event {
            Event::Paired(record) if record.site == game.record().site => {}
            Event::Paired(record) => game.start(now_ms, *record),
            Event::Ruled(site, _) | Event::Lost(site) | Event::Refused(site, _)
                if game.record().site.as_ref() != Some(&site) => {}
            Event::Ruled(_, ruling) => game.rule(now_ms, ruling),
            Event::Lost(_) => game.lose_the_server(),
            Event::Refused(_, plies) => game.refuse(now_ms, plies),
            Event::Presence(_, presence) => game.report_presence(now_ms, presence),
            _ => self.events.push(event),
        }
    }

    fn keep_the_notes(&mut self) {
        let before = std::mem::replace(&mut self.notes, self.game.notes());
        let new = self.notes.iter().filter(|it| !before.contains(it));
        self.noted.extend(new.map(|it| (self.now_ms, it.clone())));
    }
}

/// What can be seen.
impl Pair {
    pub fn moves(&self) -> String {
        write_moves(self.game.record())
    }

    /// The server's status and moves.
    pub fn served(&mut self) -> String {
        self.site.obey("state").unwrap()
    }

    /// The calls whose line holds `text`.
    pub fn calls(&self, text: &str) -> Vec<Logged> {
        let calls = self.site.log.iter().filter(|it| it.line.contains(text));
        calls.cloned().collect()
    }

    /// Each move that has reached the server, taken or not.
    pub fn sent(&self) -> String {
        let calls = self.calls("/move/");
        Vec::from_iter(calls.iter().filter_map(|it| it.line.rsplit('/').next())).join(" ")
    }

    pub fn has_noted(&self, note: Note) -> bool {
        self.noted.iter().any(|(_, it)| *it == note)
    }

    /// How often the player has been told `news`.
    pub fn told(&self, news: News) -> usize {
        let event = Event::News(news);
        self.events.iter().filter(|it| **it == event).count()
    }

    pub fn lobby(&self) -> Lobby {
        let mut lobby = Lobby::default();
        self.client.describe(&mut lobby);
        lobby
    }

    /// Server, record and pieces all have `moves`, and the game goes on.
    #[track_caller]
    pub fn assert_all_have(&mut self, moves: &str) {
        assert_eq!(self.served(), format!("started {moves}").trim_end());
        assert_eq!(self.moves(), moves);
        assert!(!self.game.record().awaiting_hand && self.game.tracker().is_at_rest());
    }
}
