//! A chip under emulation, whose clock runs slowly and unevenly.

use adoube_board::Board;
use adoube_brain::LinkEvent;
use adoube_sim::{Gesture, Rig};
use shakmaty::Square::*;

use crate::boards::{altered, core_xy, preset};
use crate::games::{opera, sit_at};
use crate::pair::Pair;

fn patient(board: Board) -> Board {
    altered(board, |layout| layout.link.patience = 30)
}

#[test]
fn a_stall_of_ten_seconds_loses_the_board_only_without_patience() {
    let board = preset("pico-matrix");
    for (board, is_lost) in [(board.clone(), true), (patient(board), false)] {
        let mut pair = Pair::wired(board);
        pair.emulate(10_000..=10_000);
        pair.wait(10_000);
        assert_eq!(pair.events().contains(&LinkEvent::Lost), is_lost);
    }
}

#[test]
fn with_patience_changes_keep_the_hosts_time() {
    for costs_ms in [1..=1, 1..=30, 30..=30] {
        let mut pair = Pair::wired(patient(preset("pico-matrix")));
        pair.emulate(costs_ms);
        pair.events();
        for square in [A1, B2, C7, D8] {
            pair.wait(40_000);
            let lifted_ms = pair.now_ms;
            pair.board
                .hand(pair.chip_ms(), Gesture::Lift(pair.on(square)))
                .unwrap();
            pair.wait(1_000);
            let [(at_ms, _)] = pair.sensed()[..] else {
                panic!("one lift is one change")
            };
            // The next scan is up to 4 ms of the chip's away, and its report takes up to 8 more.
            assert!((lifted_ms..=lifted_ms + 12 * 30).contains(&at_ms));
        }
    }
}

#[test]
fn the_clock_catches_up_after_a_stall() {
    let mut pair = Pair::connected(Rig::default(), 1);
    pair.emulate(1..=1);
    // A second passes for the host alone.
    pair.now_ms += 1_000;
    pair.emulate(1..=1);
    pair.wait(3_000);
    let lifted_ms = pair.now_ms;
    pair.board
        .hand(pair.chip_ms(), Gesture::Lift(pair.on(E2)))
        .unwrap();
    pair.wait(100);
    assert!(pair.sensed()[0].0.abs_diff(lifted_ms) <= 4);
}

#[test]
fn with_patience_games_and_drags_come_out_right() {
    for board in [core_xy(), preset("chess-automated")] {
        let mut pair = sit_at(patient(board), 1);
        pair.emulate(1..=30);
        pair.home();
        let moves = &opera()[..10];
        for &chosen in moves {
            pair.play_and_trace(chosen);
        }
        assert_eq!(pair.moves(), moves);
        assert_eq!(pair.board.unheard_bytes(), 0);
    }
}
