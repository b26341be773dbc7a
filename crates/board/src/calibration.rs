//! Where a board lies on its gantry.

use shakmaty::Square;

/// The squares that a [`Calibration`] is fitted to, in the order that it takes them.
pub const CORNER_SQUARES: [Square; 4] = [Square::A1, Square::H1, Square::A8, Square::H8];

/// The way between a board's millimetres and its gantry's.
///
/// A board's run from the outer corner of a1, with x towards the h-file. A gantry's run from where
/// it homes. The map is affine, so it takes in a board that is turned, mirrored or skewed, and
/// belts that do not move quite as far as they should.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    /// Half the board's side.
    middle_mm: f32,
    /// Where the middle of the board is on the gantry.
    centre: [f32; 2],
    /// How far the gantry goes for a millimetre of the board's x, and for one of its y.
    axes: [[f32; 2]; 2],
    misfit_mm: f32,
}

impl Calibration {
    /// The least-squares fit to the gantry's places for the centres of [`CORNER_SQUARES`].
    pub fn fit(square_mm: f32, [a1, h1, a8, h8]: [[f32; 2]; 4]) -> Self {
        let each = |of: &dyn Fn(usize) -> f32| [of(0), of(1)];
        let two_sides_mm = 14.0 * square_mm;
        Self {
            middle_mm: 4.0 * square_mm,
            centre: each(&|it| (a1[it] + h1[it] + a8[it] + h8[it]) / 4.0),
            axes: [
                each(&|it| (h1[it] - a1[it] + h8[it] - a8[it]) / two_sides_mm),
                each(&|it| (a8[it] - a1[it] + h8[it] - h1[it]) / two_sides_mm),
            ],
            misfit_mm: length(each(&|it| (a1[it] - h1[it] - a8[it] + h8[it]) / 4.0)),
        }
    }

    /// The gantry's place for one on the board.
    pub fn to_gantry(&self, board_mm: [f32; 2]) -> [f32; 2] {
        let [x, y] = board_mm.map(|mm| mm - self.middle_mm);
        [0, 1].map(|it| self.centre[it] + x * self.axes[0][it] + y * self.axes[1][it])
    }

    /// The board's place for one on the gantry.
    pub fn to_board(&self, gantry_mm: [f32; 2]) -> [f32; 2] {
        let offset = [0, 1].map(|it| gantry_mm[it] - self.centre[it]);
        let [along, across] = self.axes;
        [cross(offset, across), cross(along, offset)].map(|it| it / self.area() + self.middle_mm)
    }

    /// How far each corner lies from where the fit puts it.
    ///
    /// It is the same for all four, and a quarter of the error if only one was measured badly.
    pub fn misfit_mm(&self) -> f32 {
        self.misfit_mm
    }

    /// How far the gantry goes for a millimetre along a rank, and for one along a file.
    pub fn axes(&self) -> [[f32; 2]; 2] {
        self.axes
    }

    /// The lengths of the [`axes`](Self::axes), which are 1 on a true machine.
    pub fn scales(&self) -> [f32; 2] {
        self.axes.map(length)
    }

    /// The gantry's area for a square millimetre of the board. It is negative for a mirror image.
    pub fn area(&self) -> f32 {
        cross(self.axes[0], self.axes[1])
    }
}

fn cross(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[1] - a[1] * b[0]
}

/// Floats have no square root without `std`, so it is taken in whole millionths.
fn length([x, y]: [f32; 2]) -> f32 {
    let squared = f64::from(x * x + y * y) * 1e12;
    ((squared as u128).isqrt() as f64 / 1e6) as f32
}
