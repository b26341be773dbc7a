//! The choice of a piece for a promotion, which presence sensors cannot see.

use shakmaty::{Bitboard, Color, Move, Position, Rank, Role, Square};

use super::{Phase, Sensing, Sink, Tracker};
use crate::ledger::promoting_to;

/// A promotion whose piece can be chosen now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promotion {
    /// Whose it is.
    pub colour: Color,
    /// Where the pawn in hand came from. None once it has landed.
    pub in_hand: Option<Square>,
    /// The piece chosen so far. With none it will be a queen, unless calls are binding.
    pub chosen: Option<Role>,
}

impl Tracker {
    /// The promotion that [`Input::Promote`](crate::Input::Promote) would apply to, unless that
    /// is one still to come.
    pub fn promotion(&self) -> Option<Promotion> {
        if !self.is_following() || self.sensing == Sensing::Identity {
            return None;
        }
        let turn = self.position().turn();
        let is_local = |colour: Color| {
            !(self.ledger.settings.remote[colour]
                || colour == turn && self.ledger.expected.is_some())
        };
        let undecided = |colour: Color, in_hand: Option<Square>| Promotion {
            colour,
            in_hand,
            chosen: self.ledger.chosen_promotion(colour),
        };
        if let Some((colour, square)) = self.pawn_in_hand().filter(|&(colour, _)| is_local(colour))
        {
            return Some(undecided(colour, Some(square)));
        }
        if let Some(m) = self.next_move().map(|(m, _)| m).or(self.keypad.promoting) {
            return (m.is_promotion() && is_local(turn)).then(|| undecided(turn, None));
        }
        let role = self
            .ledger
            .called()
            .last()?
            .promotion()
            .filter(|_| is_local(!turn))?;
        Some(Promotion {
            colour: !turn,
            in_hand: None,
            chosen: Some(role),
        })
    }

    /// Whether a pawn has reached its last rank, and the move is held back until a piece is chosen.
    pub fn awaits_promotion_choice(&self) -> bool {
        self.unchosen_promotion().is_some()
    }

    /// The move that is held back for that choice. Its own new piece means nothing.
    pub fn unchosen_promotion(&self) -> Option<Move> {
        if self.sensing != Sensing::Occupancy {
            return self.keypad.promoting;
        }
        self.next_move().map(|(m, _)| m).filter(|&m| {
            self.ledger.needs_a_promotion_choice(m)
                && (!self.ledger.settings.by_touch || self.doubts.asked == Some(m))
        })
    }

    pub(super) fn choose_promotion(&mut self, role: Role, out: &mut Sink) {
        if matches!(role, Role::Pawn | Role::King) || self.phase == Phase::Over {
            return;
        }
        if let Some(m) = self.keypad.promoting.take() {
            return self.call(promoting_to(m, role), out);
        }
        let Some(promotion) = self.promotion() else {
            self.ledger.next_promotion = Some(role);
            return;
        };
        // Whoever names the piece has said yes to the move.
        if let Some(m) = self.doubts.asked.filter(|m| m.is_promotion()) {
            self.forget_rivals();
            return self.choose(promoting_to(m, role), out);
        }
        let colour = promotion.colour;
        let is_called = promotion.in_hand.is_none() && self.position().turn() != colour;
        let withdrawn = self.ledger.called().last().copied().filter(|_| is_called);
        if withdrawn.is_some_and(|m| m.promotion() == Some(role)) {
            return;
        }
        if withdrawn.is_some() {
            self.undo(out);
        }
        self.ledger.promotion[colour] = Some(role);
        let called = self.ledger.called().len();
        self.beam.revise_last_moves(&self.ledger, |story| {
            let last = story
                .line
                .last()
                .filter(|m| m.is_promotion() && story.line.len() > called)?;
            (story.position.turn() != colour).then(|| promoting_to(*last, role))
        });
        if let Some(m) = withdrawn {
            self.beam.retain(|story| story.line.get(called) != Some(&m));
            self.call(promoting_to(m, role), out);
        }
        if self.ledger.settings.by_touch {
            self.forget_rivals();
        }
    }

    /// A lifted pawn that is one step from promoting, the mover's first.
    fn pawn_in_hand(&self) -> Option<(Color, Square)> {
        let (position, lifted) = match self.sensing {
            Sensing::Keys => (
                self.position(),
                self.keypad.selected.into_iter().collect::<Bitboard>(),
            ),
            _ => {
                // If the pawn has only been guessed to have landed, it is still in the hand.
                let ply = self.ledger.called().len();
                let story = self.front().filter(|story| story.guesses >> ply == 0);
                let position = story.map_or(self.position(), |story| &story.position);
                (position, !self.debouncer.raw() & !self.health.excused)
            }
        };
        [position.turn(), !position.turn()]
            .into_iter()
            .find_map(|colour| {
                let seventh = Bitboard::from(colour.relative_rank(Rank::Seventh));
                let pawns = position.board().by_piece(colour.pawn()) & seventh & lifted;
                Some((colour, pawns.first()?))
            })
    }
}
