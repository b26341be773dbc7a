//! The collision check, on drags that no planner made.

use adoube_motion::{Error, Table, Vec2, check};
use shakmaty::Board;

use crate::layout;

/// Checks one drag from the first position.
fn drag(base_mm: f32, points: &[[f32; 2]]) -> Result<(), Error> {
    let table = Table::new(layout(base_mm), &Board::new()).unwrap();
    check(&table, &[points.iter().copied().map(Vec2::from).collect()]).map(drop)
}

#[test]
fn the_line_between_two_pawns_is_open_up_to_24_mm() {
    let knight = [[325.0, 25.0], [300.0, 25.0], [300.0, 125.0], [275.0, 125.0]];
    assert_eq!(drag(24.0, &knight), Ok(()));
    assert!(matches!(drag(24.01, &knight), Err(Error::Collision(_))));
}

#[test]
fn a_piece_is_hit_in_passing_or_at_the_end() {
    let pawn = Vec2::new(25.0, 75.0);
    assert_eq!(
        drag(30.0, &[[25.0, 25.0], [25.0, 200.0]]),
        Err(Error::Collision(pawn))
    );
    assert_eq!(
        drag(30.0, &[[25.0, 25.0], [25.0, 44.1]]),
        Err(Error::Collision(pawn))
    );
    assert_eq!(drag(30.0, &[[25.0, 25.0], [25.0, 43.9]]), Ok(()));
}

#[test]
fn a_drag_needs_a_piece_and_must_stay_in_reach() {
    assert_eq!(
        drag(30.0, &[[25.0, 26.0], [25.0, 30.0]]),
        Err(Error::EmptyDrag)
    );
    assert_eq!(drag(30.0, &[[25.0, 25.0]]), Err(Error::EmptyDrag));
    for y in [-1.0, f32::NAN] {
        let outcome = drag(30.0, &[[25.0, 25.0], [25.0, y]]);
        assert!(matches!(outcome, Err(Error::OutOfReach(_))));
    }
}
