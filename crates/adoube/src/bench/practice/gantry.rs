//! The virtual board's magnet: a mock controller to move it, and what an eye sees of it.

use adoube_board::{CORNER_SQUARES, Robot};
use adoube_motion::Vec2;
use adoube_sim::PieceId;
use shakmaty::Square;

use super::Practice;
use crate::bench::under;

/// How far from the middle of a square the automatic hand judges the magnet to be under it.
const EYE_ERROR_MM: Vec2 = Vec2::new(1.0, -1.0);

impl Practice {
    /// Gives a mock controller bytes, takes its answer, and has the magnet follow its carriage.
    pub(super) fn run_controller(&mut self, bytes: &[u8]) -> Vec<u8> {
        let Some(controller) = &mut self.controller else {
            return Vec::new();
        };
        controller.advance(self.now_ms, bytes);
        for moment in controller.take_trail() {
            self.board
                .move_magnet(self.now_ms, moment.place_mm.into(), moment.grips);
        }
        controller.take_bytes()
    }

    /// Where the carriage is on its gantry.
    pub(super) fn see_carriage(&self) -> Option<String> {
        let [x, y] = match &self.controller {
            Some(controller) => controller.machine().place_mm().into(),
            None => self
                .truth
                .gantry()?
                .millimetres(self.board.carriage()?.position),
        };
        let Vec2 { x, y } = whole(Vec2::new(x, y));
        Some(format!(
            "  [The carriage is {x} mm from the x switch, and {y} mm from the y.]"
        ))
    }

    /// Where the nearest corner square is, as one who knows the gantry's axes would put it.
    pub(super) fn see_corner(&self) -> Option<String> {
        let (corner, way) = self.way_to_corner()?;
        let Vec2 { x, y } = whole(way);
        Some(match way.round() == Vec2::ZERO {
            true => format!("  [The magnet is under the middle of {corner}.]"),
            false => format!("  [The middle of {corner} is about x{x:+} y{y:+} from the magnet.]"),
        })
    }

    /// Where the piece is, once the magnet has had a part in that.
    pub(super) fn see_piece(&self) -> Option<String> {
        let robot = self
            .truth
            .robot()
            .filter(|_| self.board.tally().drags > 0)?;
        let piece = self.board.pieces().find(|it| it.id == PieceId(0))?;
        let (square, off_mm) = nearest(robot, Square::ALL, piece.at_mm?.into())?;
        Some(format!(
            "  [The piece is {off_mm:.0} mm from the middle of {square}.]"
        ))
    }

    /// What the automatic hand types. It gives up at a corner that it has just named.
    pub(super) fn steer(&mut self) -> Option<String> {
        let last = self.auto.take()?;
        let (corner, way) = self.way_to_corner().filter(|it| last != Some(it.0))?;
        let Vec2 { x, y } = whole(way + EYE_ERROR_MM);
        let is_there = std::mem::replace(&mut self.has_steered, true) || (x, y) == (0.0, 0.0);
        self.has_steered = !is_there;
        self.auto = Some(if is_there { Some(corner) } else { last });
        Some(if is_there {
            corner.to_string()
        } else {
            format!("x{x:+} y{y:+}")
        })
    }

    /// The corner square nearest to the magnet, and the way to its middle along the gantry's axes.
    fn way_to_corner(&self) -> Option<(Square, Vec2)> {
        let (robot, at) = (self.truth.robot()?, self.board.magnet()?.at_mm);
        let (corner, _) = nearest(robot, CORNER_SQUARES, at.into())?;
        Some((
            corner,
            under(robot, corner) - Vec2::from(robot.calibration().to_gantry(at)),
        ))
    }
}

/// To the nearest millimetre. Adding zero turns -0 into 0.
fn whole(mm: Vec2) -> Vec2 {
    mm.round() + 0.0
}

/// Which of these squares is nearest to a place on the board, and how far its middle is.
fn nearest(
    robot: &Robot,
    squares: impl IntoIterator<Item = Square>,
    at: Vec2,
) -> Option<(Square, f32)> {
    let distances = squares
        .into_iter()
        .map(|it| (it, at.distance(robot.centre_mm(it).into())));
    distances.min_by(|a, b| a.1.total_cmp(&b.1))
}
