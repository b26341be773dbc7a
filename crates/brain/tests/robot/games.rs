//! Seeded games in bulk, with pieces dropped and the power cut.

use std::env;
use std::ops::Range;

use adoube_game::{Record, Seat};
use adoube_motion::Budget;
use adoube_sense::Step;
use fastrand::Rng;
use shakmaty::san::San;
use shakmaty::{Chess, Color, Move, Position, Role};

use crate::quick::Quick;
use crate::robot::{robot_alone, robot_as};
use crate::table::Table;

/// A game is cut off here, unless `ADOUBE_PLIES` says otherwise.
const PLIES: usize = 40;
/// Enough for slanting drags and nudges, at a fraction of the time.
const BUDGET: Budget = Budget(5_000);

/// One seed's game, and the reset after it.
struct Trial {
    table: Table,
    quick: Quick,
    rng: Rng,
    cuts_the_power: bool,
    totals: Totals,
}

#[derive(Debug, Default)]
struct Totals {
    plies: usize,
    drops: u32,
    collisions: u32,
    power_cuts: u32,
    /// Requests for a hand, but for bringing back what a person has kept.
    rescues: usize,
}

impl Trial {
    /// A person takes a side in one game of five.
    fn new(seed: u64, cuts_the_power: bool, totals: Totals) -> Self {
        let mut plan = match seed % 10 {
            0 => robot_as(Color::White),
            5 => robot_as(Color::Black),
            _ => robot_alone(),
        };
        (plan.seed, plan.rig.drop_one_in, plan.rig.bounce) = (seed, 20, false);
        plan.rig.magnet_leaks = seed % 2 == 1;
        let mut table = plan.switch_on();
        table.brain.set_budget(BUDGET);
        Self {
            quick: Quick::attach(&mut table),
            table,
            rng: Rng::with_seed(seed),
            cuts_the_power,
            totals,
        }
    }

    fn play(mut self, seed: u64) -> Totals {
        self.finish_the_job(0);
        let plies = env::var("ADOUBE_PLIES")
            .map_or(PLIES, |it| it.parse().expect("ADOUBE_PLIES is a number"));
        while self.record().moves.len() < plies && self.record().ending.is_none() {
            self.make_a_move();
            self.assert_the_board_is_right(seed);
            self.totals.plies += 1;
        }
        let Record { seats, rules, .. } = *self.record();
        let kept = (self.record().moves.iter().zip(self.record().positions()))
            .filter(|(_, before)| seats[before.turn()] == Seat::Person)
            .map(|(m, _)| usize::from(m.is_capture()) + usize::from(m.is_promotion()))
            .sum();
        let next = Record::new(Chess::new(), seats, rules);
        self.table.brain.game.start(self.table.now_ms, next);
        self.finish_the_job(kept);
        self.assert_the_board_is_right(seed);
        let tally = self.table.board.tally();
        self.totals.drops += tally.drops;
        self.totals.collisions += tally.collisions;
        if tally.collisions > 0 {
            println!("seed {seed}: {tally:?}");
        }
        self.totals
    }

    fn record(&self) -> &Record {
        self.table.game().record()
    }

    fn make_a_move(&mut self) {
        let position = self.table.game().position().clone();
        let m = self.choose(&position);
        if self.record().seats[position.turn()] == Seat::Person {
            let plies = self.record().moves.len();
            let after = position.play(m).unwrap();
            self.table.arrange(after.board());
            (self.table).wait_until(|table| table.game().record().moves.len() > plies);
        } else {
            self.table.wait_until(|table| table.search.is_some());
            (self.table).engine_answers(&San::from_move(&position, m).to_string());
            self.finish_the_job(0);
        }
    }

    /// Any move, with a liking for captures, castling and the robot's promotions.
    fn choose(&mut self, position: &Chess) -> Move {
        let moves = position.legal_moves();
        let draws = [(); 4].map(|()| moves[self.rng.usize(..moves.len())]);
        let is_robots = self.record().seats[position.turn()] != Seat::Person;
        // The simulated hand has a third knight to swap in, which no set has.
        let liking = |m: &Move| {
            (
                m.is_promotion() == is_robots,
                m.is_capture() || m.is_castle(),
            )
        };
        let mut m = draws.into_iter().max_by_key(liking).unwrap();
        // Sensors cannot see what a person promotes to, and the game takes it for a queen.
        if let (Move::Normal { promotion, .. }, false) = (&mut m, is_robots) {
            *promotion = promotion.and(Some(Role::Queen));
        }
        m
    }

    fn finish_the_job(&mut self, kept: usize) {
        while self.cuts_the_power && self.rng.bool() {
            let steps = if self.record().moves.is_empty() {
                400
            } else {
                30
            };
            self.quick.stall_after(self.rng.u32(1..steps));
            let quick = self.quick.clone();
            self.table.wait_until(|table| {
                let is_done = !table.game().is_robot_at_work() || table.request().is_some();
                is_done || quick.has_stalled()
            });
            (self.table.board).move_magnet(self.table.now_ms, self.quick.at(), false);
            self.table.cut_the_power();
            self.table.brain.set_budget(BUDGET);
            self.quick = Quick::attach(&mut self.table);
            self.totals.power_cuts += 1;
        }
        let requests = self.table.help_it_finish();
        let brought = requests.iter().filter(|it| matches!(it, Step::Put(..)));
        self.totals.rescues += requests.len() - brought.count().min(kept);
    }

    fn assert_the_board_is_right(&self, seed: u64) {
        let (table, ply) = (&self.table, self.record().moves.len());
        let said = format!("seed {seed}, ply {ply}: {}", table.prompt());
        assert!(!self.record().awaiting_hand, "{said}");
        assert_eq!(
            table.played_as(),
            *table.game().position().board(),
            "{said}"
        );
        assert_eq!(table.game().tracker().faults().count(), 0, "{said}");
    }
}

/// The `usual` seeds, or those that `ADOUBE_SEEDS` names, as in `2000..2100`.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let read = |text: String| {
        let (first, end) = text.split_once("..")?;
        Some(first.parse().ok()?..end.parse().ok()?)
    };
    env::var("ADOUBE_SEEDS").map_or(usual, |it| {
        read(it).expect("ADOUBE_SEEDS is like 2000..2100")
    })
}

fn play(seeds: Range<u64>, cuts_the_power: bool) -> Totals {
    let play = |totals, seed| Trial::new(seed, cuts_the_power, totals).play(seed);
    let totals = seeds.fold(Totals::default(), play);
    println!("{totals:?}");
    assert_eq!((totals.collisions, totals.rescues), (0, 0), "{totals:?}");
    totals
}

#[test]
fn a_hundred_games_with_one_drag_in_twenty_dropped_end_with_the_right_board() {
    let games = seeds(0..100).count();
    let totals = play(seeds(0..100), false);
    assert!(
        totals.plies > 30 * games && totals.drops as usize > 5 * games,
        "{totals:?}"
    );
}

#[test]
fn so_do_games_in_which_the_power_fails_at_any_moment() {
    let games = seeds(100..115).count();
    let totals = play(seeds(100..115), true);
    assert!(totals.power_cuts as usize > 20 * games, "{totals:?}");
}
