//! The last word on a plan. It shares no geometry with the planner, and works in `f64`.

use alloc::vec::Vec;

use glam::Vec2;

use crate::{Drag, Error, Table};

/// How far from a piece's centre the magnet may take hold.
const GRIP_MM: f32 = 0.5;
/// The clearance may be short by this much, for the planner's rounding.
const TOLERANCE_MM: f64 = 5e-4;

/// Slides the pieces along the drags, and says where each ends up, in the order of [`Table::men`].
///
/// Fails if a drag takes hold of nothing, leaves the magnet's reach, or brings two bases closer
/// than the clearance. It takes a piece to follow the magnet exactly.
pub fn check(table: &Table, drags: &[Drag]) -> Result<Vec<Vec2>, Error> {
    let sizes = &table.layout.sizes;
    let radius_mm = |index: usize| f64::from(sizes.base_mm[table.men[index].piece.role]) / 2.0;
    let mut places: Vec<Vec2> = table.men.iter().map(|man| man.at).collect();
    for drag in drags {
        let [grip, _, ..] = drag[..] else {
            return Err(Error::EmptyDrag);
        };
        let held = places
            .iter()
            .position(|place| place.distance(grip) <= GRIP_MM)
            .ok_or(Error::EmptyDrag)?;
        for &to in drag {
            if !table.layout.reaches(to) {
                return Err(Error::OutOfReach(to));
            }
            for other in (0..places.len()).filter(|&other| other != held) {
                let least_mm = radius_mm(held) + radius_mm(other) + f64::from(sizes.clearance_mm);
                if passes_within(places[held], to, places[other], least_mm - TOLERANCE_MM) {
                    return Err(Error::Collision(places[other]));
                }
            }
            places[held] = to;
        }
    }
    Ok(places)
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
