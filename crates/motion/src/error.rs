//! Why there is no plan.

use glam::Vec2;
use shakmaty::{Piece, Square};

/// Why measurements were refused, no plan was found, or drags failed the check.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// A measurement is outside its limits.
    #[error("{what} must be from {least:.1} to {most:.1} {unit}")]
    OutOfRange {
        /// The measurement.
        what: &'static str,
        /// Its lower limit.
        least: f32,
        /// Its upper limit.
        most: f32,
        /// The limits' unit.
        unit: &'static str,
    },
    /// The set cannot make the position, even with pawns standing in.
    #[error("the set has too few pieces: none is left for {1}, which needs {letter}", letter = .0.char())]
    TooFewPieces(Piece, Square),
    /// The board has no motors, or has not been measured for them.
    #[error(
        "the board has no robot: its file needs a gantry or a controller, and a [robot] section"
    )]
    NoRobot,
    /// The piece that set out from here may lie anywhere along its drag.
    #[error("the drag from {0:.0} mm has not finished")]
    Unfinished(Vec2),
    /// A piece cannot stand here, for another.
    #[error("the piece at {0:.0} mm is too close to another")]
    Crowded(Vec2),
    /// A piece is hemmed in.
    #[error("no way can be cleared for the piece at {0:.0} mm")]
    NoWay(Vec2),
    /// A drag takes hold of nothing, or goes nowhere.
    #[error("a drag must begin under a piece and have at least two points")]
    EmptyDrag,
    /// A drag leaves the magnet's reach.
    #[error("the magnet cannot reach {0:.0} mm")]
    OutOfReach(Vec2),
    /// A drag comes too close to the piece that stands here.
    #[error("a drag would hit the piece at {0:.0} mm")]
    Collision(Vec2),
    /// The drags leave a piece here, where it does not belong.
    #[error("the drags would leave a piece out of place at {0:.0} mm")]
    Misplaced(Vec2),
}
