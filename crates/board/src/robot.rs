//! The measurements that let a gantry move pieces.

use shakmaty::{ByRole, Square};

use crate::{CORNER_SQUARES, Calibration, Carriage, Length, limits};

/// A board and its pieces as the magnet meets them. [`Calibration`] describes the two frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Robot {
    /// The side of a square.
    pub square: Length,
    /// The width of each kind of piece where it is widest.
    pub bases: ByRole<Length>,
    /// The gap that is kept between any two pieces.
    pub clearance: Length,
    /// How far the magnet may take a piece's centre beyond the edge of the a-file, and beyond
    /// that of the h-file. Captured pieces are parked there. Zero is no room.
    pub parking: [Length; 2],
    /// The gantry's x and y under the centre of each of [`CORNER_SQUARES`].
    pub corners: [[Length; 2]; 4],
}

impl Robot {
    /// A board that lies square on its gantry, with the outer corner of a1 at `origin_mm`.
    ///
    /// Its bases are alike, its clearance is 1 mm and it has two squares of parking each side.
    pub fn aligned(square_mm: f32, base_mm: f32, origin_mm: [f32; 2]) -> Self {
        let robot = Self {
            square: Length::from_mm(square_mm),
            bases: ByRole::new_with(|_| Length::from_mm(base_mm)),
            clearance: Length::from_mm(1.0),
            parking: [Length::from_mm(2.0 * square_mm); 2],
            corners: Default::default(),
        };
        robot.placed(|[x, y]| [origin_mm[0] + x, origin_mm[1] + y])
    }

    /// The same, with its corners wherever `to_gantry` puts the board's millimetres.
    #[must_use]
    pub fn placed(self, to_gantry: impl Fn([f32; 2]) -> [f32; 2]) -> Self {
        let corner = |square| to_gantry(self.centre_mm(square)).map(Length::from_mm);
        Self {
            corners: CORNER_SQUARES.map(corner),
            ..self
        }
    }

    /// The way between the board's millimetres and the gantry's.
    pub fn calibration(&self) -> Calibration {
        Calibration::fit(self.square.mm(), self.corners.map(|it| it.map(Length::mm)))
    }

    /// The centre of a square, in the board's millimetres.
    pub fn centre_mm(&self, square: Square) -> [f32; 2] {
        let steps = [u8::from(square.file()), u8::from(square.rank())];
        steps.map(|it| (f32::from(it) + 0.5) * self.square.mm())
    }

    /// The least and the greatest x and y that the magnet may go to, in the board's millimetres.
    ///
    /// That is all of the squares and the parking. A checked board's gantry reaches all of it.
    pub fn reach_mm(&self) -> [[f32; 2]; 2] {
        let (side_mm, [left, right]) = (8.0 * self.square.mm(), self.parking);
        [[-left.mm(), 0.0], [side_mm + right.mm(), side_mm]]
    }

    /// The most parking that a carriage reaches on each side, in whole millimetres.
    ///
    /// `None` if it does not reach all of the squares.
    pub fn room_beside(&self, carriage: Carriage) -> Option<[Length; 2]> {
        let (fit, side_mm) = (self.calibration(), 8.0 * self.square.mm());
        // The travel is a rectangle, so a line is within it if both its ends are.
        let reaches = |x_mm| {
            let mut ends = [0.0, side_mm].into_iter();
            ends.all(|y_mm| carriage.reach(fit.to_gantry([x_mm, y_mm])).is_ok())
        };
        let room = |edge_mm: f32, outwards: f32| {
            let widths = (0..=*limits::PARKING_MM.end() as u16).map(f32::from);
            let within = widths.take_while(|mm| reaches(edge_mm + outwards * mm));
            within.last().map(Length::from_mm)
        };
        Some([room(0.0, -1.0)?, room(side_mm, 1.0)?])
    }
}
