//! Touch-move, the careful setting, and games with no takebacks.

use adoube_game::HouseRules;
use adoube_sim::{Sensing, SensorFault};
use shakmaty::Square;

use crate::table::{SENSORS, two_people};

const CAREFUL_RULES: [fn(&mut HouseRules); 2] = [
    |rules| rules.careful = true,
    |rules| rules.no_takebacks = true,
];

#[test]
fn touch_move_is_off_unless_asked_for() {
    let mut table = two_people().sit();
    table.carry("g1-g1 e2-e4");
    assert_eq!(table.moves(), "e4");
}

#[test]
fn a_touched_piece_must_move() {
    for sensing in SENSORS {
        let mut table = two_people()
            .sensing(sensing)
            .rules(|rules| rules.touch_move = true)
            .sit();
        table.carry("g1-g1");
        assert_eq!(table.notes(), ["Touch-move: the piece from g1 must move."]);
        assert_eq!(table.lights(), "From g1");

        table.carry("e2-e4");
        assert_eq!(table.prompt(), "The pawn on e4 goes back to e2.");
        table.carry("e4-e2 g1-f3");
        assert_eq!((table.moves(), table.notes()), ("Nf3".into(), vec![]));
    }
}

#[test]
fn a_touched_enemy_must_be_taken_and_a_piece_that_cannot_move_binds_nobody() {
    for sensing in SENSORS {
        let mut table = two_people()
            .sensing(sensing)
            .rules(|rules| rules.touch_move = true)
            .sit();
        table.play("e4 d5");
        table.carry("a1-a1");
        assert!(table.notes().is_empty());

        table.carry("d5-d5");
        assert_eq!(
            table.notes(),
            ["Touch-move: the piece on d5 must be taken."]
        );
        table.play("exd5");
        assert_eq!(table.moves(), "e4 d5 exd5");
    }
}

#[test]
fn a_player_who_was_only_adjusting_is_let_off() {
    let mut table = two_people().rules(|rules| rules.touch_move = true).sit();
    table.carry("g1-g1");
    table.command("adjust");
    table.play("e4");
    assert_eq!(table.moves(), "e4");
}

#[test]
fn with_care_a_move_that_no_sensor_saw_land_is_asked_about() {
    for rules in CAREFUL_RULES {
        let mut table = two_people()
            .rules(rules)
            .broken(Square::F3, SensorFault::Dead)
            .sit();
        table.carry("g1-f3 e7-e5");
        table.wait_s(30);
        assert_eq!(table.moves(), "");
        assert_eq!(
            table.prompt(),
            "The sensors did not see all of that move. Was it knight from g1 to f3?"
        );
        assert_eq!(table.lights(), "From g1, To f3");

        table.command("confirm");
        table.wait_s(2);
        assert_eq!(table.moves(), "Nf3 e5");
    }
}

#[test]
fn the_player_can_name_another_move_than_the_guess() {
    for rules in CAREFUL_RULES {
        let mut table = two_people()
            .rules(rules)
            .broken(Square::H3, SensorFault::Dead)
            .sit();
        table.carry("g1-h3");
        table.wait_s(30);
        table.command("choose g1h3");
        table.play("e5 d4");
        assert_eq!(table.moves(), "Nh3 e5 d4");
    }
}

#[test]
fn confirming_settles_a_move_that_might_have_become_castling() {
    let plan = two_people().from("4k3/8/8/8/8/8/8/4K2R w K -");
    let mut table = plan.rules(|rules| rules.careful = true).sit();
    table.lift("h1");
    table.put("f1");
    assert_eq!(table.moves(), "");
    table.command("confirm");
    assert_eq!(table.moves(), "Rf1");
}

#[test]
fn with_no_takebacks_a_move_that_is_put_back_is_a_mistake() {
    for sensing in [Sensing::Occupancy, Sensing::Identity, Sensing::Keys] {
        let mut table = two_people()
            .sensing(sensing)
            .rules(|rules| rules.no_takebacks = true)
            .sit();
        table.play("e4");
        assert!(!table.offers("takeback"));
        table.carry("e4-e2");
        table.wait_s(30);
        assert_eq!(
            (table.moves(), table.prompt()),
            ("e4".into(), "The pawn on e2 goes back to e4.".into())
        );

        table.carry("e2-e4");
        table.play("e5");
        assert_eq!(table.moves(), "e4 e5");
    }
}
