//! The last word on a plan. It shares no geometry with the planner, and works in `f64`.

use alloc::vec::Vec;

use glam::Vec2;
use shakmaty::Piece;

use crate::{Drag, Error, Table};

/// How far from a piece's centre the magnet may take hold.
const GRIP_MM: f32 = 0.5;
/// The clearance may be short by this much, for the planner's rounding.
const TOLERANCE_MM: f64 = 5e-4;

/// Slides the pieces along the drags, and says where each ends up, in the order of [`Table::men`].
///
/// Fails if a drag takes hold of nothing, leaves the magnet's reach, or brings two bases closer
/// than the clearance. It takes a piece to follow the magnet exactly.
pub fn check(table: &Table, drags: &[Drag]) -> Result<Vec<Option<Vec2>>, Error> {
    let mut bases = bases(table);
    let men = table.men.len();
    for drag in drags {
        let [grip, _, ..] = drag[..] else {
            return Err(Error::EmptyDrag);
        };
        let held = held_by(grip, bases[..men].iter().map(|base| base.at));
        let held = held.ok_or(Error::EmptyDrag)?;
        for &to in drag {
            tow(table, &mut bases, held, to)?;
        }
    }
    Ok(bases[..men].iter().map(|base| base.at).collect())
}

/// Fails if any piece stands out of reach, or too close to another.
pub(crate) fn refuse_crowding(table: &Table) -> Result<(), Error> {
    let mut bases = bases(table);
    (0..bases.len()).try_for_each(|index| match bases[index].at {
        Some(at) => tow(table, &mut bases, index, at).map_err(|error| match error {
            Error::Collision(_) => Error::Crowded(at),
            other => other,
        }),
        None => Ok(()),
    })
}

/// Which of the places the magnet takes hold of at `grip`.
pub(crate) fn held_by(grip: Vec2, places: impl IntoIterator<Item = Option<Vec2>>) -> Option<usize> {
    (places.into_iter()).position(|place| place.is_some_and(|at| at.distance(grip) <= GRIP_MM))
}

struct Base {
    at: Option<Vec2>,
    radius_mm: f64,
}

/// The table's pieces, and then the places that may hold one.
fn bases(table: &Table) -> Vec<Base> {
    let men = table.men.iter().map(|man| (man.piece, man.at));
    let doubts = table.doubts.iter().map(|&(piece, at)| (piece, Some(at)));
    let base = |(piece, at): (Piece, _)| Base {
        at,
        radius_mm: f64::from(table.layout.sizes.base_mm[piece.role]) / 2.0,
    };
    men.chain(doubts).map(base).collect()
}

fn tow(table: &Table, bases: &mut [Base], held: usize, to: Vec2) -> Result<(), Error> {
    if !table.layout.reaches(to) {
        return Err(Error::OutOfReach(to));
    }
    let from = bases[held].at.take().unwrap_or(to);
    let room_mm = bases[held].radius_mm + f64::from(table.layout.sizes.clearance_mm) - TOLERANCE_MM;
    let hit =
        |base: &Base| (base.at).filter(|&at| passes_within(from, to, at, room_mm + base.radius_mm));
    if let Some(at) = bases.iter().find_map(hit) {
        return Err(Error::Collision(at));
    }
    bases[held].at = Some(to);
    Ok(())
}

/// Whether the line between two points enters a circle.
fn passes_within(from: Vec2, to: Vec2, centre: Vec2, radius_mm: f64) -> bool {
    let relative = |point: Vec2| {
        (
            f64::from(point.x) - f64::from(centre.x),
            f64::from(point.y) - f64::from(centre.y),
        )
    };
    let ((ax, ay), (bx, by)) = (relative(from), relative(to));
    let (dx, dy) = (bx - ax, by - ay);
    let limit = radius_mm * radius_mm;
    let an_end_is_inside = ax * ax + ay * ay < limit || bx * bx + by * by < limit;
    let goes_past = ax * dx + ay * dy < 0.0 && bx * dx + by * dy > 0.0;
    let twice_area = ax * by - ay * bx;
    an_end_is_inside || goes_past && twice_area * twice_area < limit * (dx * dx + dy * dy)
}
