//! The regular ways for a wire or a strip to visit every square.

use shakmaty::Square;

/// A walk over the board, one rank or file after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walk {
    /// Where it starts.
    pub corner: Corner,
    /// Which way it sets off.
    pub direction: Direction,
    /// Whether every second row runs backwards, as in a strip folded to and fro.
    pub serpentine: bool,
}

/// A corner square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    /// At White's left hand.
    A1,
    /// At White's right hand.
    H1,
    /// At Black's right hand.
    A8,
    /// At Black's left hand.
    H8,
}

/// What the rows of a [`Walk`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From side to side: a1, b1, c1.
    AlongRanks,
    /// From one player to the other: a1, a2, a3.
    AlongFiles,
}

impl Walk {
    /// The squares in the order that it visits them.
    pub fn squares(self) -> [Square; 64] {
        Square::ALL.map(|mut square| {
            if self.serpentine && square.rank().to_u32() % 2 == 1 {
                square = square.flip_horizontal();
            }
            if self.direction == Direction::AlongFiles {
                square = square.flip_diagonal();
            }
            match self.corner {
                Corner::A1 => square,
                Corner::H1 => square.flip_horizontal(),
                Corner::A8 => square.flip_vertical(),
                Corner::H8 => square.rotate_180(),
            }
        })
    }

    /// All sixteen.
    pub fn all() -> impl Iterator<Item = Self> {
        let corners = [Corner::A1, Corner::H1, Corner::A8, Corner::H8].into_iter();
        corners.flat_map(|corner| {
            let directions = [Direction::AlongRanks, Direction::AlongFiles].into_iter();
            directions.flat_map(move |direction| {
                [false, true].map(|serpentine| Self {
                    corner,
                    direction,
                    serpentine,
                })
            })
        })
    }

    /// The walk that visits the squares in this order, if it is a regular one.
    pub fn through(squares: &[Square; 64]) -> Option<Self> {
        Self::all().find(|walk| walk.squares() == *squares)
    }
}
