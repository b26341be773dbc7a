//! Where every piece stands, and the plans that change it.

use alloc::vec::Vec;
use core::cell::Cell;

use glam::Vec2;
use shakmaty::{Board, Color, Move, Piece, Role, Square};

use crate::jobs::{self, Post};
use crate::scene::{Scene, cheapest};
use crate::schedule::schedule;
use crate::{Budget, Error, Layout, check};

/// The magnet takes hold at the first point, follows straight lines, and lets go at the last.
pub type Drag = Vec<Vec2>;

/// One physical piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Man {
    /// What it looks like.
    pub piece: Piece,
    /// What it plays as. This differs only for a pawn that stands in for a piece the set lacks.
    pub role: Role,
    /// Its square, unless it is parked.
    pub square: Option<Square>,
    /// Its centre.
    pub at: Vec2,
}

/// A full set and a spare queen a side, each on a square or parked, and the magnet below them.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) men: Vec<Man>,
    pub(crate) magnet: Vec2,
}

/// Drags that have passed the collision check.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan<'a> {
    /// The drags, in order.
    pub drags: Vec<Drag>,
    /// How long they take at the layout's speeds, with the empty travel before each.
    pub seconds: f32,
    /// The table once they are done.
    pub after: Table<'a>,
}

impl<'a> Table<'a> {
    /// A table that shows `board`, with the rest of the set parked and the magnet in the middle.
    pub fn new(layout: &'a Layout, board: &Board) -> Result<Self, Error> {
        let side_mm = 8.0 * layout.sizes.square_mm;
        let set = Board::new().into_iter().map(|(_, piece)| piece);
        let men = (set.chain(Color::ALL.map(Color::queen))).map(|piece| Man {
            piece,
            role: piece.role,
            square: None,
            at: Vec2::ZERO,
        });
        let mut table = Self {
            layout,
            men: men.collect(),
            magnet: Vec2::splat(side_mm / 2.0),
        };
        let posts = jobs::posts_for(&table, board)?;
        let mut free: Vec<Vec2> = layout.cells[layout.slots()]
            .iter()
            .map(|slot| slot.at)
            .collect();
        for (man, post) in table.men.iter_mut().zip(posts) {
            man.take_up(post);
            // A spare is handiest beside the rank where its side promotes.
            let corner = Vec2::new(0.0, man.piece.color.fold_wb(side_mm, 0.0));
            let slot = cheapest(free.iter().copied(), |slot| slot.distance(corner));
            let place = man.square.map(|square| layout.centre(square)).or(slot);
            man.at = place.ok_or(Error::NoWay(corner))?;
            free.retain(|&slot| slot != man.at);
        }
        Ok(table)
    }

    /// All 34 pieces, always in the same order.
    pub fn men(&self) -> &[Man] {
        &self.men
    }

    /// Plans a move, whose legality is the caller's business.
    ///
    /// A promoted pawn is swapped for a parked piece, or stands in for one if none is parked.
    pub fn plan_move(&self, played: Move, budget: Budget) -> Result<Plan<'a>, Error> {
        self.plan(&jobs::posts_after(self, played)?, budget)
    }

    /// Plans the way to any position: a takeback, a reset, or a study to set up.
    pub fn plan_position(&self, board: &Board, budget: Budget) -> Result<Plan<'a>, Error> {
        self.plan(&jobs::posts_for(self, board)?, budget)
    }

    fn plan(&self, posts: &[Post], budget: Budget) -> Result<Plan<'a>, Error> {
        let work_left = Cell::new(budget.0);
        let scene = Scene::new(self, &work_left);
        let steps = schedule(&scene, &jobs::jobs(self, posts))?;
        let seconds = scene.seconds(&steps);
        let mut after = self.clone();
        after.magnet = steps.last().map_or(self.magnet, |step| step.end());
        let drags: Vec<Drag> = steps.into_iter().map(|step| step.path).collect();
        let slots = &self.layout.cells[self.layout.slots()];
        for ((man, &post), at) in after.men.iter_mut().zip(posts).zip(check(self, &drags)?) {
            man.take_up(post);
            man.at = at;
            let in_place = match man.square {
                Some(square) => at == self.layout.centre(square),
                None => slots.iter().any(|slot| slot.at == at),
            };
            if !in_place {
                return Err(Error::Misplaced(at));
            }
        }
        Ok(Plan {
            drags,
            seconds,
            after,
        })
    }
}

impl Man {
    fn take_up(&mut self, post: Post) {
        self.square = post.map(|(square, _)| square);
        self.role = post.map_or(self.piece.role, |(_, role)| role);
    }
}
