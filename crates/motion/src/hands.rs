//! What people do to a table, with no plan.

use alloc::vec::Vec;

use glam::Vec2;
use shakmaty::{Bitboard, Board};

use crate::check::held_by;
use crate::posts::{Mover, Post, posts_for};
use crate::{Error, Man, Table};

impl Table {
    /// Notes that hands have made the squares show `board`: a move, a takeback or a new set-up.
    ///
    /// What left the squares is away. What came is taken to be a piece that was away, or failing
    /// that a parked one. Where that leaves a doubt about which parking places are empty, plans
    /// keep clear of them until the set is back, and ask a hand for what may be there.
    pub fn show(&mut self, board: &Board) -> Result<(), Error> {
        let mut table = self.clone();
        // A piece that was on its way from a square has been put right or picked up.
        let start = table.under_way.as_ref().map(|drag| drag[0]);
        table.end_drag(start.filter(|&at| !self.layout.is_off_board(at)));
        let posts = posts_for(&table, board, Mover::Hand)?;
        table.note_doubts(&posts);
        for (index, post) in posts.into_iter().enumerate() {
            let man = table.men[index];
            let parked = man.at.filter(|_| table.is_parked(&man));
            let centre = post.map(|(square, _)| table.layout.centre(square));
            table.men[index].take_up(post, centre.or(parked));
        }
        table.clear_doubts();
        *self = table;
        Ok(())
    }

    /// Notes what sensors can tell with no identities: a piece whose square is empty is away.
    pub fn keep_only(&mut self, occupied: Bitboard) {
        let start = self.under_way.as_ref().map(|drag| drag[0]);
        for square in self.occupied() & !occupied {
            let at = self.layout.centre(square);
            if Some(at) != start {
                self.lose(at);
            }
        }
    }

    /// Notes that the piece believed to be at `at` is away, and ends any drag that began there.
    pub fn lose(&mut self, at: Vec2) {
        if let Some(lost) = held_by(at, self.men.iter().map(|man| man.at)) {
            self.under_way
                .take_if(|drag| held_by(drag[0], [self.men[lost].at]).is_some());
            self.men[lost].take_up(None, None);
        }
    }

    pub(crate) fn is_parked(&self, man: &Man) -> bool {
        man.at.is_some_and(|at| self.layout.is_off_board(at))
    }

    /// Forgets each doubt once its kind is accounted for, and every pawn that might play as it.
    pub(crate) fn clear_doubts(&mut self) {
        let is_away = |kind| (self.men.iter()).any(|man| man.piece == kind && man.at.is_none());
        (self.doubts).retain(|&(kind, _)| is_away(kind) || is_away(kind.color.pawn()));
    }

    /// Gives up knowing where a kind is parked, if a hand has taken one that cannot be named.
    fn note_doubts(&mut self, posts: &[Post]) {
        let men: Vec<(Man, bool)> = (self.men.iter().copied())
            .zip(posts.iter().map(Option::is_some))
            .collect();
        for &(taken, _) in men.iter().filter(|&&(_, is_wanted)| is_wanted) {
            let kind = taken.piece;
            // It may have been its twin, or else a promoted pawn was left to stand in for it.
            let may_have_stayed = |&(man, is_wanted): &(Man, bool)| match self.is_parked(&man) {
                true => !is_wanted && man.piece == kind,
                false => !is_wanted && man.piece == kind.color.pawn() && man.at.is_some(),
            };
            if self.is_parked(&taken) && men.iter().any(may_have_stayed) {
                for man in self.men.iter_mut().filter(|man| man.piece == kind) {
                    let parked = man.at.take_if(|at| self.layout.is_off_board(*at));
                    self.doubts.extend(parked.map(|at| (kind, at)));
                }
            }
        }
    }
}
