//! What a move does to the pieces, as hands must do it.

use shakmaty::{Bitboard, CastlingSide, Move, Square, attacks};

/// One piece's way from square to square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// Where the piece is lifted.
    pub from: Square,
    /// Where it is put down.
    pub to: Square,
}

impl Leg {
    /// Its origin and its path.
    pub(crate) fn behind(self) -> Bitboard {
        self.path().with(self.from)
    }

    /// The squares that the piece crosses if it slides.
    pub(crate) fn path(self) -> Bitboard {
        attacks::between(self.from, self.to)
    }
}

/// The physical side of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    /// The piece that moves. In castling that is the king, unless Chess960 leaves it in place.
    pub leg: Leg,
    /// The rook, when both it and the king move.
    pub second_leg: Option<Leg>,
    /// Where the captured piece stands.
    pub victim: Option<Square>,
}

impl Footprint {
    /// The footprint of a legal move.
    #[inline]
    pub fn of(m: Move) -> Self {
        let (from, to, victim) = match m {
            Move::Normal {
                from, to, capture, ..
            } => (from, to, capture.map(|_| to)),
            Move::EnPassant { from, to } => {
                (from, to, Some(Square::from_coords(to.file(), from.rank())))
            }
            Move::Castle { king, rook } => return Self::of_castling(king, rook),
            Move::Put { to, .. } => (to, to, None),
        };
        Self {
            leg: Leg { from, to },
            second_leg: None,
            victim,
        }
    }

    /// Whether `m` starts on one of `origins` and changes one of `squares`.
    #[inline]
    pub(crate) fn is_near(m: Move, origins: Bitboard, squares: Bitboard) -> bool {
        // Every legal move is asked this on every change, and few need a whole footprint.
        if let Move::Normal { from, to, .. } = m {
            return origins.contains(from) && (squares.contains(from) || squares.contains(to));
        }
        let footprint = Self::of(m);
        (footprint.origins() & origins).any() && (footprint.squares() & squares).any()
    }

    fn of_castling(king: Square, rook: Square) -> Self {
        let side = CastlingSide::from_king_side(king < rook);
        let leg = |from: Square, file| Leg {
            from,
            to: Square::from_coords(file, from.rank()),
        };
        let (king, rook) = (
            leg(king, side.king_to_file()),
            leg(rook, side.rook_to_file()),
        );
        let (leg, second_leg) = match (king.from == king.to, rook.from == rook.to) {
            (true, _) => (rook, None),
            (_, true) => (king, None),
            _ => (king, Some(rook)),
        };
        Self {
            leg,
            second_leg,
            victim: None,
        }
    }

    /// The one or two pieces that move.
    pub fn legs(self) -> impl Iterator<Item = Leg> {
        [Some(self.leg), self.second_leg].into_iter().flatten()
    }

    /// Where pieces are lifted, the victim aside.
    pub fn origins(self) -> Bitboard {
        Bitboard::from(self.leg.from).with(self.second_leg.unwrap_or(self.leg).from)
    }

    /// Where pieces are put down.
    pub fn targets(self) -> Bitboard {
        Bitboard::from(self.leg.to).with(self.second_leg.unwrap_or(self.leg).to)
    }

    /// Every square that the move changes.
    pub fn squares(self) -> Bitboard {
        (self.origins() | self.targets()).with(self.victim.unwrap_or(self.leg.to))
    }
}
