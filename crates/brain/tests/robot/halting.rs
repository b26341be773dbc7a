//! Stopping, homing again, and a link that is lost.

use adoube_game::Command;
use adoube_sim::{Control, Place};
use adoube_words::Words;
use shakmaty::Color;

use crate::robot::{EXCHANGE, robot_as};
use crate::table::Table;

const STOPPED: &str = "The robot is stopped. Home it to go on, or make its moves by hand.";

impl Table {
    #[track_caller]
    pub fn assert_it_stands_still(&mut self) {
        let before = self.board.magnet().unwrap();
        self.wait_s(10);
        assert_eq!((self.board.magnet(), before.grips), (Some(before), false));
    }
}

#[test]
fn a_stop_is_immediate_and_home_finishes_the_job() {
    for by_button in [false, true] {
        let mut table = robot_as(Color::Black).from(EXCHANGE).ready();
        table.catch_it_towing("Qxd5", 'q');
        if by_button {
            table.board.set_control(table.now_ms, Control::Stop, true);
        } else {
            table
                .brain
                .game
                .command(table.now_ms, Command::Stop)
                .unwrap();
        }
        table.wait_ms(10);
        table.assert_it_stands_still();
        table.switch(Control::Stop, false);
        assert_eq!(table.notes(), [STOPPED]);
        assert!(!table.game().is_robot_at_work() && !table.stands_right());
        table.command("home");
        table.let_it_work();
        table.assert_all_is_well();
    }
}

#[test]
fn after_a_stop_the_game_goes_on_by_hand_and_the_robot_keeps_up() {
    let mut table = robot_as(Color::Black).from(EXCHANGE).ready();
    table.catch_it_towing("Qxd5", 'q');
    let queen = table.towed().unwrap().id;
    table.command("stop");
    assert_eq!(
        table.prompt(),
        "Make Black's move: queen on d8 takes the pawn on d5."
    );
    table.take_in_hand(queen);
    table.put("d5");
    table.wait_s(2);
    table.play("Nc3");
    table.engine_plays("Qa5");
    table.play("d4");
    table.command("home");
    table.robot_plays("Qxc3");
    assert_eq!(table.moves(), "Qxd5 Nc3 Qa5 d4 Qxc3");
}

#[test]
fn a_piece_that_a_stop_left_standing_aside_is_centred_later() {
    let mut table = robot_as(Color::White).ready();
    table.engine_answers("Nf3");
    table.wait_until(|table| table.towed().is_some_and(|it| it.piece.char() == 'N'));
    table.command("stop");
    let knight = table
        .board
        .pieces()
        .find(|view| view.piece.char() == 'N' && view.at_mm.is_some_and(|[x_mm, _]| x_mm > 200.0));
    table.take_in_hand(knight.unwrap().id);
    table.put("f3");
    let far_aside: Vec<_> = table
        .board
        .pieces()
        .filter(|it| it.place == Place::Between)
        .collect();
    for view in far_aside {
        let file = shakmaty::File::new((view.at_mm.unwrap()[0] / 50.0) as u32);
        table.take_in_hand(view.id);
        table.put(&format!("{file}2"));
    }
    table.wait_s(3);
    table.play("e5");
    table.cut_the_power();
    table.robot_plays("a3");
}

#[test]
fn a_move_made_while_it_homes_in_mid_game_is_not_lost() {
    let mut table = robot_as(Color::White)
        .gantry(|it| it.speed_percent = 100)
        .ready();
    table.robot_plays("h4");
    table.command("home");
    table.lift("e7");
    table.put("e5");
    assert_eq!(table.status(), "Homing");
    table.robot_plays("h5");
    assert_eq!(table.moves(), "h4 e5 h5");
}

#[test]
fn a_chip_that_restarts_is_homed_and_the_job_is_finished() {
    let mut table = robot_as(Color::Black).from(EXCHANGE).ready();
    table.catch_it_towing("Qxd5", 'P');
    table.board.restart_chip(table.now_ms);
    table.wait_until(|table| table.status() == "Homing");
    table.let_it_work();
    table.assert_all_is_well();
}

#[test]
fn a_halt_is_given_with_its_cause() {
    let mut table = robot_as(Color::White).ready();
    table.robot_plays("h4");
    table.play("e5");
    table.board.miss_steps(table.now_ms, [-150.0, 0.0]);
    table.engine_answers("a4");
    table.let_it_work();
    let halted = "The robot has halted, because the x end switch closed unexpectedly. \
                  See to that and home it, or make its moves by hand.";
    assert_eq!(table.notes(), [halted]);
    assert_eq!(
        Words::default().brief(table.game()),
        ["Robot halted", "Pawn a2-a4"]
    );
    table.command("home");
    table.let_it_work();
    table.assert_all_is_well();
}

#[test]
fn shutting_down_lets_the_magnet_go_and_puts_the_lights_out() {
    let mut table = robot_as(Color::White).ready();
    table.catch_it_towing("e4", 'P');
    for now_ms in table.now_ms..table.now_ms + 100 {
        table.board.advance(now_ms);
        let bytes = table.brain.shut_down(now_ms, &table.board.take_bytes());
        table.board.receive(now_ms, &bytes);
    }
    assert!(!table.board.magnet().unwrap().grips);
    assert_eq!(
        (table.shining(), table.status_light()),
        (vec![], [false; 3])
    );
}

#[test]
fn a_piece_that_a_stop_left_just_short_of_its_square_is_centred_later() {
    let mut table = robot_as(Color::White)
        .gantry(|it| it.speed_percent = 100)
        .ready();
    table.catch_it_towing("e4", 'P');
    table.wait_until(Table::stands_right);
    table.command("stop");
    table.wait_s(2);
    assert_eq!(
        (table.status(), table.strays().count()),
        ("Your move".into(), 1)
    );
    table.play("e5");
    table.command("home");
    table.robot_plays("a3");
}
