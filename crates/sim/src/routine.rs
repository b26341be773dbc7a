//! What a hand must do, step by step, to carry out a gesture or to reach a placement.

use std::collections::VecDeque;

use shakmaty::{Board, Piece, Rank, Role, Square};

use crate::pieces::Pieces;
use crate::{Gesture, PieceId, PieceView, Place};

/// The most pieces that gestures can have in hand. Lifting one more drops another in the tray.
const MAX_IN_HAND: usize = 10;

/// The most squares that one move changes, which is in castling.
const MAX_SQUARES_IN_A_MOVE: usize = 4;

/// Steps to take in order.
#[derive(Debug, Default)]
pub(crate) struct Routine {
    pub(crate) steps: VecDeque<Step>,
    /// Whether this is the setting up of a position, which goes faster than a move.
    pub(crate) brisk: bool,
    /// Whether it is a person's own doing, and not the helping hand's.
    pub(crate) is_gesture: bool,
}

/// One instant's change to one piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) id: PieceId,
    pub(crate) motion: Motion,
    /// Whether the hand also presses the square that the piece leaves or lands on.
    pub(crate) presses: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    /// Into the air, from wherever it is.
    Raise,
    /// Against a square, while still in hand.
    Slide(Square),
    /// Down on a square where nothing stands.
    Land(Square),
    /// Down on a point, in the board's millimetres.
    SetDown([i16; 2]),
    /// Into the tray, from wherever it is.
    Stow,
}

/// A piece and the square that it must go to.
#[derive(Clone, Copy)]
struct Carry {
    view: PieceView,
    to: Square,
    /// What stands there in the end. It differs from the piece carried in a promotion.
    wanted: Piece,
}

impl Routine {
    pub(crate) fn gesture(gesture: Gesture, pieces: &Pieces) -> Self {
        let mut routine = Self {
            is_gesture: true,
            ..Self::default()
        };
        let id = gesture.piece();
        routine.take_in_hand(id, pieces);
        let sliding_on = pieces.sliding_on(id);
        match gesture {
            Gesture::Over(_, square) if square == sliding_on => {}
            Gesture::Lift(_) | Gesture::Over(_, None) => routine.stop_sliding(id, pieces),
            Gesture::Over(_, Some(square)) => {
                routine.stop_sliding(id, pieces);
                routine.push(id, Motion::Slide(square));
            }
            Gesture::PutAt(_, at_mm) => routine.push_pressing(id, Motion::SetDown(at_mm)),
            Gesture::Put(_, None) => routine.push(id, Motion::Stow),
            Gesture::Put(_, Some(square)) => {
                let victim = pieces.standing_on(square).filter(|other| other.id != id);
                // Even over the right square, it must keep clear while the victim is taken off.
                if sliding_on != Some(square) || victim.is_some() {
                    routine.stop_sliding(id, pieces);
                }
                if let Some(victim) = victim {
                    routine.push(victim.id, Motion::Stow);
                }
                routine.push_pressing(id, Motion::Land(square));
            }
        }
        routine
    }

    /// Exchanges the piece on a square for a different one from the tray.
    pub(crate) fn swap(square: Square, piece: Piece, pieces: &mut Pieces) -> Self {
        let mut routine = Self::default();
        if let Some(old) = pieces.standing_on(square).filter(|old| old.piece != piece) {
            routine.exchange(old.id, pieces.spare(piece, &[]), square);
        }
        routine
    }

    /// Brings the pieces to a placement, and leaves none in hand.
    pub(crate) fn arrange(target: &Board, pieces: &mut Pieces) -> Self {
        let (carries, victims) = assign(target, pieces);
        let mut routine = Self {
            brisk: !is_one_move(&carries, &pieces.placement(), target),
            ..Self::default()
        };
        for victim in victims {
            routine.push(victim.id, Motion::Stow);
        }
        if routine.brisk {
            routine.set_up(&carries);
        } else {
            routine.make_move(&carries);
        }
        let mut taken: Vec<_> = carries.iter().map(|carry| carry.view.id).collect();
        for carry in carries {
            if carry.wanted != carry.view.piece {
                let spare = pieces.spare(carry.wanted, &taken);
                taken.push(spare);
                routine.exchange(carry.view.id, spare, carry.to);
            }
        }
        routine
    }

    /// Lifts everything before anything lands, so that switches cannot take a half-finished board
    /// for the finished one. No key is pressed, since the presses would be read as moves.
    fn set_up(&mut self, carries: &[Carry]) {
        for carry in carries {
            self.push(carry.view.id, Motion::Raise);
        }
        for carry in carries {
            self.push(carry.view.id, Motion::Land(carry.to));
        }
    }

    /// Carries one piece after another, lifting early any that stands in the way.
    fn make_move(&mut self, carries: &[Carry]) {
        let mut raised = Vec::new();
        for carry in carries {
            let in_the_way = carries
                .iter()
                .find(|other| other.view.place.square() == Some(carry.to));
            for Carry { view, .. } in [Some(carry), in_the_way].into_iter().flatten() {
                if !raised.contains(&view.id) {
                    raised.push(view.id);
                    self.push_pressing(view.id, Motion::Raise);
                }
            }
            self.push_pressing(carry.view.id, Motion::Land(carry.to));
        }
    }

