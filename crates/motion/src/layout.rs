//! The places where a piece may rest, and the lanes between them that are always open.

use alloc::vec::Vec;
use core::ops::Range;

use glam::{Vec2, vec2};
use shakmaty::Square;

use crate::scene::{SLACK_MM, distance_to_line};
use crate::{Error, Sizes, Speeds};

/// How far the magnet reaches to the left and right of the board, in squares.
const MARGIN_SQUARES: f32 = 2.0;

/// A machine's checked measurements, with two columns of parking slots on each side of the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(crate) sizes: Sizes,
    pub(crate) speeds: Speeds,
    /// The squares in their usual order, then the inner slots, then the outer ones.
    pub(crate) cells: Vec<Cell>,
    /// The slots in each column.
    pub(crate) rows: usize,
}

/// A square or a parking slot.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cell {
    pub at: Vec2,
    pub lanes: Vec<Lane>,
}

/// A way to the next cell that is clear even if every other cell is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lane {
    pub to: usize,
    /// Slots do not line up with ranks, so a lane between the two bends at the board's edge.
    pub bend: Option<Vec2>,
}

impl Layout {
    /// Checks the measurements and lays out the parking.
    pub fn new(sizes: Sizes, speeds: Speeds) -> Result<Self, Error> {
        sizes.check()?;
        speeds.check()?;
        let (square, side) = (sizes.square_mm, 8.0 * sizes.square_mm);
        let widest = sizes.base_mm.into_iter().fold(0.0, f32::max);
        let apart = widest + sizes.clearance_mm;
        let pitch = apart + SLACK_MM;
        let rows = (side / pitch) as usize + 1;
        let first_y = (side - (rows - 1) as f32 * pitch) / 2.0;
        let inner = widest / 2.0 + SLACK_MM;

        let mut layout = Self {
            sizes,
            speeds,
            cells: Vec::new(),
            rows,
        };
        let squares = Square::ALL.map(|square| layout.centre(square));
        let slots = [-inner, side + inner, -inner - pitch, side + inner + pitch]
            .into_iter()
            .flat_map(|x| (0..rows).map(move |row| vec2(x, first_y + row as f32 * pitch)));
        let cell = |at| Cell {
            at,
            lanes: Vec::new(),
        };
        layout.cells = squares.into_iter().chain(slots).map(cell).collect();
        layout.join_neighbours(0..64, square);
        layout.join_neighbours(layout.slots(), pitch);
        layout.join_board_to_slots(apart);
        Ok(layout)
    }

    /// The centre of a square.
    pub fn centre(&self, square: Square) -> Vec2 {
        let (file, rank) = (u8::from(square.file()), u8::from(square.rank()));
        (vec2(file.into(), rank.into()) + 0.5) * self.sizes.square_mm
    }

    /// Whether the magnet can go to a point.
    pub fn reaches(&self, point: Vec2) -> bool {
        let square = self.sizes.square_mm;
        (-MARGIN_SQUARES * square..=(8.0 + MARGIN_SQUARES) * square).contains(&point.x)
            && (0.0..=8.0 * square).contains(&point.y)
    }

    pub(crate) fn slots(&self) -> Range<usize> {
        64..self.cells.len()
    }

    pub(crate) fn inner_slots(&self) -> Range<usize> {
        64..64 + 2 * self.rows
    }

    pub(crate) fn is_off_board(&self, point: Vec2) -> bool {
        !(0.0..=8.0 * self.sizes.square_mm).contains(&point.x)
    }

    /// The point on the board's nearer side that is level with `point`.
    pub(crate) fn edge_beside(&self, point: Vec2) -> Vec2 {
        let side = 8.0 * self.sizes.square_mm;
        point.with_x(if point.x < side / 2.0 { 0.0 } else { side })
    }

    fn join_neighbours(&mut self, cells: Range<usize>, pitch_mm: f32) {
        for a in cells.clone() {
            for b in cells.start..a {
                if self.cells[a].at.distance(self.cells[b].at) < pitch_mm + SLACK_MM {
                    self.join(a, b, None);
                }
            }
        }
    }

    fn join_board_to_slots(&mut self, apart_mm: f32) {
        for slot in self.inner_slots() {
            let from = self.cells[slot].at;
            let bend = self.edge_beside(from);
            for square in 0..64 {
                let to = self.cells[square].at;
                let misses = |(index, cell): (usize, &Cell)| {
                    let nearest = distance_to_line(cell.at, from, bend)
                        .min(distance_to_line(cell.at, bend, to));
                    index == slot || index == square || nearest >= apart_mm
                };
                if to.distance(bend) < self.sizes.square_mm
                    && self.cells.iter().enumerate().all(misses)
                {
                    self.join(slot, square, Some(bend));
                }
            }
        }
    }

    fn join(&mut self, a: usize, b: usize, bend: Option<Vec2>) {
        self.cells[a].lanes.push(Lane { to: b, bend });
        self.cells[b].lanes.push(Lane { to: a, bend });
    }
}
