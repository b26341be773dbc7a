//! A table with a gantry under it.

use adoube_brain::Brain;
use adoube_game::{Activity, Game, Prompt, Seat};
use adoube_motion::{Layout, Vec2};
use adoube_sense::Step;
use adoube_sim::{GantryRig, PieceView, Place};
use shakmaty::{Board, ByColor, Color, Position};

use crate::table::{Plan, Table, engine_as};

/// Longer than any job takes.
const PATIENCE_MS: u64 = 600_000;

/// White has taken a pawn and kept it, and Black can take back on d5.
pub const EXCHANGE: &str = "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2";

pub fn robot_as(colour: Color) -> Plan {
    let mut plan = engine_as(colour);
    plan.rig.gantry = Some(GantryRig {
        speed_percent: 400,
        ..GantryRig::default()
    });
    plan
}

pub fn robot_alone() -> Plan {
    let mut plan = robot_as(Color::White);
    plan.record.seats = ByColor::new_with(|_| Seat::Engine { level: 1 });
    plan
}

impl Plan {
    pub fn gantry(mut self, choose: impl FnOnce(&mut GantryRig)) -> Self {
        choose(self.rig.gantry.as_mut().unwrap());
        self
    }

    /// Sits down, with the rest of the set parked where a new robot expects it.
    pub fn switch_on(self) -> Table {
        let mut table = self.sit();
        let layout = Layout::of(&table.board.description()).unwrap();
        let expected = adoube_motion::Table::new(layout, &table.board.placement()).unwrap();
        let parked = expected.parked().map(|(piece, at)| (piece, at.into()));
        table.board.park(table.now_ms, parked);
        table
    }

    pub fn ready(self) -> Table {
        let mut table = self.switch_on();
        table.let_it_work();
        table
    }
}

impl Table {
    pub fn wait_until(&mut self, mut has_happened: impl FnMut(&Self) -> bool) {
        self.wait_ms_or_until(PATIENCE_MS, &mut has_happened);
        assert!(has_happened(self), "{} {:?}", self.prompt(), self.notes());
    }

    /// Waits until the robot has finished, or wants something.
    pub fn let_it_work(&mut self) {
        self.wait_ms(5);
        self.wait_until(|table| !table.game().is_robot_at_work() || table.request().is_some());
    }

    /// The engine answers, and the robot makes the move with nothing amiss.
    pub fn robot_plays(&mut self, san: &str) {
        self.wait_until(|table| table.search.is_some());
        self.engine_answers(san);
        self.let_it_work();
        self.assert_all_is_well();
    }

    #[track_caller]
    pub fn assert_all_is_well(&self) {
        let prompt = self.prompt();
        assert!(!self.game().record().awaiting_hand, "{prompt}");
        assert!(self.game().tracker().is_at_rest(), "{prompt}");
        let mut placement = self.played_as();
        if self.game().tracker().is_turned() {
            placement.rotate_180();
        }
        assert_eq!(placement, *self.game().position().board());
        assert_eq!(self.strays().count(), 0);
        assert_eq!(self.board.tally().collisions, 0);
    }

    /// The engine answers, and time passes until the magnet has towed this piece out of its square.
    pub fn catch_it_towing(&mut self, san: &str, letter: char) {
        self.engine_answers(san);
        self.wait_until_it_tows(letter);
    }

    pub fn wait_until_it_tows(&mut self, letter: char) {
        self.wait_until(|table| {
            let towed = table.towed().filter(|view| view.piece.char() == letter);
            towed.is_some_and(|view| view.place == Place::Between)
        });
    }

    /// The real pieces on their squares, with each pawn that stands in as what it plays.
    pub fn played_as(&self) -> Board {
        let (table, mut placement) = (self.brain.robot_table().unwrap(), self.board.placement());
        for man in table.men() {
            let square = man.at.and_then(|at| table.layout().square_at(at));
            if let Some(square) = square.filter(|&it| placement.piece_at(it) == Some(man.piece)) {
                placement.set_piece_at(square, man.role.of(man.piece.color));
            }
        }
        placement
    }

    pub fn towed(&self) -> Option<PieceView> {
        let id = self.board.magnet()?.holds?;
        self.board.pieces().find(|view| view.id == id)
    }

    /// The pieces that are not where the robot believes one like them to be.
    pub fn strays(&self) -> impl Iterator<Item = PieceView> {
        let men = self.brain.robot_table().unwrap().men();
        let is_known = |piece, at: Vec2| {
            let mut alike = men.iter().filter(|man| man.piece == piece);
            alike.any(|man| man.at.is_some_and(|known| known.distance(at) < 1.0))
        };
        let is_stray = move |view: &PieceView| {
            view.at_mm
                .is_some_and(|at| !is_known(view.piece, at.into()))
        };
        self.board.pieces().filter(is_stray)
    }

    /// The letters of the parked pieces, in the order of the alphabet.
    pub fn parked(&self) -> String {
        let parked = self.board.pieces().filter(|it| it.place == Place::Parked);
        let mut letters: Vec<char> = parked.map(|view| view.piece.char()).collect();
        letters.sort_unstable();
        letters.into_iter().collect()
    }

    pub fn request(&self) -> Option<Step> {
        match self.game().prompt() {
            Prompt::Robot(Activity::Asking(_, step)) => Some(step),
            _ => None,
        }
    }

    /// Does what the robot asks, with a piece that it has lost if there is one.
    pub fn oblige(&mut self, step: Step) {
        match step {
            Step::Move { from, to, .. } => {
                self.lift(&from.to_string());
                self.put(&to.to_string());
            }
            Step::Remove(_, square) => {
                self.lift(&square.to_string());
                self.put("aside");
            }
            Step::Put(piece, square) => {
                let lost = self.strays().find(|view| view.piece == piece);
                match lost {
                    Some(view) => self.take_in_hand(view.id),
                    None => self.fetch(piece.char()),
                }
                self.put(&square.to_string());
            }
        }
        self.wait_ms_or_until(3_000, |table| table.request() != Some(step));
    }

    /// Lets the robot finish, and gives the requests that were met on the way.
    pub fn help_it_finish(&mut self) -> Vec<Step> {
        let mut requests = Vec::new();
        self.let_it_work();
        while let Some(step) = self.request() {
            assert!(requests.len() < 40, "it keeps asking: {}", self.prompt());
            requests.push(step);
            self.oblige(step);
            self.let_it_work();
        }
        requests
    }

    /// Everything loses power, and starts again from what was stored.
    pub fn cut_the_power(&mut self) {
        let (record, memory) = (self.game().record().clone(), self.brain.robot_memory());
        let game = Game::new(self.now_ms, record, self.game().tracker().is_turned());
        self.board.restart_chip(self.now_ms);
        self.board.take_bytes();
        self.brain = Brain::new(game, self.board.description());
        if let Some(memory) = memory {
            self.brain.restore_robot(&memory).unwrap();
        }
        self.search = None;
    }
}
