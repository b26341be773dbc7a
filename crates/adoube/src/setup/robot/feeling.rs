//! Finding the middle of a square by where its sensor stops feeling the magnet.

use adoube_motion::Vec2;
use anyhow::Result;
use shakmaty::Square;

use super::corners::Magnet;

/// The strides by which an edge is sought, and then pinned down.
const STRIDES_MM: [f32; 2] = [3.0, 0.5];

/// A sensor that still feels something this many squares away is feeling something else.
const FURTHEST_SQUARES: f32 = 0.9;

/// The middle of the patch in which a square's sensor feels a gripping magnet that starts in it.
///
/// `None` if the sensor feels nothing, never lets go, or has a patch that reaches past the travel.
pub fn find_centre(magnet: &mut Magnet, square: Square, square_mm: f32) -> Result<Option<Vec2>> {
    let mut centre = magnet.at;
    // The first line may only graze the patch, where its edges are vague, so it is crossed again.
    for axis in [Vec2::X, Vec2::Y, Vec2::X] {
        let mut edge = |outwards| {
            find_edge(
                magnet,
                square,
                centre,
                outwards,
                FURTHEST_SQUARES * square_mm,
            )
        };
        let Some(ahead_mm) = edge(axis)? else {
            return Ok(None);
        };
        let Some(behind_mm) = edge(-axis)? else {
            return Ok(None);
        };
        centre += axis * (ahead_mm - behind_mm) / 2.0;
    }
    Ok(Some(centre))
}

/// How far out the sensor is last felt.
///
/// A switch opens further out than it closes, and a towed piece lags. Both cancel between opposite
/// edges, as long as each is met on the way out.
fn find_edge(
    magnet: &mut Magnet,
    square: Square,
    from: Vec2,
    outwards: Vec2,
    most_mm: f32,
) -> Result<Option<f32>> {
    let mut felt_mm = 0.0;
    for stride_mm in STRIDES_MM {
        if !magnet.tow(from)?.contains(&square) {
            return Ok(None);
        }
        loop {
            let to = from + outwards * (felt_mm + stride_mm);
            if !magnet.tow(to)?.contains(&square) {
                break;
            }
            felt_mm += stride_mm;
            if felt_mm > most_mm || magnet.at != to {
                return Ok(None);
            }
        }
    }
    Ok(Some(felt_mm))
}
