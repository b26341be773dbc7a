//! Hands at a table that has a robot.

use adoube_sim::{Gesture, Place};
use shakmaty::Square::*;
use shakmaty::{Board, Color};

use crate::dragging::{AFTER_E4, START};
use crate::host::{Host, centre, distance, rig};

fn act(host: &mut Host, gesture: Gesture) {
    host.board.hand(host.now_ms, gesture).unwrap();
    rest(host);
}

fn arrange(host: &mut Host, fen: &str) {
    host.board.arrange(host.now_ms, &fen.parse().unwrap());
    rest(host);
    host.assert_shows(fen);
}

fn rest(host: &mut Host) {
    while host.board.busy() {
        host.step();
    }
}

fn count(host: &Host, place: Place) -> usize {
    host.board.pieces().filter(|it| it.place == place).count()
}

#[test]
fn a_hand_takes_a_piece_from_anywhere_to_anywhere() {
    let mut host = Host::new(START, rig());
    let pawn = host.on(E2);
    for (gesture, place) in [
        (Gesture::PutAt(pawn, [200, 200]), Place::Between),
        (Gesture::PutAt(pawn, [-20, 200]), Place::Parked),
        (Gesture::Put(pawn, None), Place::Tray),
        (Gesture::PutAt(pawn, [i16::MAX, i16::MIN]), Place::Parked),
        (Gesture::Lift(pawn), Place::Hand(None)),
        (Gesture::PutAt(pawn, [230, 170]), Place::Board(E4)),
    ] {
        act(&mut host, gesture);
        assert_eq!(host.piece(pawn).place, place);
    }
    host.wait(20);
    assert!(host.felt.last().unwrap().contains(&E4));
}

#[test]
fn a_piece_that_is_put_down_eases_a_stray_one_aside() {
    let mut host = Host::new(START, rig());
    let (stray, pawn) = (host.on(D2), host.on(E2));
    act(&mut host, Gesture::PutAt(stray, [205, 175]));
    act(&mut host, Gesture::Put(pawn, Some(E4)));
    assert!(distance(host.at(stray), [191.0, 175.0]) < 0.01);
    assert_eq!(host.board.tally().collisions, 0);
}

#[test]
fn a_hand_takes_the_piece_from_the_magnet() {
    let mut host = Host::new(START, rig());
    let pawn = host.on(E2);
    host.go(centre(E2));
    host.grip(true);
    host.set_off(centre(E6));
    host.wait(200);
    act(&mut host, Gesture::Put(pawn, Some(A5)));
    host.finish();
    assert_eq!(host.board.magnet().unwrap().holds, None);
    assert_eq!(host.at(pawn), centre(A5));
}

#[test]
fn the_helping_hand_uses_the_tray_and_then_the_parking_before_any_extra_piece() {
    let mut host = Host::new("rnbqkbnr/pppppppp/8/8/8/8/2PPPPPP/RNBQKBNR", rig());
    (host.board).park(host.now_ms, [(Color::White.pawn(), [-19.0, 75.0])]);
    arrange(&mut host, "rnbqkbnr/pppppppp/8/8/8/8/1PPPPPPP/RNBQKBNR");
    assert_eq!(count(&host, Place::Parked), 1);
    arrange(&mut host, START);
    assert_eq!(count(&host, Place::Parked), 0);
}

#[test]
fn the_helping_hand_tidies_stray_and_nudged_pieces_and_leaves_parked_ones() {
    let mut host = Host::new(START, rig());
    (host.board).park(host.now_ms, [(Color::White.queen(), [-19.0, 375.0])]);
    let (stray, nudged) = (host.on(E2), host.on(A2));
    act(&mut host, Gesture::PutAt(stray, [200, 200]));
    act(&mut host, Gesture::PutAt(nudged, [25, 85]));
    arrange(&mut host, START);
    assert_eq!([host.at(stray), host.at(nudged)], [E2, A2].map(centre));
    assert_eq!(count(&host, Place::Parked), 1);
}

#[test]
fn the_helping_hand_waits_for_the_robot() {
    let mut host = Host::new(START, rig());
    host.go(centre(E2));
    host.board.arrange(host.now_ms, &Board::new());
    host.grip(true);
    host.wait(2_000);
    host.go(centre(E4));
    host.grip(false);
    host.assert_shows(AFTER_E4);
    rest(&mut host);
    host.assert_shows(START);
}

#[test]
fn the_table_holds_only_so_many_pieces_and_can_always_be_restored() {
    let mut host = Host::new(START, rig());
    let heap = (0..400).map(|it| (Color::White.pawn(), [-100.0 - 40.0 * it as f32, f32::NAN]));
    host.board.park(host.now_ms, heap);
    host.assert_shows(START);
    assert_eq!(count(&host, Place::Parked), 256 - 32);
    assert_eq!(host.board.restore(host.now_ms, &host.board.save()), Ok(()));
}
