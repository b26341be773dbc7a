//! The sizes of the squares and the pieces, and the place that a point amounts to.

use adoube_board::Board as Description;
use glam::{Vec2, vec2};
use shakmaty::{ByRole, File, Piece, Rank, Square};

use crate::Place;

/// How near its centre a piece must stand for a square's sensor to feel it, in squares.
const PIECE_FELT_SQUARES: f32 = 0.24;

/// A table top, in millimetres from the outer corner of a1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    pub(crate) square_mm: f32,
    pub(crate) base_mm: ByRole<f32>,
}

impl Surface {
    /// A club set. No two of its pieces can pass on a line between squares.
    pub(crate) const CLUB: Self = Self {
        square_mm: 50.0,
        base_mm: ByRole {
            pawn: 34.0,
            knight: 35.0,
            bishop: 35.0,
            rook: 35.0,
            queen: 37.0,
            king: 37.0,
        },
    };

    /// As the description has it, if it has been measured for a robot.
    pub(crate) fn of(description: &Description) -> Self {
        description.robot().map_or(Self::CLUB, |robot| Self {
            square_mm: robot.square.mm(),
            base_mm: robot.bases.map(|base| base.mm()),
        })
    }

    pub(crate) fn side_mm(&self) -> f32 {
        8.0 * self.square_mm
    }

    pub(crate) fn centre(&self, square: Square) -> Vec2 {
        let (file, rank) = (u8::from(square.file()), u8::from(square.rank()));
        (vec2(file.into(), rank.into()) + 0.5) * self.square_mm
    }

    /// The distance between the centres of two pieces whose bases touch.
    pub(crate) fn touching_mm(&self, first: Piece, second: Piece) -> f32 {
        (self.base_mm.get(first.role) + self.base_mm.get(second.role)) / 2.0
    }

    /// The square whose centre is within so many squares of a point, which is under half of one.
    pub(crate) fn square_near(&self, at: Vec2, reach_squares: f32) -> Option<Square> {
        let square = self.square_under(at)?;
        let reach_mm = reach_squares * self.square_mm;
        (at.distance_squared(self.centre(square)) <= reach_mm * reach_mm).then_some(square)
    }

    /// Where a piece is that stands on a point.
    pub(crate) fn place(&self, at: Vec2) -> Place {
        match self.square_near(at, PIECE_FELT_SQUARES) {
            Some(square) => Place::Board(square),
            None if self.square_under(at).is_some() => Place::Between,
            None => Place::Parked,
        }
    }

    fn square_under(&self, at: Vec2) -> Option<Square> {
        let index = |mm: f32| {
            let squares = mm / self.square_mm;
            (0.0..8.0).contains(&squares).then_some(squares as u32)
        };
        let (file, rank) = (File::new(index(at.x)?), Rank::new(index(at.y)?));
        Some(Square::from_coords(file, rank))
    }
}
