//! What a move does to the pieces, as hands must do it.

use shakmaty::{Bitboard, Color, Move, Square, attacks};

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
    pub fn of(m: Move) -> Self {
        let (from, to) = (m.from().unwrap_or(m.to()), m.to());
        let mut footprint = Self {
            leg: Leg { from, to },
            second_leg: None,
            victim: m.is_capture().then_some(to),
        };
        if m.is_en_passant() {
            footprint.victim = Some(Square::from_coords(to.file(), from.rank()));
        }
        if let Some(side) = m.castling_side() {
            let colour = Color::from_white(from.rank() == Color::White.backrank());
            let legs = [(from, side.king_to(colour)), (to, side.rook_to(colour))];
            let mut legs = legs.into_iter().filter(|(from, to)| from != to);
            let mut next = || legs.next().map(|(from, to)| Leg { from, to });
            footprint.leg = next().unwrap_or(footprint.leg);
            footprint.second_leg = next();
        }
        footprint
    }

    /// The one or two pieces that move.
    pub fn legs(self) -> impl Iterator<Item = Leg> {
        [Some(self.leg), self.second_leg].into_iter().flatten()
    }

    /// Where pieces are lifted, the victim aside.
    pub fn origins(self) -> Bitboard {
        self.legs().map(|leg| leg.from).collect()
    }

    /// Where pieces are put down.
    pub fn targets(self) -> Bitboard {
        self.legs().map(|leg| leg.to).collect()
    }

    /// Every square that the move changes.
    pub fn squares(self) -> Bitboard {
        self.origins() | self.targets() | self.victim.into_iter().collect::<Bitboard>()
    }
}
