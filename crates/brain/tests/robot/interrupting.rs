//! Stops and power cuts at any millisecond of the steppers' work, with no hand near the board.

use adoube_game::Command;
use fastrand::Rng;
use shakmaty::{Color, Position};

use crate::games::seeds;
use crate::robot::{robot_alone, robot_as};
use crate::table::Table;

/// Pawns step aside for the knights, pieces are taken, and both sides castle.
const GAME: &str = "Nc3 Nf6 Nf3 e5 Nxe5 Bc5 e3 O-O Nxf7 Rxf7 Be2 Nc6 O-O";

impl Table {
    /// Cuts the robot short again and again, until it has finished its job. Says how often.
    fn pester(&mut self, rng: &mut Rng, seed: u64) -> usize {
        for count in 0..300 {
            let is_done = |table: &Table| {
                assert_eq!(table.request(), None, "seed {seed}: {}", table.moves());
                !table.game().is_robot_at_work()
            };
            self.wait_ms(5);
            let longest_ms = if rng.bool() { 2_000 } else { 6_000 };
            self.wait_ms_or_until(rng.u64(..longest_ms), is_done);
            if is_done(self) {
                return count;
            }
            if rng.u8(..4) > 0 {
                self.brain.game.command(self.now_ms, Command::Stop).unwrap();
                let longest_ms = if rng.bool() { 500 } else { 8_000 };
                self.wait_ms(rng.u64(..longest_ms));
            }
            if self.offers("home") && rng.u8(..4) > 0 {
                self.brain.game.command(self.now_ms, Command::Home).unwrap();
            } else {
                self.cut_the_power();
            }
        }
        panic!("seed {seed}: it never finishes");
    }

    #[track_caller]
    fn assert_it_has_coped(&mut self, seed: u64) {
        self.wait_s(1);
        println!("seed {seed}: {}", self.moves());
        self.assert_all_is_well();
        assert!(self.game().tracker().distrusted().is_empty());
    }
}

#[test]
fn it_needs_no_hand_however_it_is_cut_short() {
    let mut interruptions = 0;
    for seed in seeds(0..2) {
        let mut plan = robot_alone();
        (plan.seed, plan.rig.magnet_leaks) = (seed, seed % 2 == 1);
        let (mut table, mut rng) = (plan.ready(), Rng::with_seed(seed));
        for san in GAME.split(' ') {
            table.wait_until(|table| table.search.is_some());
            table.engine_answers(san);
            interruptions += table.pester(&mut rng, seed);
            table.assert_it_has_coped(seed);
        }
        assert_eq!(table.moves(), GAME);
        table.start(robot_alone());
        interruptions += table.pester(&mut rng, seed);
        table.assert_it_has_coped(seed);
    }
    println!("{interruptions} interruptions");
    assert!(interruptions > 20);
}

/// The knight has arrived, and the pawn that made way for it has yet to go back.
fn stopped_with_a_pawn_aside() -> Table {
    let mut table = robot_as(Color::White).ready();
    table.engine_answers("Nc3");
    table.wait_until(|table| {
        let after = table.game().position().board();
        table.board.placement().knights() == after.knights() && table.towed().is_none()
    });
    table.command("stop");
    table.wait_s(8);
    assert!(table.strays().count() > 0 || !table.stands_right());
    table
}

#[test]
fn a_hand_that_changes_nothing_does_not_make_it_forget_a_pawn_that_stands_aside() {
    let mut table = stopped_with_a_pawn_aside();
    table.carry("h7-h7");
    table.command("home");
    table.let_it_work();
    table.wait_s(1);
    table.assert_all_is_well();
}
