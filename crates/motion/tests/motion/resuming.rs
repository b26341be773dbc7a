//! Power cuts and dropped pieces, and the line of text that outlives them.

use adoube_motion::{Budget, Error, Layout, MemoryError, Sizes, Speeds, Table, Vec2};
use fastrand::Rng;
use shakmaty::{Bitboard, Board, Chess, Position, Square};

use crate::{board, follow, layout};

fn restored(table: &Table) -> Table {
    let again = Table::restore(table.layout().clone(), &table.to_string()).unwrap();
    assert_eq!(&again, table);
    again
}

/// A table whose e-pawn is on its way to e4.
fn in_mid_drag() -> Table {
    let mut table = Table::new(layout(37.0), &Board::new()).unwrap();
    let drag = [Square::E2, Square::E4].map(|square| table.layout().centre(square));
    table.begin(&drag.into()).unwrap();
    table
}

#[test]
fn a_move_is_finished_or_undone_from_any_drag_of_it() {
    let mut rng = Rng::with_seed(5);
    let mut position = Chess::new();
    let mut table = Table::new(layout(39.0), position.board()).unwrap();
    let mut nudged = 0;
    for _ in 0..40 {
        let before = position.board().clone();
        position.play_unchecked(rng.choice(position.legal_moves()).unwrap());
        let mut cut = table.clone();
        for drag in follow(&mut table, position.board(), Budget::FULL).drags {
            cut.begin(&drag).unwrap();
            let plan = follow(&mut restored(&cut), position.board(), Budget::FULL);
            assert_eq!(plan.drags[0], drag);
            cut.finish();
            nudged += usize::from(cut.blurred().any());
            follow(&mut restored(&cut), &before, Budget::WHOLE_SQUARES);
            follow(&mut restored(&cut), position.board(), Budget::WHOLE_SQUARES);
        }
    }
    assert!(nudged > 10);
}

#[test]
fn no_other_drag_may_begin_while_one_is_under_way() {
    let mut table = in_mid_drag();
    let other = [Square::A2, Square::A3].map(|square| table.layout().centre(square));
    let start = table.layout().centre(Square::E2);
    assert_eq!(table.begin(&other.into()), Err(Error::Unfinished(start)));
}

#[test]
fn a_stranded_piece_is_fetched_from_where_it_lies() {
    let mut table = in_mid_drag();
    let too_near = Vec2::new(200.0, 75.0);
    assert!(matches!(table.strand(too_near), Err(Error::Crowded(_))));
    let between = Vec2::new(225.0, 148.0);
    table.strand(between).unwrap();
    assert_eq!(
        table.blurred(),
        Bitboard::from_iter([Square::E3, Square::E4])
    );
    let plan = follow(&mut table, &Board::new(), Budget::FULL);
    assert_eq!(plan.drags, [[between, Vec2::new(225.0, 75.0)]]);
}

#[test]
fn a_victim_may_have_reached_its_slot_when_hands_take_over() {
    let mut table = Table::bare(layout(37.0), &board("8/8/8/8/p7/8/8/R7")).unwrap();
    let drag = table
        .plan(&board("8/8/8/8/8/8/8/R7"), Budget::FULL)
        .unwrap()
        .drags
        .remove(0);
    table.begin(&drag).unwrap();
    table.show(&board("8/8/8/8/R7/8/8/8")).unwrap();
    let into_the_slot = vec![drag[0], *drag.last().unwrap()];
    assert!(matches!(
        restored(&table).begin(&into_the_slot),
        Err(Error::Collision(_))
    ));
}

#[test]
fn pieces_parked_for_other_bases_are_moved_to_the_new_slots() {
    let wide = Table::new(layout(39.0), &Board::new()).unwrap();
    let mut table = Table::restore(layout(30.0), &wide.to_string()).unwrap();
    assert!(!follow(&mut table, &Board::new(), Budget::FULL).is_empty());
    let is_slot = |at| table.layout().slots_mm().any(|slot| slot == at);
    assert!(table.parked().all(|(_, at)| is_slot(at)));
}

#[test]
fn a_damaged_line_is_refused_with_its_cause() {
    let line = in_mid_drag().to_string();
    let restore = |line: &str| Table::restore(layout(37.0), line);
    assert_eq!(restore(&format!("\u{feff}{line}\r\n")), Ok(in_mid_drag()));
    for (from, to, cause) in [
        ("table1", "table2", "does not begin with table1"),
        ("N:b1", "N:b9", "cannot be read at \"N:b9\""),
        ("N:b1", "N:NaN,0", "cannot be read"),
        ("N:b1", "N=Q:b1", "cannot be read"),
        ("N:b1", "N:a1", "too close to another"),
        ("N:b1", "N:900,0", "cannot reach"),
        ("225,175", "225,375", "would hit"),
    ] {
        let error = restore(&line.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let magnet = line.find("magnet").unwrap();
    assert!((0..magnet).all(|end| restore(&line[..end]).is_err()));
    assert_eq!(restore(&line.repeat(100)), Err(MemoryError::TooLong));
}

#[test]
fn a_table_does_not_fit_a_board_that_has_lost_its_parking() {
    let sizes = Sizes {
        parking_mm: [0.0; 2],
        ..Sizes::uniform(50.0, 37.0)
    };
    let bare = Layout::new(sizes, Speeds::default()).unwrap();
    let outcome = Table::restore(bare, &in_mid_drag().to_string());
    assert!(matches!(outcome, Err(MemoryError::Misfit(_))));
}
