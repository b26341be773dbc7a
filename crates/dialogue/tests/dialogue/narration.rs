//! All that the lights show is said.

use adoube_dialogue::{Lifts, Topic};
use adoube_game::{Correction, Puzzle};
use adoube_sim::{GantryRig, Sensing, SensorFault};
use shakmaty::Color::White;
use shakmaty::{Board, Position, Square};

use crate::table::{Plan, Table, blind, legal, two_people};

const BUSY: &str = "r3k3/1P6/8/3pP3/4N3/5N2/8/R3K2R w KQ d6 0 1";

fn timed(control: &str) -> Plan {
    blind().with(|it| it.next_game.clock = control.parse().ok())
}

fn break_sensor(table: &mut Table, square: Square, fault: SensorFault) {
    let mut rig = table.board.rig().clone();
    rig.faults.push((square, fault));
    table.board.set_rig(table.now_ms, rig);
}

#[test]
fn an_empty_board_is_set_up_step_by_step() {
    let mut plan = two_people().from("4k3/8/8/8/8/8/4P3/4K3 w");
    plan.placement = Some(Board::empty());
    let mut table = plan.switch_on();
    table.hears("");
    table.fetch('K').put("e1").pause();
    table.hears("");
    table.fetch('P').put("e3").pause();
    table.hears("");
    table.carry("e3-e2").fetch('k').put("e8").pause();
    table.hears("");
}

#[test]
fn a_lifted_piece_says_as_much_as_is_wanted() {
    let lifting = |lifts, square| {
        let mut table = blind().from(BUSY).with(|it| it.lifts = Some(lifts)).sit();
        table.lift(square);
        table
    };
    lifting(Lifts::Silent, "e5").hears("");
    lifting(Lifts::Piece, "e5").hears("");
    lifting(Lifts::Moves, "e5").hears("");
    lifting(Lifts::Moves, "e1").hears("");
    lifting(Lifts::Moves, "b7").hears("");
    lifting(Lifts::Moves, "a8").hears("");
}

#[test]
fn an_illegal_move_and_a_wrong_reply_are_led_back() {
    let mut table = blind().sit();
    table.carry("e2-e5").pause();
    table.hears("");
    table.will_reply("c5").carry("e5-e4");
    table.hears("");
    table.carry("c7-c6").pause();
    table.hears("");
    table.carry("c6-c5");
    table.hears("");
}

#[test]
fn castling_and_en_passant_are_seen_through() {
    let mut table = blind().from("r3k3/8/8/8/3p4/8/4P2P/4K3 w q").sit();
    table.will_reply("dxe3").carry("e2-e4");
    table.hears("");
    table.carry("d4-e3").wait_ms(8_000);
    table.hears("");
    table.carry("e4-aside");
    table.hears("");
    table.will_reply("O-O-O").carry("h2-h3");
    table.hears("");
    table.carry("e8-c8").wait_ms(8_000);
    table.hears("");
    table.carry("a8-d8");
    table.hears("");
}

#[test]
fn the_engines_promotion_and_mate_come_before_the_result() {
    let mut table = blind().from("4k3/8/8/8/8/8/1p3PPP/6K1 w").sit();
    table.will_reply("b1=R#").carry("g1-h1");
    table.hears("");
    table.lift("b2").put("aside").fetch('r').put("b1").pause();
    table.hears("");
}

#[test]
fn a_move_that_needs_a_yes_is_asked_about_and_a_no_leads_it_back() {
    let mut table = two_people().with(|it| it.confirm_moves = true).sit();
    table.carry("e2-e4");
    table.hears("");
    table.next().pause();
    table.hears("");
    table.carry("e4-e2").forget().carry("d2-d4");
    table.hears("");
    table.types("yes");
    table.hears("");
}

#[test]
fn a_lost_link_is_said_and_so_is_its_return() {
    let mut table = blind().sit();
    table.is_plugged_in = false;
    table.wait_ms(10_000);
    table.hears("");
    table.is_plugged_in = true;
    table.wait_ms(5_000);
    table.hears("");
}

