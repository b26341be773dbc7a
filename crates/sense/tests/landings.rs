//! When moves were made, however late they are called.

use adoube_sense::Event;
use adoube_sense::trace::{Happening, Replay};

const ROOK: &str = "fen 4k3/7p/8/8/8/8/8/R3K3 w Q - 0 1";

/// The landing of each move that stands at the end. Semicolons part the trace's lines.
fn landings_ms(start: &str, trace: &str) -> Vec<u64> {
    let mut landings_ms = Vec::new();
    let mut replay = Replay::new(false);
    let mut note = |_, happening| match happening {
        Happening::Event(Event::Move(_, landed_ms)) => landings_ms.push(landed_ms),
        Happening::Event(Event::Undo) => drop(landings_ms.pop()),
        _ => {}
    };
    for line in [start]
        .into_iter()
        .chain(trace.split(';'))
        .chain(["30000 end"])
    {
        replay.feed(line, &mut note).unwrap();
    }
    landings_ms
}

#[test]
fn a_bounce_is_dated_by_its_first_edge() {
    let trace = "1000 -b1; 1008 +b1; 1020 -b1; 1500 +c3; 1512 -c3; 1520 +c3";
    assert_eq!(landings_ms("", trace), [1_500]);
}

#[test]
fn adjusting_before_the_call_does_not_count() {
    assert_eq!(
        landings_ms("", "1000 -e2; 1040 +e3; 1400 -e3; 1600 +e3"),
        [1_040]
    );
}

#[test]
fn a_change_of_mind_does_not_count() {
    assert_eq!(
        landings_ms("", "1000 -g1; 1600 +g1; 5000 -g1; 5500 +f3"),
        [5_500]
    );
}

#[test]
fn the_origin_may_fire_as_a_neighbour() {
    assert_eq!(
        landings_ms("", "1000 -e2; 1500 +e3; 1530 +e2; 1800 -e2"),
        [1_500]
    );
}

#[test]
fn a_slide_ends_on_its_last_square_even_after_a_call() {
    let trace = "1000 -a1; 1040 +a2; 2500 -a2; 2540 +a3; 2650 -a3; 2690 +a4";
    assert_eq!(landings_ms(ROOK, trace), [2_690]);
}

#[test]
fn a_slide_that_overshoots_ends_when_it_is_back() {
    let trace = "1000 -a1; 1040 +a2; 1200 -a2; 1240 +a3; 1500 -a3; 1540 +a2";
    assert_eq!(landings_ms(ROOK, trace), [1_540]);
}

#[test]
fn a_brush_on_the_way_is_no_landing() {
    assert_eq!(
        landings_ms(ROOK, "1000 -a1; 1400 +a4; 1440 -a4; 3200 +a4"),
        [3_200]
    );
}

#[test]
fn castling_ends_with_its_second_piece() {
    for trace in [
        "1000 -e1; 1400 +c1; 1900 -a1; 2400 +d1",
        "1000 -a1; 1400 +d1; 1900 -e1; 2400 +c1",
    ] {
        assert_eq!(landings_ms(ROOK, trace), [2_400], "{trace}");
    }
}

#[test]
fn a_piece_that_is_knocked_over_as_it_lands_has_landed() {
    let trace = "1000 -e1; 1400 +c1; 1900 -a1; 2400 +d1; 2440 -d1; 2500 -h7; 3400 +d1; 4000 +h7";
    assert_eq!(landings_ms(ROOK, trace), [2_400]);
}

#[test]
fn en_passant_ends_with_its_last_action() {
    let start = "fen 4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1";
    for trace in [
        "1000 -e5; 1400 +d6; 2000 -d5",
        "1000 -d5; 1500 -e5; 2000 +d6",
    ] {
        assert_eq!(landings_ms(start, trace), [2_000], "{trace}");
    }
}

#[test]
fn a_promotion_ends_when_the_pawn_lands() {
    let start = "fen 8/P6k/8/8/8/8/8/K7 w - - 0 1";
    let trace = "1000 -a7; 1500 +a8; 2000 -a8; 3500 +a8; 6000 promote n";
    assert_eq!(landings_ms(start, trace), [1_500]);
}

#[test]
fn a_capture_and_its_recapture_each_have_their_own_time() {
    let start = "fen 4k3/8/4p3/3p4/4P3/8/8/4K3 w - - 0 1";
    let seen = "1000 -d5; 1100 -e4; 1300 +d5; 1320 -e6; 1500 -d5; 1600 +d5";
    assert_eq!(landings_ms(start, seen), [1_300, 1_600]);
    // The first swap fell between two scans, so that pawn is given the usual time in the air.
    let unseen = "1000 -e4; 9000 -d5; 9200 -e6; 9600 +d5";
    assert_eq!(landings_ms(start, unseen), [1_540, 9_600]);
}
