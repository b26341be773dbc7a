//! Prices the parking slots by the time that each will cost later.

use alloc::vec;
use alloc::vec::Vec;

use crate::Layout;
use crate::route::Goal;
use crate::scene::Scene;
use crate::schedule::Job;

/// The charge for walling off an empty outer slot, in squares of dragging, with the widest bases.
const WALLING_CHARGE: f32 = 1.5;
/// The slots in a column with such bases. With more, a gap is soon found and the charge falls.
const FEWEST_ROWS: f32 = 11.0;
/// What is added to that charge when the slot is the last gap nearby.
const LAST_GAP_CHARGE: f32 = 0.6;
/// How far "nearby" goes, in squares.
const NEARBY: f32 = 2.0;
/// The share of the way home, in a reset, that is charged to a slot.
const HOMEWARD_SHARE: f32 = 0.2;

/// Where a job may end: its own point, or any free slot. The magnet goes on to one of `rest`.
pub fn goals(scene: &Scene, job: Job, rest: &[Job]) -> Vec<Goal> {
    if let Some(at) = job.to {
        return vec![Goal { at, later_s: 0.0 }];
    }
    let (layout, speeds) = (scene.layout, scene.layout.speeds);
    let free: Vec<bool> = layout
        .cells
        .iter()
        .map(|cell| layout.is_off_board(cell.at) && scene.in_the_way(job.piece, cell.at).is_none())
        .collect();
    let goal = |slot: usize| {
        let at = layout.cells[slot].at;
        let onward = rest
            .iter()
            .map(|next| at.distance(scene.discs[next.piece].at));
        let onward_mm = onward.reduce(f32::min).unwrap_or(0.0);
        let homeward_mm = HOMEWARD_SHARE * at.distance(scene.discs[job.piece].home);
        let dragging_mm = homeward_mm + walling_mm(layout, &free, slot);
        Goal {
            at,
            later_s: onward_mm / speeds.empty_mm_s + dragging_mm / speeds.drag_mm_s,
        }
    };
    layout
        .slots()
        .filter(|&slot| free[slot])
        .map(goal)
        .collect()
}

/// What taking an inner slot costs the pieces that will want the one behind it.
fn walling_mm(layout: &Layout, free: &[bool], slot: usize) -> f32 {
    if layout.cells[slot].behind.is_none_or(|outer| !free[outer]) {
        return 0.0;
    }
    let (at, square_mm) = (layout.cells[slot].at, layout.sizes.square_mm);
    let nearby = (layout.inner_slots())
        .filter(|&other| other != slot && layout.cells[other].at.distance(at) < NEARBY * square_mm);
    let taken_share =
        nearby.clone().filter(|&other| !free[other]).count() as f32 / nearby.count() as f32;
    let scarcity = FEWEST_ROWS / layout.rows as f32;
    (WALLING_CHARGE * scarcity * scarcity * scarcity + LAST_GAP_CHARGE * taken_share) * square_mm
}