#[test]
fn a_broken_sensor_is_named_once() {
    let mut table = two_people().sit();
    break_sensor(&mut table, Square::A7, SensorFault::Dead);
    table.wait_ms(10_000);
    table.hears("");
    table.pick("This game > The pieces stand right");
    table.hears("");
    table.choose().pause();
    table.hears("");
    table.carry("e2-e4").wait_ms(120_000);
    table.hears("");
}

#[test]
fn low_time_is_said_once_and_then_the_flag() {
    let mut table = timed("5+0").switch_on();
    table.hears("");
    table.will_reply("e5").after("e4 e5");
    table.wait_ms(280_000);
    table.hears("");
    table.wait_ms(30_000);
    table.hears("");
    let more = Correction::Add(120_000);
    (table.brain.game.correct_clock(table.now_ms, White, more)).unwrap();
    table.pause();
    table.hears("");
}

#[test]
fn a_clock_is_pressed_paused_and_resumed_by_ear() {
    let mut table = timed("5+0").with(|it| it.next_game.press = true).sit();
    table.will_reply("e5").carry("e2-e4").wait_ms(3_000);
    table.hears("");
    table.choose();
    table.hears("");
    table.after("e5").pick("This game > Pause");
    table.hears("");
    table.choose();
    table.hears("");
}

#[test]
fn an_offer_and_its_answer_are_said() {
    let mut table = two_people().sit();
    table.after("e4 e5").types("draw");
    table.hears("");
    table.types("no");
    table.hears("");
    table.after("Nf3").types("draw").forget().types("draw");
    table.hears("");

    let mut table = blind().sit();
    table.will_reply("e5").after("e4 e5");
    for _ in 0..2 {
        table.types("draw").hears("The draw is declined.");
    }
}

#[test]
fn a_hint_comes_in_two_steps() {
    let mut table = blind().sit();
    table.pick("Questions > Hint");
    table.hears("");
    table.will_reply("Nf3");
    table.hears("");
    table.next().hears("");
    table.choose().hears("");
}

#[test]
fn a_puzzle_is_set_up_and_solved_by_ear() {
    let mut table = blind().from("6k1/5ppp/8/8/8/8/8/R5K1 b").sit();
    let before = table.game().position().clone();
    let lead_in = legal(&before, "Kh8");
    let mate = legal(&before.clone().play(lead_in).unwrap(), "Ra8#");
    let puzzle = Puzzle::after_move(before, &[lead_in, mate]).unwrap();
    table.brain.game.set_puzzle(table.now_ms, puzzle).unwrap();
    table.pause().hears("");
    table.carry("g8-h8").hears("");
    table.carry("a1-a7").pause().hears("");
    table.carry("a7-a1").hears("");
    table.carry("a1-a8").hears("");
}

#[test]
fn a_robot_warns_the_hands_before_it_moves() {
    let mut plan = blind();
    plan.rig.gantry = Some(GantryRig {
        speed_percent: 400,
        ..GantryRig::default()
    });
    let mut table = plan.switch_on();
    table.wait_ms(20_000);
    table.hears("");
    table.will_reply("e5").types("e4").wait_ms(20_000);
    table.hears("");
}

#[test]
fn tag_readers_and_keys_are_narrated_too() {
    let playing = |sensing| {
        let mut plan = blind();
        plan.rig.sensing = sensing;
        let mut table = plan.sit();
        table.will_reply("e5").carry("e2-e4").carry("e7-e5");
        table
    };
    playing(Sensing::Identity).hears("");
    let mut table = playing(Sensing::Keys);
    table.hears("");
    table.types("takeback").pause();
    table.hears("");
}

#[test]
fn a_moment_has_one_utterance_on_a_topic_and_answers_come_first() {
    let mut table = blind().sit();
    table.will_reply("e5").input(|dialogue, game| {
        dialogue.notice("One.");
        dialogue.type_line(game, "e4?");
        dialogue.type_line(game, "e4");
        dialogue.notice("Two.");
    });
    let topics: Vec<_> = table.said.iter().map(|it| it.topic).collect();
    assert_eq!(topics, [Topic::Answer, Topic::Move, Topic::Notice]);
    table.hears("");
    table.wait_ms(600_000).hears("");
    assert_eq!(table.dialogue.deadline_ms(), None);
}