    fn exchange(&mut self, old: PieceId, new: PieceId, square: Square) {
        self.push(old, Motion::Stow);
        self.push(new, Motion::Raise);
        self.push(new, Motion::Land(square));
    }

    fn take_in_hand(&mut self, id: PieceId, pieces: &Pieces) {
        let held: Vec<_> = pieces
            .iter()
            .filter(|view| matches!(view.place, Place::Hand(_)))
            .map(|view| view.id)
            .collect();
        if held.contains(&id) {
            return;
        }
        if held.len() >= MAX_IN_HAND {
            self.push(held[0], Motion::Stow);
        }
        self.push_pressing(id, Motion::Raise);
    }

    fn stop_sliding(&mut self, id: PieceId, pieces: &Pieces) {
        if pieces.sliding_on(id).is_some() {
            self.push(id, Motion::Raise);
        }
    }

    fn push(&mut self, id: PieceId, motion: Motion) {
        self.steps.push_back(Step {
            id,
            motion,
            presses: false,
        });
    }

    fn push_pressing(&mut self, id: PieceId, motion: Motion) {
        self.steps.push_back(Step {
            id,
            motion,
            presses: true,
        });
    }
}

/// Finds a piece for each square that lacks the right one, kings first, and says which are left.
fn assign(target: &Board, pieces: &mut Pieces) -> (Vec<Carry>, Vec<PieceView>) {
    let is_right = |view: PieceView| {
        let wanted = view.place.square().and_then(|it| target.piece_at(it));
        wanted == Some(view.piece) && pieces.is_centred(view)
    };
    let mut gaps: Vec<_> = target.clone().into_iter().collect();
    gaps.retain(|&(square, _)| !pieces.standing_on(square).is_some_and(is_right));
    let mut loose: Vec<_> = pieces.iter().collect();
    loose.retain(|&view| !view.place.is_out_of_play() && !is_right(view));

    let mut options: Vec<_> = gaps
        .iter()
        .flat_map(|&(to, wanted)| loose.iter().map(move |&view| Carry { view, to, wanted }))
        .filter(|carry| carry.view.piece == carry.wanted || carry.promotes())
        .collect();
    options.sort_by_key(|carry| (carry.promotes(), carry.distance()));

    let mut carries: Vec<Carry> = Vec::new();
    for option in options {
        let clashes = |carry: &Carry| carry.view.id == option.view.id || carry.to == option.to;
        if !carries.iter().any(clashes) {
            carries.push(option);
        }
    }
    let mut taken: Vec<_> = carries.iter().map(|carry| carry.view.id).collect();
    loose.retain(|view| !taken.contains(&view.id));
    gaps.retain(|&(square, _)| carries.iter().all(|carry| carry.to != square));

    for (to, wanted) in gaps {
        let id = pieces.spare(wanted, &taken);
        taken.push(id);
        carries.extend(pieces.get(id).map(|view| Carry { view, to, wanted }));
    }
    // What comes from the tray comes last, as when a capture is taken back.
    carries.sort_by_key(|carry| {
        let from_tray = carry.view.place.is_out_of_play();
        (from_tray, carry.wanted.role != Role::King, carry.to)
    });
    (carries, loose)
}

/// Whether the change is as small as a move or a takeback: one piece crosses the board, or a king
/// and its rook do, and at most one comes from the tray. Pieces in hand are not counted, since
/// someone may be toying with them.
fn is_one_move(carries: &[Carry], placement: &Board, target: &Board) -> bool {
    let changed = Square::ALL.into_iter().filter(|&square| {
        let held = |carry: &Carry| matches!(carry.view.place, Place::Hand(_)) && carry.to == square;
        placement.piece_at(square) != target.piece_at(square) && !carries.iter().any(held)
    });
    let crossing: Vec<_> = carries
        .iter()
        .filter(|carry| matches!(carry.view.place, Place::Board(_) | Place::Between))
        .map(|carry| carry.view.piece)
        .collect();
    let from_tray = carries.iter().filter(|it| it.view.place.is_out_of_play());
    changed.count() <= MAX_SQUARES_IN_A_MOVE
        && from_tray.count() <= 1
        && match crossing[..] {
            [] | [_] => true,
            [first, second] => first.role == Role::King && second == first.color.rook(),
            _ => false,
        }
}

impl Carry {
    /// Whether this is a pawn stepping to its last rank, where a piece of its colour is wanted.
    fn promotes(&self) -> bool {
        let color = self.wanted.color;
        self.view.piece == color.pawn()
            && !matches!(self.wanted.role, Role::Pawn | Role::King)
            && self.to.rank() == color.relative_rank(Rank::Eighth)
            && self.distance() <= 1
    }

    fn distance(&self) -> u32 {
        let from = self.view.place.square();
        from.map_or(u32::MAX, |from| from.distance(self.to))
    }
}
