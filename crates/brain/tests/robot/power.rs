//! Power cuts, and the memory that outlasts them.

use shakmaty::{Color, Position};

use crate::robot::{EXCHANGE, robot_as};

#[test]
fn it_finishes_a_capture_from_any_stage() {
    for stage in 0..3 {
        let mut table = robot_as(Color::Black).from(EXCHANGE).ready();
        table.catch_it_towing("Qxd5", 'P');
        let parked = table.parked().len();
        match stage {
            0 => {}
            1 => table.wait_until(|it| it.parked().len() > parked && it.towed().is_none()),
            _ => table.wait_until_it_tows('q'),
        }
        table.cut_the_power();
        table.let_it_work();
        table.assert_all_is_well();
        assert_eq!(table.moves(), "Qxd5");
    }
}

#[test]
fn it_sees_that_hands_finished_the_move_in_the_dark() {
    let mut table = robot_as(Color::Black).from(EXCHANGE).ready();
    table.catch_it_towing("Qxd5", 'P');
    table.cut_the_power();
    let after = table.game().position().board().clone();
    table.board.arrange(table.now_ms, &after);
    table.now_ms += 10_000;
    let drags = table.board.tally().drags;
    table.let_it_work();
    table.assert_all_is_well();
    assert_eq!(table.board.tally().drags, drags);
}

#[test]
fn it_remembers_where_it_parked_a_piece() {
    let mut table = robot_as(Color::Black).ready();
    for (ours, its) in [("e4", "d5"), ("a3", "dxe4")] {
        table.play(ours);
        table.robot_plays(its);
    }
    table.cut_the_power();
    table.start(robot_as(Color::Black));
    assert_eq!(table.help_it_finish(), []);
    table.assert_all_is_well();
}

#[test]
fn a_damaged_memory_is_refused_and_the_old_one_kept() {
    let mut table = robot_as(Color::Black).ready();
    let memory = table.brain.robot_memory().unwrap();
    let error = table.brain.restore_robot(&memory[..40]).unwrap_err();
    assert_eq!(error.to_string(), "the stored table is cut short");
    assert_eq!(table.brain.robot_memory(), Some(memory));
}
