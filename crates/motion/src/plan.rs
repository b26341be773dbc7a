//! The way from a table to a position: what the magnet does, and what is left for a hand.

use alloc::vec::Vec;
use core::cell::Cell;

use shakmaty::{Board, Piece, Square};

use crate::posts::{Mover, Post, posts_for};
use crate::scene::Scene;
use crate::schedule::{Job, schedule};
use crate::{Budget, Drag, Error, Table, check};

/// Errands, and drags that have passed the collision check. They are done in the order listed.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The pieces that a hand must take away first, because there is no room to park them.
    pub take_off: Vec<Errand>,
    /// The drags, in order.
    pub drags: Vec<Drag>,
    /// The pieces that are away, and that a hand must put on their squares last.
    pub bring: Vec<Errand>,
    /// How long the drags take at the layout's speeds, with the empty travel before each.
    pub seconds: f32,
    /// The table once all of that is done.
    pub after: Table,
}

/// A piece for a person to take from a square, or to put on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errand {
    /// What the piece looks like.
    pub piece: Piece,
    /// Its square.
    pub square: Square,
}

impl Plan {
    /// Whether the table shows the position already.
    pub fn is_empty(&self) -> bool {
        self.take_off.is_empty() && self.drags.is_empty() && self.bring.is_empty()
    }
}

impl Table {
    /// Plans the way to any position: the one after a move, a takeback, a reset or a study.
    ///
    /// Pieces may be nudged or stranded. A drag that is under way comes first, once more.
    /// A promoted pawn is swapped for a piece that is parked or away; if every such piece is on
    /// the board, the pawn stands in for one.
    pub fn plan(&self, board: &Board, budget: Budget) -> Result<Plan, Error> {
        let mut table = self.clone();
        table.finish();
        let posts = posts_for(&table, board, Mover::Magnet)?;
        let take_off = table.take_off_surplus(&posts);
        let work_left = Cell::new(budget.0);
        let steps = schedule(&Scene::new(&table, &work_left), &table.jobs(&posts))?;
        let drags: Vec<Drag> = steps.into_iter().map(|step| step.path).collect();
        let places = check(&table, &drags)?;
        let bring = table.settle(&posts, &places)?;

        let drags: Vec<Drag> = self.under_way.iter().cloned().chain(drags).collect();
        let paths = drags.iter().map(Vec::as_slice);
        table.magnet = drags.iter().flatten().last().map_or(self.magnet, |&at| at);
        Ok(Plan {
            seconds: self.layout.speeds.seconds(self.magnet, paths),
            take_off,
            drags,
            bring,
            after: table,
        })
    }

    /// Sends away the pieces that must leave the board and that the parking cannot hold.
    fn take_off_surplus(&mut self, posts: &[Post]) -> Vec<Errand> {
        let leaving = |index: &usize| posts[*index].is_none() && self.men[*index].at.is_some();
        let leavers: Vec<usize> = (0..posts.len()).filter(leaving).collect();
        let room = self.layout.slots().len().saturating_sub(self.doubts.len());
        let surplus = leavers.len().saturating_sub(room);
        let mut errands = Vec::new();
        for index in leavers {
            let man = &mut self.men[index];
            let square = man.at.and_then(|at| self.layout.square_at(at));
            if let Some(square) = square.filter(|_| errands.len() < surplus) {
                let piece = man.piece;
                errands.push(Errand { piece, square });
                man.take_up(None, None);
            }
        }
        errands
    }

    /// The jobs that bring each piece to its post. They number the pieces as a [`Scene`] does.
    fn jobs(&self, posts: &[Post]) -> Vec<Job> {
        let present = (self.men.iter().zip(posts)).filter_map(|(man, post)| Some((man.at?, post)));
        let job = |(piece, (at, post)): (usize, (_, &Post))| {
            let to = post.map(|(square, _)| self.layout.centre(square));
            let job = Job { piece, to };
            (!job.ends_at(at, &self.layout)).then_some(job)
        };
        present.enumerate().filter_map(job).collect()
    }

    /// Puts the pieces where the drags leave them, and lists those that are still to be brought.
    fn settle(
        &mut self,
        posts: &[Post],
        places: &[Option<glam::Vec2>],
    ) -> Result<Vec<Errand>, Error> {
        let mut bring = Vec::new();
        for ((man, &post), &place) in self.men.iter_mut().zip(posts).zip(places) {
            let to = post.map(|(square, _)| self.layout.centre(square));
            match (place, post) {
                (Some(at), _) if !(Job { piece: 0, to }).ends_at(at, &self.layout) => {
                    return Err(Error::Misplaced(at));
                }
                (None, Some((square, _))) => {
                    let piece = man.piece;
                    bring.push(Errand { piece, square });
                }
                _ => {}
            }
            man.take_up(post, place.or(to));
        }
        self.clear_doubts();
        Ok(bring)
    }
}
