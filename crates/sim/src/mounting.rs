//! Where the gantry really lies under the board.

use adoube_board::{Board as Description, Calibration, Robot};
use glam::{Affine2, Mat2, Vec2, vec2};

use crate::surface::Surface;

/// How far a gantry is from where its description has it, as seen from above the board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mounting {
    /// Towards the h-file, and towards the eighth rank.
    pub offset_mm: [f32; 2],
    /// Anticlockwise, about the middle of the board.
    pub turn_degrees: f32,
    /// How far a line that should run up a file leans towards the h-file.
    pub skew_degrees: f32,
}

impl Mounting {
    /// The way from the gantry's millimetres to the board's, if there is a gantry.
    pub(crate) fn frame(&self, description: &Description) -> Option<Affine2> {
        let middle = Vec2::splat(Surface::of(description).side_mm() / 2.0);
        let intended = match description.robot().map(Robot::calibration) {
            Some(calibration) => affine(&calibration),
            None => Affine2::from_translation(middle - travel_mm(description)? / 2.0),
        };
        let skew = Mat2::from_cols(Vec2::X, vec2(self.skew_degrees.to_radians().tan(), 1.0));
        let bend = Mat2::from_angle(self.turn_degrees.to_radians()) * skew;
        let shift = middle + Vec2::from(self.offset_mm) - bend * middle;
        Some(Affine2::from_mat2_translation(bend, shift) * intended)
    }
}

fn affine(calibration: &Calibration) -> Affine2 {
    let [along, across] = calibration.axes().map(Vec2::from);
    Affine2::from_cols(along, across, calibration.to_gantry([0.0; 2]).into()).inverse()
}

fn travel_mm(description: &Description) -> Option<Vec2> {
    Some(description.carriage()?.travel_mm.map(f32::from).into())
}
