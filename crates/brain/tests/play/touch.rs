//! Play by touch, moves that need a yes, and buttons that the host has borrowed.

use adoube_brain::Button;
use adoube_game::{Note, Prompt};
use adoube_sense::{Fault, Step};
use adoube_sim::{Control, Sensing, SensorFault};
use shakmaty::Color::{Black, White};
use shakmaty::Square;

use crate::table::{Plan, Table, engine_as, legal, two_people};

const TENSION: &str = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";

fn by_touch(mut plan: Plan) -> Table {
    plan.rig.buttons = true;
    plan.rules(|it| it.by_touch = true).sit()
}

impl Table {
    #[track_caller]
    fn assert_asks_about(&self, san: &str) {
        let m = legal(self.game().tracker().position(), san);
        assert_eq!(self.game().prompt(), Prompt::Confirm(m));
    }
}

#[test]
fn with_confirmation_a_yes_makes_the_move_and_a_no_leads_the_piece_back() {
    for sensing in [Sensing::Occupancy, Sensing::Identity, Sensing::Keys] {
        for by_touch in [false, true] {
            let mut plan = engine_as(Black).sensing(sensing);
            plan.rig.buttons = true;
            let mut table = plan.sit();
            table
                .brain
                .game
                .set_touch_rules(table.now_ms, by_touch, true);
            table.carry("e2-e4");
            table.wait_s(60);
            table.assert_asks_about("e4");
            table.push(Control::Hint);
            let back = Step::Move {
                piece: White.pawn(),
                from: Square::E4,
                to: Square::E2,
            };
            assert_eq!(table.game().prompt(), Prompt::Fix(back));
            table.wait_s(30);
            table.carry("e4-e2 d2-d4");
            table.assert_asks_about("d4");
            assert_eq!(table.searches, 0);
            table.push(Control::Confirm);
            table.engine_plays("d5");
            assert_eq!(table.moves(), "d4 d5", "{sensing:?} {by_touch}");
            assert!(!table.stored.as_ref().unwrap().awaiting_hand);
        }
    }
}

#[test]
fn a_capture_is_asked_about_and_forgotten_when_the_captor_goes_back() {
    let mut table = by_touch(engine_as(Black).from(TENSION));
    table.lift("e4");
    table.carry("d5-d5");
    table.assert_asks_about("exd5");
    table.put("e4");
    assert!(matches!(table.game().prompt(), Prompt::Move { .. }));
    table.play("exd5");
    table.push(Control::Confirm);
    table.engine_plays("Qxd5");
    assert_eq!(table.moves(), "exd5 Qxd5");
    assert!(!table.game().record().awaiting_hand);
}

#[test]
fn a_denied_capture_is_led_back_piece_by_piece() {
    let mut table = by_touch(two_people().from(TENSION));
    table.play("exd5");
    table.command("deny");
    table.carry("d5-e4");
    let victim = Step::Put(Black.pawn(), Square::D5);
    assert_eq!(table.game().prompt(), Prompt::Fix(victim));
    table.fetch('p');
    table.put("d5");
    table.play("e5");
    assert_eq!(table.moves(), "e5");
}

#[test]
fn moves_go_back_by_hand_and_a_rook_may_castle_first() {
    let mut table = by_touch(two_people().from("4k3/p7/8/8/8/8/P7/4K2R w K"));
    table.play("a4 a5");
    table.carry("a5-a7 a4-a2");
    assert_eq!(table.moves(), "");
    table.carry("h1-f1");
    table.carry("e1-g1");
    assert_eq!(table.moves(), "O-O");
}

#[test]
fn a_sighted_opponent_may_answer_before_the_call() {
    let mut table = by_touch(two_people());
    table.carry("e2-e4 e7-e5");
    assert_eq!(table.moves(), "e4 e5");
}

#[test]
fn a_move_onto_a_dead_sensor_is_named_and_the_sensor_blamed() {
    let mut table = by_touch(two_people().broken(Square::F3, SensorFault::Dead));
    table.carry("g1-f3");
    table.wait_s(30);
    assert!(matches!(table.game().prompt(), Prompt::Place(..)));
    table.name("Nf3");
    table.assert_asks_about("Nf3");
    table.push(Control::Confirm);
    table.play("d5");
    assert_eq!(table.moves(), "Nf3 d5");
    assert_eq!(table.game().notes(), [Note::Fault(Fault::Dead(Square::F3))]);
}

#[test]
fn the_rules_of_touch_hold_in_an_interlude() {
    let mut table = by_touch(two_people().from(TENSION));
    table.command("analyse");
    table.play("exd5");
    table.assert_asks_about("exd5");
}

#[test]
fn lent_buttons_go_to_the_host_but_for_stop() {
    let mut table = by_touch(two_people());
    table.brain.lend_buttons(true);
    for button in [Control::Hint, Control::Stop, Control::Confirm] {
        table.push(button);
    }
    let presses: Vec<_> = std::iter::from_fn(|| table.brain.poll_button()).collect();
    assert_eq!(presses, [Button::Hint, Button::Confirm]);
    assert!(!table.game().is_hint_begun());
    table.brain.lend_buttons(false);
    table.push(Control::Hint);
    assert!(table.game().is_hint_begun());
}
