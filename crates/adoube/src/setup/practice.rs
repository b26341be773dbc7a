//! How the virtual board is really built, which is what the person must find out.

use adoube_board::{Board, Layout, Length, Robot, Walk};
use adoube_motion::Vec2;
use anyhow::Result;
use fastrand::Rng;

use super::{lights, robot};
use crate::bench::Bench;

const MAX_TURN_DEGREES: f32 = 2.0;
const MAX_SKEW_DEGREES: f32 = 1.0;
const MAX_SHIFT_MM: f32 = 4.0;

/// The board, with its squares wired in another order.
pub fn scramble(bench: &mut Bench, board: &Board, seed: u64) -> Result<Board> {
    let choices = [
        (
            "Tidily, but turned or mirrored: a few squares will tell",
            true,
        ),
        ("In no order at all: it takes every square", false),
    ];
    if !bench.choose("\nHow shall the virtual board be wired?", &choices)? {
        return Ok(adoube_sim::scrambled(board, seed));
    }
    let walks: Vec<_> = Walk::all().collect();
    let mut rng = Rng::with_seed(seed);
    let mut any_walk = || walks[rng.usize(..walks.len())].squares();
    let mut layout = board.layout().clone();
    layout.sensor_squares = any_walk();
    if let Some(lights) = &mut layout.lights {
        let mut starts = lights.first_leds;
        starts.sort_unstable();
        lights.first_leds = lights::by_square(&starts, &any_walk());
    }
    Ok(Board::new(layout)?)
}

/// The board, lying a little crooked on its gantry, and perhaps mirrored or the other way round.
///
/// It is left as it is if it has no gantry, or none with room for that.
pub fn askew(board: Board, seed: u64) -> Board {
    let Some(straight) = robot::expected(board.layout()) else {
        return board;
    };
    let mut rng = Rng::with_seed(seed);
    let mut signed =
        |most: f32| most * (0.5 + rng.f32() / 2.0) * if rng.bool() { 1.0 } else { -1.0 };
    let turn = Vec2::from_angle(signed(MAX_TURN_DEGREES).to_radians());
    let skew = signed(MAX_SKEW_DEGREES).to_radians().tan();
    let flip = Vec2::new(signed(1.0), signed(1.0)).signum();
    let middle = Vec2::splat(4.0 * straight.square.mm());
    let shift = Vec2::new(signed(MAX_SHIFT_MM), signed(MAX_SHIFT_MM));
    let centre = shift + Vec2::from(straight.calibration().to_gantry(middle.into()));
    let crooked = straight.placed(|board_mm| {
        let Vec2 { x, y } = (Vec2::from(board_mm) - middle) * flip;
        (centre + turn.rotate(Vec2::new(x + skew * y, y))).into()
    });
    let robot = Some(Robot {
        parking: [Length::ZERO; 2],
        ..crooked
    });
    Board::new(Layout {
        robot,
        ..board.layout().clone()
    })
    .unwrap_or(board)
}
