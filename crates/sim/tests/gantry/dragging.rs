//! What a sound magnet does to the pieces.

use adoube_board::{Board as Description, PRESETS};
use adoube_sim::{GantryRig, Place, Rig, Tally, VirtualBoard};
use fastrand::Rng;
use shakmaty::Square::*;
use shakmaty::{Board, Color};

use crate::host::{Host, centre, distance, rig};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
pub const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";

pub fn rig_with(change: impl FnOnce(&mut GantryRig)) -> Rig {
    let mut rig = rig();
    change(rig.gantry.as_mut().unwrap());
    rig
}

#[test]
fn a_plain_rig_has_no_magnet() {
    let mut board = VirtualBoard::new(0, &Board::new(), Rig::default(), 1);
    board.move_magnet(0, centre(E2), true);
    board.move_magnet(100, centre(E4), true);
    assert_eq!((board.magnet(), board.placement()), (None, Board::new()));
}

#[test]
fn either_magnet_tows_a_piece_at_every_speed() {
    for (servo, speed_percent) in [(false, 0), (false, 100), (false, u16::MAX), (true, 1_000)] {
        let rig = rig_with(|it| (it.servo, it.speed_percent) = (servo, speed_percent));
        let mut host = Host::new(START, rig);
        let pawn = host.on(E2);
        host.drag(&[E2, E4].map(centre));
        host.go(centre(H8));
        host.assert_shows(AFTER_E4);
        assert!(distance(host.at(pawn), centre(E4)) < 0.01);
        let one_drag = Tally {
            drags: 1,
            ..Tally::default()
        };
        assert_eq!(host.board.tally(), one_drag);
    }
}

#[test]
fn a_piece_glides_for_a_second_or_two() {
    let mut host = Host::new(START, rig());
    let (pawn, began_ms) = (host.on(E2), host.now_ms);
    host.go(centre(E2));
    host.grip(true);
    host.set_off(centre(E4));
    while distance(host.at(pawn), centre(E4)) > 0.01 {
        let (before, before_ms) = (host.at(pawn), host.now_ms);
        host.step();
        assert!(distance(host.at(pawn), before) <= 0.2 * (host.now_ms - before_ms) as f32 + 1.0);
        let magnet = host.board.magnet().unwrap();
        assert_eq!((magnet.at_mm, magnet.holds), (host.at(pawn), Some(pawn)));
    }
    assert!((1_000..2_000).contains(&(host.now_ms - began_ms)));
}

#[test]
fn the_pull_has_a_limit() {
    for (off_mm, is_taken) in [(14.0, true), (16.0, false)] {
        let mut host = Host::new("8/8/8/8/4P3/8/8/8", rig());
        host.drag(&[[225.0 + off_mm, 175.0], centre(H4)]);
        assert_eq!(host.board.placement().occupied().contains(H4), is_taken);
    }
}

#[test]
fn an_empty_magnet_takes_the_first_piece_that_it_passes() {
    let mut host = Host::new("8/8/8/8/3P4/8/8/8", rig());
    host.drag(&[A4, H4].map(centre));
    host.assert_shows("8/8/8/8/7P/8/8/8");
}

#[test]
fn a_knight_cannot_squeeze_between_pawns_until_they_step_aside() {
    let lane = [centre(G1), [300.0, 25.0], [300.0, 125.0], centre(F3)];
    let mut host = Host::new("8/8/8/8/8/8/5PP1/6N1", rig());
    let pawns = [F2, G2].map(|square| host.on(square));
    host.drag(&lane[..3]);
    assert_eq!(host.board.tally().collisions, 2);
    assert!(host.at(pawns[0])[0] < 266.0 && host.at(pawns[1])[0] > 334.0);

    let mut host = Host::new("8/8/8/8/8/8/5PP1/6N1", rig());
    host.drag(&[centre(F2), [265.0, 75.0]]);
    host.drag(&[centre(G2), [335.0, 75.0]]);
    host.drag(&lane);
    assert_eq!(host.board.tally().collisions, 0);
    host.assert_shows("8/8/8/8/8/5N2/5PP1/8");
}

#[test]
fn bases_differ_by_kind() {
    for (fen, collisions) in [("8/8/8/8/3P4/8/8/P7", 0), ("8/8/8/8/3K4/8/8/P7", 1)] {
        let mut host = Host::new(fen, rig());
        host.drag(&[centre(A1), [140.0, 25.0], [140.0, 375.0]]);
        assert_eq!(host.board.tally().collisions, collisions);
    }
}

#[test]
fn shoved_pieces_shove_others_and_never_overlap() {
    let mut rng = Rng::with_seed(5);
    let mut host = Host::new(START, rig_with(|it| it.speed_percent = 1_000));
    for _ in 0..20 {
        host.drag(&[(); 3].map(|()| [400.0 * rng.f32(), 400.0 * rng.f32()]));
        let points: Vec<_> = host.board.pieces().filter_map(|it| it.at_mm).collect();
        assert_eq!(points.len(), 32);
        for (index, &point) in points.iter().enumerate() {
            // A piece may be wedged against the one in tow, which does not give way.
            assert!(points[..index].iter().all(|&it| distance(point, it) > 32.0));
        }
    }
    assert!(host.board.tally().collisions > 10);
}

#[test]
fn pieces_are_parked_and_fetched() {
    let mut host = Host::new("8/8/8/8/r7/8/8/8", rig());
    let rook = host.on(A4);
    (host.board).park(host.now_ms, [(Color::White.queen(), [419.0, 375.0])]);
    host.drag(&[centre(A4), [-19.0, 175.0]]);
    host.drag(&[[419.0, 375.0], centre(H8)]);
    assert_eq!(host.piece(rook).place, Place::Parked);
    host.assert_shows("7Q/8/8/8/8/8/8/8");

    let cramped = rig_with(|it| it.parking = false);
    host.board.set_rig(host.now_ms, cramped);
    assert_eq!(host.piece(rook).place, Place::Tray);
    let robot = *host.board.description().robot().unwrap();
    assert_eq!(robot.reach_mm(), [[0.0; 2], [400.0; 2]]);
}

#[test]
fn another_speed_leaves_the_gantry_homed() {
    let mut host = Host::new(START, rig());
    (host.board).set_rig(host.now_ms, rig_with(|it| it.speed_percent = 200));
    assert_eq!(host.board.description().gantry().unwrap().speed_mm_s, 800);
    host.drag(&[E2, E4].map(centre));
    host.assert_shows(AFTER_E4);
}

#[test]
fn a_described_machine_tows_through_its_own_motors() {
    let presets = PRESETS
        .iter()
        .map(|it| Description::parse(it.text).unwrap());
    let gantries: Vec<_> = presets.filter_map(|it| it.gantry().copied()).collect();
    assert!(!gantries.is_empty());
    for gantry in gantries {
        let plain = VirtualBoard::new(0, &Board::new(), rig(), 1).description();
        let mut layout = plain.layout().clone();
        let own = layout.gantry.as_mut().unwrap();
        (own.kinematics, own.gearing) = (gantry.kinematics, gantry.gearing);
        (own.speed_mm_s, own.drag_speed_mm_s, own.homing_speed_mm_s) = (60, 60, 60);
        let description = Description::new(layout).unwrap();
        let mut host = Host::of(VirtualBoard::wired(0, &Board::new(), description, 1));
        host.drag(&[E2, E4].map(centre));
        host.assert_shows(AFTER_E4);
    }
}
