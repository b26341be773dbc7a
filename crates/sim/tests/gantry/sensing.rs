//! What the chip reports while the magnet works.

use adoube_sim::{Rig, Sensing, VirtualBoard};
use shakmaty::Board;
use shakmaty::Square::*;

use crate::dragging::rig_with;
use crate::host::{Host, centre, rig};

const PAWN: &str = "8/8/8/8/8/8/4P3/8";

fn sensing(sensing: Sensing) -> Rig {
    Rig { sensing, ..rig() }
}

#[test]
fn a_towed_piece_is_felt_by_each_square_that_it_crosses() {
    for kind in [Sensing::Occupancy, Sensing::Identity] {
        let mut host = Host::new(PAWN, sensing(kind));
        host.drag(&[E2, E4].map(centre));
        assert_eq!(host.felt, [vec![E2], vec![], vec![E3], vec![], vec![E4]]);
    }
}

#[test]
fn a_towed_piece_presses_keys_and_a_standing_one_does_not() {
    let mut host = Host::new(PAWN, sensing(Sensing::Keys));
    host.drag(&[E2, E4].map(centre));
    host.wait(200);
    assert_eq!(host.felt.concat(), [E2, E3, E4]);
    assert_eq!(host.felt.last(), Some(&vec![]));
}

#[test]
fn a_piece_is_felt_only_near_the_centre() {
    for (off_mm, felt) in [(11.0, vec![E2]), (13.0, vec![])] {
        let mut host = Host::new(PAWN, rig());
        host.drag(&[centre(E2), [225.0 + off_mm, 75.0]]);
        host.wait(20);
        assert_eq!(host.felt.last(), Some(&felt));
    }
}

#[test]
fn the_magnet_itself_trips_only_switches_and_only_while_it_grips() {
    for (kind, felt) in [
        (Sensing::Occupancy, vec![A5, B5, C5]),
        (Sensing::Identity, vec![]),
        (Sensing::Keys, vec![]),
    ] {
        let mut host = Host::new("8/8/8/8/8/8/8/8", sensing(kind));
        host.drag(&[A5, C5].map(centre));
        host.go(centre(H5));
        assert_eq!(host.felt.concat(), felt);
        assert_eq!(host.felt.last(), Some(&vec![]));
    }
}

#[test]
fn a_magnet_that_leaks_trips_switches_when_it_has_let_go() {
    let leaky = Rig {
        magnet_leaks: true,
        ..rig()
    };
    let mut host = Host::new("8/8/8/8/8/8/8/8", leaky);
    host.go([0.0, 225.0]);
    host.go(centre(C5));
    host.wait(1_000);
    assert_eq!(host.felt.concat(), [A5, B5, C5]);
    assert_eq!(host.felt.last(), Some(&vec![C5]));
}

#[test]
fn a_gantry_at_rest_wakes_nobody_but_for_the_heartbeat() {
    let mut host = Host::new(PAWN, rig());
    host.drag(&[E2, E4].map(centre));
    host.wait(3_000);
    let mut now_ms = host.now_ms;
    for _ in 0..10 {
        now_ms = host.board.deadline_ms().unwrap();
        host.board.advance(now_ms);
    }
    assert!(now_ms - host.now_ms > 2_000);
}

#[test]
fn the_scans_that_a_rig_skips_would_have_found_nothing() {
    for servo in [false, true] {
        let rig = rig_with(|it| it.servo = servo);
        let skipping = VirtualBoard::new(0, &Board::new(), rig, 1);
        let thorough = VirtualBoard::wired(0, &Board::new(), skipping.description(), 1);
        let [skipping, thorough] = [skipping, thorough].map(|board| {
            let mut host = Host::of(board);
            host.drag(&[E2, E4, A6].map(centre));
            host.wait(2_000);
            host.drag(&[H4, H3, H2, H5].map(centre));
            (host.now_ms, host.felt, host.board.save())
        });
        assert_eq!(skipping, thorough);
    }
}
