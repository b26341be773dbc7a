//! The pieces, and where each one is.

mod contact;

use glam::Vec2;
use shakmaty::{Board, Color, Piece, Role, Square};

use crate::surface::Surface;

/// The table ends this far from a1 each way, which is beyond any gantry's travel.
pub(crate) const MAX_REACH_MM: f32 = 4_000.0;

/// The most pieces that stand on the table, which is twice what a board and its parking hold.
pub(crate) const MAX_STANDING: usize = 256;

/// A piece further than this from its square's centre is one that a tidy hand would adjust.
const ASKEW_MM: f32 = 3.0;

/// The number of one physical piece, which it keeps for as long as the board exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub u16);

/// One physical piece, as an onlooker sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PieceView {
    /// Which one it is.
    pub id: PieceId,
    /// Its colour and role.
    pub piece: Piece,
    /// Where it is.
    pub place: Place,
    /// Its centre, in millimetres from the outer corner of a1, unless it is in a hand or the tray.
    pub at_mm: Option<[f32; 2]>,
}

/// Where a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Standing on this square, near enough to the centre for its sensor.
    Board(Square),
    /// Standing on the board where no sensor feels it.
    Between,
    /// Standing beside the board, where a magnet may fetch it.
    Parked,
    /// In a hand, with the square that it last stood on or slid over since leaving the tray.
    Hand(Option<Square>),
    /// Off the table, where only a hand can reach it.
    Tray,
}

impl Place {
    pub(crate) fn is_out_of_play(self) -> bool {
        matches!(self, Self::Parked | Self::Tray)
    }

    /// The square that the piece stands on, or last touched.
    pub(crate) fn square(self) -> Option<Square> {
        match self {
            Self::Board(square) => Some(square),
            Self::Hand(square) => square,
            Self::Between | Self::Parked | Self::Tray => None,
        }
    }
}

/// Every piece there is.
///
/// One is added only when the tray runs out of its kind, so there are never more of a kind than
/// the table and the hands can hold, and one.
#[derive(Debug)]
pub(crate) struct Pieces {
    surface: Surface,
    /// In the order of their ids.
    all: Vec<PieceView>,
    /// The pieces in hand that are touching the board.
    sliding: Vec<PieceId>,
    /// Those that are no part of the set, and have never left the tray.
    extras: Vec<PieceId>,
    /// The piece nearest to each square's sensor: one that stands there, or else slides over it.
    touching: Board,
    /// The piece last dragged, and how much further it can go before it could touch another.
    room: Option<(PieceId, f32)>,
}

impl Pieces {
    /// A full set and its spares, with these pieces on the board and the others in the tray.
    pub(crate) fn new(placement: &Board, surface: Surface) -> Self {
        let mut pieces = Self {
            surface,
            all: Vec::new(),
            sliding: Vec::new(),
            extras: Vec::new(),
            touching: Board::empty(),
            room: None,
        };
        for (_, piece) in Board::new() {
            pieces.add(piece);
        }
        pieces.extras.clear();
        for color in Color::ALL {
            for role in Role::ALL {
                pieces.in_tray(role.of(color));
            }
        }
        for (square, piece) in placement.clone() {
            let id = pieces.in_tray(piece);
            pieces.set_place(id, Place::Board(square));
        }
        pieces
    }

