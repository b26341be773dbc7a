//! Pieces that are dropped, and steps that are missed.

use adoube_game::{Activity, Prompt};
use adoube_sim::{Gesture, Mounting};
use shakmaty::Color;

use crate::robot::{EXCHANGE, robot_alone, robot_as};
use crate::table::Table;

const LONE_ROOK: &str = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";

impl Table {
    /// Has the piece in tow be left at a point, as if dropped there.
    fn leave_it_at(&mut self, at_mm: [i16; 2]) {
        let id = self.towed().unwrap().id;
        for gesture in [Gesture::Lift(id), Gesture::PutAt(id, at_mm)] {
            self.board.hand(self.now_ms, gesture).unwrap();
        }
    }

    /// Lets the robot finish, and tells whether it homed on the way.
    fn homes_to_finish(&mut self) -> bool {
        let mut has_homed = false;
        self.wait_until(|table| {
            has_homed |= table.game().prompt() == Prompt::Robot(Activity::Homing);
            !table.game().is_robot_at_work() || table.request().is_some()
        });
        self.assert_all_is_well();
        has_homed
    }
}

#[test]
fn it_picks_a_piece_up_at_the_start_on_a_square_or_between_two() {
    for (y_mm, may_be_off_course) in [(25, true), (75, false), (100, true)] {
        let plan = robot_as(Color::White).gantry(|it| it.speed_percent = 200);
        let mut table = plan.from(LONE_ROOK).ready();
        table.catch_it_towing("Ra7", 'R');
        table.leave_it_at([25, y_mm]);
        assert_eq!(table.homes_to_finish(), may_be_off_course, "{y_mm}");
    }
}

#[test]
fn drops_that_no_sensor_shows_are_made_good() {
    // A pawn steps aside for the knight, the victim is parked, and a pawn's move is short.
    for (fen, san) in [(EXCHANGE, "Nf6"), (EXCHANGE, "Qxd5"), (EXCHANGE, "a6")] {
        for seed in 0..6 {
            let mut plan = robot_as(Color::Black).from(fen);
            plan.seed = seed;
            let mut table = plan.ready();
            table.board.drop_next(table.now_ms);
            table.robot_plays(san);
        }
    }
}

#[test]
fn after_missed_steps_it_homes_and_tries_again() {
    let mut table = robot_as(Color::White).from(LONE_ROOK).ready();
    table.board.miss_steps(table.now_ms, [25.0, 20.0]);
    table.engine_answers("Ra7");
    assert!(table.homes_to_finish());
}

#[test]
fn it_feels_about_for_a_piece_that_missed_steps_left_beside_its_square() {
    let mut table = robot_as(Color::White)
        .from("4k3/8/8/8/8/8/8/2R1K3 w - - 0 1")
        .ready();
    table.catch_it_towing("Rc7", 'R');
    table.board.miss_steps(table.now_ms, [22.0, 0.0]);
    assert!(table.homes_to_finish());
}

#[test]
fn it_asks_when_trying_again_does_not_help() {
    let mut table = robot_as(Color::White).from(LONE_ROOK).ready();
    let loose = Mounting {
        offset_mm: [25.0, 0.0],
        ..Mounting::default()
    };
    table.board.set_mounting(table.now_ms, loose);
    table.engine_answers("Ra7");
    table.let_it_work();
    let lost = "The robot has lost hold of a piece. The rook on a1 goes to a7.";
    assert_eq!(table.prompt(), lost);
    assert_eq!(table.help_it_finish().len(), 1);
    table.assert_all_is_well();
}

#[test]
fn a_weak_magnet_plays_a_game_through_the_firmware_and_resets_the_board() {
    let mut plan = robot_alone().gantry(|it| it.speed_percent = 1_000);
    plan.rig.drop_one_in = 8;
    let mut table = plan.ready();
    for san in "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#".split(' ') {
        table.robot_plays(san);
    }
    assert_eq!(table.prompt(), "Checkmate. White wins.");
    table.start(robot_alone());
    table.let_it_work();
    table.assert_all_is_well();
    assert!(table.board.tally().drops > 3);
}
