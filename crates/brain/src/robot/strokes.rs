//! Paths on the board, as steps for the motors.

use alloc::vec::Vec;

use adoube_board::{Calibration, Robot};
use adoube_motion::{Drag, Step, Vec2};
use shakmaty::{Bitboard, Square};

// These are in squares, from a sensor's centre.
/// A piece that trips a sensor is taken to be no further off than this.
const SENSED_WITHIN: f32 = 0.5;
/// A magnet trips no sensor from here on. A corner between four squares is just beyond.
pub(super) const CLEAR_BEYOND: f32 = 0.7;
/// The magnet is taken to draw a piece in from this far off, and to leave its neighbours alone.
const PULL: f32 = 0.3;

pub(super) struct Strokes {
    square_mm: f32,
    calibration: Calibration,
}

impl Strokes {
    pub fn new(robot: &Robot) -> Self {
        Self {
            square_mm: robot.square.mm(),
            calibration: robot.calibration(),
        }
    }

    /// Each path with the magnet on, and then away from the sensors.
    pub fn steps(&self, paths: &[Drag]) -> Vec<Step> {
        let along = |path: &Drag| Step::of_drag(path.iter().map(|&at| self.on_the_gantry(at)));
        let aside = paths.iter().flatten().last().and_then(|&at| self.aside(at));
        paths.iter().flat_map(along).chain(aside).collect()
    }

    pub fn aside_from_the_origin(&self) -> Option<Step> {
        self.aside(self.calibration.to_board([0.0; 2]).into())
    }

    /// The end of a drag, where a piece that had been dropped would pass for having arrived.
    pub fn last_stretch(&self, drag: &Drag) -> Drag {
        let mut left_mm = SENSED_WITHIN * self.square_mm;
        let mut stretch: Drag = drag.last().into_iter().copied().collect();
        for ends in drag.windows(2).rev() {
            stretch.insert(0, ends[1].move_towards(ends[0], left_mm));
            left_mm -= ends[0].distance(ends[1]);
            if left_mm < 1.0 {
                break;
            }
        }
        stretch
    }

    /// The point from which a pull to the end of a drag would collect a piece that fell short.
    pub fn short_of_the_end(&self, drag: &Drag) -> Option<Vec2> {
        let [.., before, end] = drag[..] else {
            return None;
        };
        Some(end.move_towards(before, SENSED_WITHIN.midpoint(PULL) * self.square_mm))
    }

    /// Goes over `stretch` so many `times` more, to collect a piece that was dropped on it.
    pub fn sweeps(&self, stretch: Drag, times: usize) -> Vec<Drag> {
        let Some(&end) = stretch.last() else {
            return Vec::new();
        };
        let pull_mm = PULL * self.square_mm;
        let is_within_the_pull = stretch.iter().all(|at| at.distance(end) < pull_mm);
        let mut sweeps = alloc::vec![stretch; if is_within_the_pull { 0 } else { times }];
        // The last sweep can drop the piece too, so near the end that a sensor is content. Taking
        // hold at the very end seats it with no towing.
        sweeps.push([end].into());
        sweeps
    }

    /// Short pulls towards the end of a drag from all round, for a piece that lies beside it.
    pub fn spokes(&self, drag: &Drag) -> impl Iterator<Item = Drag> + use<> {
        let (end, length_mm) = (drag.last().copied(), PULL * self.square_mm);
        let ways = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
        ways.filter_map(move |way| Some([end? + way * length_mm, end?].into()))
    }

    /// The squares whose sensors a piece could trip somewhere along a drag.
    pub fn lane(&self, drag: &Drag) -> Bitboard {
        let clear_mm = CLEAR_BEYOND * self.square_mm;
        let is_passed =
            |&square: &Square| distance_along(drag, self.centre(square), clear_mm).is_some();
        Square::ALL.into_iter().filter(is_passed).collect()
    }

    /// The step to a corner between four squares, unless `at` is clear of all sensors already.
    /// Even a magnet that has let go can trip one, if it is a permanent magnet on a servo.
    fn aside(&self, at: Vec2) -> Option<Step> {
        let corner = (at / self.square_mm).round();
        let corner = corner.clamp(Vec2::ONE, Vec2::splat(7.0)) * self.square_mm;
        let is_near = |square| self.centre(square).distance(at) < CLEAR_BEYOND * self.square_mm;
        (Square::ALL.into_iter().any(is_near)).then(|| Step::Travel(self.on_the_gantry(corner)))
    }

    fn centre(&self, square: Square) -> Vec2 {
        let steps = [u8::from(square.file()), u8::from(square.rank())];
        (Vec2::from(steps.map(f32::from)) + 0.5) * self.square_mm
    }

    fn on_the_gantry(&self, at: Vec2) -> Vec2 {
        self.calibration.to_gantry(at.into()).into()
    }
}

/// How far along a drag its piece first comes within `reach_mm` of a point, if it does.
pub(super) fn distance_along(drag: &Drag, point: Vec2, reach_mm: f32) -> Option<f32> {
    let mut before_mm = 0.0;
    drag.windows(2).find_map(|ends| {
        let (way, offset) = (ends[1] - ends[0], point - ends[0]);
        let share = offset.dot(way) / way.length_squared().max(f32::EPSILON);
        let nearest = way * share.clamp(0.0, 1.0);
        // This errs on the early side where the path passes by, and not over.
        let along_mm = before_mm + nearest.length() - reach_mm;
        before_mm += way.length();
        (offset.distance(nearest) < reach_mm).then_some(along_mm)
    })
}