    pub(crate) fn surface(&self) -> &Surface {
        &self.surface
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = PieceView> {
        self.all.iter().copied()
    }

    pub(crate) fn get(&self, id: PieceId) -> Option<PieceView> {
        self.all.get(usize::from(id.0)).copied()
    }

    /// The centre of a piece that is standing.
    pub(crate) fn at(&self, id: PieceId) -> Option<Vec2> {
        self.get(id)?.at_mm.map(Vec2::from)
    }

    pub(crate) fn standing_on(&self, square: Square) -> Option<PieceView> {
        self.iter().find(|view| view.place == Place::Board(square))
    }

    /// Whether a piece stands in the middle of a square.
    pub(crate) fn is_centred(&self, view: PieceView) -> bool {
        let centre = view.place.square().map(|it| self.surface.centre(it));
        (centre.zip(self.at(view.id))).is_some_and(|(centre, at)| centre.distance(at) <= ASKEW_MM)
    }

    /// The square that a piece in hand is touching.
    pub(crate) fn sliding_on(&self, id: PieceId) -> Option<Square> {
        let square = self.get(id)?.place.square();
        square.filter(|_| self.sliding.contains(&id))
    }

    /// The pieces that stand on squares.
    pub(crate) fn placement(&self) -> Board {
        let mut placement = Board::empty();
        for view in &self.all {
            if let Place::Board(square) = view.place {
                placement.set_piece_at(square, view.piece);
            }
        }
        placement
    }

    /// The piece nearest to each square's sensor.
    pub(crate) fn touching(&self) -> &Board {
        &self.touching
    }

    /// A piece of this kind that is out of play, other than those that are spoken for.
    ///
    /// The set's own pieces are used up first: those in the tray, and then those that are parked.
    pub(crate) fn spare(&mut self, piece: Piece, taken: &[PieceId]) -> PieceId {
        let spares = self.iter().filter(|view| {
            view.piece == piece && view.place.is_out_of_play() && !taken.contains(&view.id)
        });
        let found =
            spares.min_by_key(|view| (self.extras.contains(&view.id), view.place == Place::Parked));
        found.map_or_else(|| self.add(piece), |view| view.id)
    }

    /// A piece of this kind in the tray, which never runs out.
    pub(crate) fn in_tray(&mut self, piece: Piece) -> PieceId {
        let found = (self.iter()).find(|view| view.piece == piece && view.place == Place::Tray);
        found.map_or_else(|| self.add(piece), |view| view.id)
    }

    /// Moves a piece to the middle of a square, the tray, or a hand that is clear of the board.
    pub(crate) fn set_place(&mut self, id: PieceId, place: Place) {
        match place {
            Place::Board(square) => self.set_down(id, self.surface.centre(square)),
            _ => self.handle(id, place, None),
        }
    }

    /// Stands a piece on a point, and eases aside whatever is there.
    ///
    /// From a full table, a piece that is on no square goes into the tray.
    pub(crate) fn set_down(&mut self, id: PieceId, at: Vec2) {
        if self.all.iter().filter(|it| it.at_mm.is_some()).count() >= MAX_STANDING {
            let is_stray = |view: &PieceView| matches!(view.place, Place::Between | Place::Parked);
            let stray = self.iter().find(is_stray).map_or(id, |view| view.id);
            self.handle(stray, Place::Tray, None);
        }
        let at = on_table(at);
        self.handle(id, self.surface.place(at), Some(at));
        self.push_neighbours(id);
    }

    /// Holds a piece against a square.
    pub(crate) fn slide(&mut self, id: PieceId, square: Square) {
        self.set_place(id, Place::Hand(Some(square)));
        self.sliding.push(id);
        self.touch();
    }

    /// Puts every piece that is in such a place into the tray.
    pub(crate) fn stow_all(&mut self, place: Place) {
        let views: Vec<_> = self.iter().filter(|view| view.place == place).collect();
        for view in views {
            self.set_place(view.id, Place::Tray);
        }
    }

    fn handle(&mut self, id: PieceId, place: Place, at: Option<Vec2>) {
        let Some(view) = self.all.get_mut(usize::from(id.0)) else {
            return;
        };
        (view.place, view.at_mm) = (place, at.map(Vec2::into));
        let piece = view.piece;
        self.sliding.retain(|&other| other != id);
        self.extras.retain(|&other| other != id);
        self.room = None;
        self.in_tray(piece);
        self.touch();
    }

    /// Slides a standing piece, heedless of the others.
    fn shift(&mut self, id: PieceId, to: Vec2) {
        let place = self.surface.place(to);
        let view = &mut self.all[usize::from(id.0)];
        view.at_mm = Some(to.into());
        if std::mem::replace(&mut view.place, place) != place {
            self.touch();
        }
    }

    fn touch(&mut self) {
        let mut touching = self.placement();
        for view in self.sliding.iter().filter_map(|&id| self.get(id)) {
            if let Some(square) = view.place.square()
                && !touching.occupied().contains(square)
            {
                touching.set_piece_at(square, view.piece);
            }
        }
        self.touching = touching;
    }

    fn add(&mut self, piece: Piece) -> PieceId {
        let id = PieceId(self.all.len() as u16);
        self.all.push(PieceView {
            id,
            piece,
            place: Place::Tray,
            at_mm: None,
        });
        self.extras.push(id);
        id
    }
}

/// The nearest point of the table. What is not a number counts as its edge.
pub(crate) fn on_table(at: Vec2) -> Vec2 {
    at.map(|mm| {
        if mm.is_nan() {
            -MAX_REACH_MM
        } else {
            mm.clamp(-MAX_REACH_MM, MAX_REACH_MM)
        }
    })
}
