//! The pieces, and where each one is.

use shakmaty::{Board, Color, Piece, Role, Square};

/// The number of one physical piece, which it keeps for as long as the board exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub u16);

/// One physical piece, as an onlooker sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceView {
    /// Which one it is.
    pub id: PieceId,
    /// Its colour and role.
    pub piece: Piece,
    /// Where it is.
    pub place: Place,
}

/// Where a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Standing on this square.
    Board(Square),
    /// In a hand, with the square that it last stood on or slid over since leaving the tray.
    Hand(Option<Square>),
    /// Beside the board.
    Tray,
}

impl Place {
    /// The square that the piece stands on, or last touched.
    pub(crate) fn square(self) -> Option<Square> {
        match self {
            Self::Board(square) => Some(square),
            Self::Hand(square) => square,
            Self::Tray => None,
        }
    }
}

/// Every piece there is.
///
/// One is added only when the tray runs out of its kind, so there are never more of a kind than
/// the board and the hands can hold, and one: under a thousand in all.
#[derive(Debug)]
pub(crate) struct Pieces {
    /// In the order of their ids.
    all: Vec<PieceView>,
    /// The pieces in hand that are touching the board.
    sliding: Vec<PieceId>,
}

impl Pieces {
    /// A full set and its spares, with these pieces on the board and the others in the tray.
    pub(crate) fn new(placement: &Board) -> Self {
        let mut pieces = Self {
            all: Vec::new(),
            sliding: Vec::new(),
        };
        for (_, piece) in Board::new() {
            pieces.add(piece);
        }
        for color in Color::ALL {
            for role in Role::ALL {
                pieces.spare(role.of(color), &[]);
            }
        }
        for (square, piece) in placement.clone() {
            let id = pieces.spare(piece, &[]);
            pieces.set_place(id, Place::Board(square));
        }
        pieces
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = PieceView> {
        self.all.iter().copied()
    }

    pub(crate) fn get(&self, id: PieceId) -> Option<PieceView> {
        self.all.get(usize::from(id.0)).copied()
    }

    pub(crate) fn standing_on(&self, square: Square) -> Option<PieceView> {
        self.iter().find(|view| view.place == Place::Board(square))
    }

    /// The square that a piece in hand is touching.
    pub(crate) fn sliding_on(&self, id: PieceId) -> Option<Square> {
        let square = self.get(id)?.place.square();
        square.filter(|_| self.sliding.contains(&id))
    }

    /// The pieces that stand on the board.
    pub(crate) fn placement(&self) -> Board {
        let mut placement = Board::empty();
        for view in self.iter() {
            if let Place::Board(square) = view.place {
                placement.set_piece_at(square, view.piece);
            }
        }
        placement
    }

    /// The piece nearest to each square's sensor: one that stands there, or else slides over it.
    pub(crate) fn touching(&self) -> Board {
        let mut touching = self.placement();
        for view in self.sliding.iter().filter_map(|&id| self.get(id)) {
            if let Some(square) = view.place.square()
                && !touching.occupied().contains(square)
            {
                touching.set_piece_at(square, view.piece);
            }
        }
        touching
    }

    /// A piece of this kind in the tray, other than those that are spoken for.
    pub(crate) fn spare(&mut self, piece: Piece, taken: &[PieceId]) -> PieceId {
        let found = self.iter().find(|view| {
            view.piece == piece && view.place == Place::Tray && !taken.contains(&view.id)
        });
        found.map_or_else(|| self.add(piece), |view| view.id)
    }

    /// Moves a piece. If it is now in a hand, it is clear of the board.
    pub(crate) fn set_place(&mut self, id: PieceId, place: Place) {
        self.sliding.retain(|&other| other != id);
        if let Some(view) = self.all.get_mut(usize::from(id.0)) {
            view.place = place;
            let piece = view.piece;
            // The tray never runs out.
            self.spare(piece, &[]);
        }
    }

    /// Holds a piece against a square.
    pub(crate) fn slide(&mut self, id: PieceId, square: Square) {
        self.set_place(id, Place::Hand(Some(square)));
        self.sliding.push(id);
    }

    fn add(&mut self, piece: Piece) -> PieceId {
        let id = PieceId(self.all.len() as u16);
        self.all.push(PieceView {
            id,
            piece,
            place: Place::Tray,
        });
        id
    }
}
