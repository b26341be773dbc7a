//! Drops, missed steps, a crooked gantry and power cuts.

use adoube_sim::{Mounting, Place, RestoreError, Rig, VirtualBoard};
use shakmaty::Square::*;
use shakmaty::{Board, Color};

use crate::dragging::{AFTER_E4, START, rig_with};
use crate::host::{Host, Mm, centre, distance, rig};

const ROOK: &str = "8/8/8/8/8/8/8/R7";

#[test]
fn a_dropped_piece_stays_until_the_path_is_run_again() {
    for seed in 0..20 {
        let rig = rig_with(|it| it.speed_percent = 1_000);
        let mut host = Host::of(VirtualBoard::new(0, &ROOK.parse().unwrap(), rig, seed));
        let rook = host.on(A1);
        host.board.drop_next(host.now_ms);
        // It passes under the piece twice more in the same grip.
        host.drag(&[A1, A8, A1, A8].map(centre));
        let [x, y] = host.at(rook);
        assert!((x - 25.0).abs() < 0.01 && (24.99..=100.0).contains(&y));
        host.drag(&[A1, A8].map(centre));
        host.assert_shows("R7/8/8/8/8/8/8/8");
        assert_eq!(host.board.tally().drops, 1);
    }
}

#[test]
fn one_drag_in_so_many_is_dropped_however_short_they_are() {
    let rig = Rig {
        drop_one_in: 20,
        ..rig()
    };
    let mut board = VirtualBoard::new(0, &ROOK.parse().unwrap(), rig, 1);
    let calibration = board.description().robot().unwrap().calibration();
    for _ in 0..4_000 {
        let [x, y] = board.pieces().find_map(|view| view.at_mm).unwrap();
        let to = [if x > 200.0 { x - 15.0 } else { x + 15.0 }, y];
        board.move_magnet(0, calibration.to_gantry([x, y]), true);
        board.move_magnet(0, calibration.to_gantry(to), false);
    }
    assert_eq!(board.tally().drags, 4_000);
    assert!((160..240).contains(&board.tally().drops));
}

#[test]
fn missed_steps_last_until_the_next_homing() {
    let mut host = Host::new(START, rig());
    host.go(centre(D4));
    host.board.miss_steps(host.now_ms, [20.0, -5.0]);
    host.drag(&[E2, E4].map(centre));
    host.assert_shows(START);
    assert!(distance(host.board.magnet().unwrap().at_mm, [245.0, 170.0]) < 0.01);
    host.home();
    host.drag(&[E2, E4].map(centre));
    host.assert_shows(AFTER_E4);
}

#[test]
fn a_crooked_gantry_misses_by_its_mounting() {
    let reached = |offset_mm, turn_degrees, skew_degrees| -> Mm {
        let mut host = Host::new(START, rig());
        let mounting = Mounting {
            offset_mm,
            turn_degrees,
            skew_degrees,
        };
        host.board.set_mounting(host.now_ms, mounting);
        host.go([300.0, 300.0]);
        host.board.magnet().unwrap().at_mm
    };
    assert!(distance(reached([3.0, -4.0], 0.0, 0.0), [303.0, 296.0]) < 0.01);
    assert!(distance(reached([0.0; 2], 90.0, 0.0), [100.0, 300.0]) < 0.01);
    assert!(distance(reached([0.0; 2], 0.0, 45.0), [400.0, 300.0]) < 0.01);
}

#[test]
fn an_unmounted_gantry_touches_nothing() {
    let mut host = Host::new(START, rig());
    host.board.unmount_gantry(host.now_ms);
    host.drag(&[E2, E4].map(centre));
    assert_eq!((host.board.magnet(), host.felt.len()), (None, 1));
    host.board.set_mounting(host.now_ms, Mounting::default());
    host.drag(&[E2, E4].map(centre));
    host.assert_shows(AFTER_E4);
}

#[test]
fn a_power_cut_in_mid_drag_leaves_every_piece_where_it_was() {
    let mut host = Host::new(START, rig());
    (host.board).park(host.now_ms, [(Color::Black.queen(), [-19.25, 3.5])]);
    let pawn = host.on(E2);
    host.go(centre(E2));
    host.grip(true);
    host.set_off(centre(E4));
    while host.piece(pawn).place != Place::Between {
        host.step();
    }
    let standing = |board: &VirtualBoard| {
        let views = board.pieces().filter(|view| view.at_mm.is_some());
        let mut all: Vec<_> = views.map(|it| (it.piece, it.place, it.at_mm)).collect();
        all.sort_by_key(|it| format!("{it:?}"));
        all
    };
    let mut restored = VirtualBoard::new(0, &Board::empty(), rig(), 2);
    restored.restore(0, &host.board.save()).unwrap();
    assert_eq!(standing(&restored), standing(&host.board));
    let magnet = restored.magnet().unwrap();
    assert!(!magnet.grips && distance(magnet.at_mm, host.at(pawn)) < 0.01);

    let mut next_host = Host::of(restored);
    next_host.drag(&[E2, E4].map(centre));
    next_host.assert_shows(AFTER_E4);

    host.board.restart_chip(host.now_ms);
    assert_eq!(host.board.magnet().unwrap().holds, None);
}

#[test]
fn a_silent_host_leaves_the_piece_where_the_chip_let_go() {
    let mut host = Host::new(ROOK, rig());
    let rook = host.on(A1);
    host.go(centre(A1));
    host.grip(true);
    host.set_off(centre(A8));
    host.board.advance(host.now_ms + 3_600_000);
    assert!(!host.board.magnet().unwrap().grips);
    assert!((150.0..180.0).contains(&host.at(rook)[1]));
}

#[test]
fn damaged_text_is_refused_and_changes_nothing() {
    let crowd = format!("1{}", " P@1,1".repeat(300));
    for (text, error) in [
        ("", RestoreError::Version),
        ("2 K@1,1", RestoreError::Version),
        ("1 K@1,1 X@1,1", RestoreError::Word(3)),
        ("1 K@1", RestoreError::Word(2)),
        ("1 K@NaN,1", RestoreError::Word(2)),
        ("1 @1e30,1", RestoreError::Word(2)),
        (&crowd, RestoreError::TooManyPieces),
    ] {
        let mut board = VirtualBoard::new(0, &Board::new(), rig(), 1);
        let before = board.save();
        assert_eq!(board.restore(0, text), Err(error));
        assert_eq!(board.save(), before);
    }
}
