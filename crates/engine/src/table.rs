//! The transposition table: what the search has already found out about a position.

use shakmaty::Move;

use crate::node::Node;
use crate::score::{Window, hasten_mate};

/// One entry of the transposition table. It takes eight bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    /// The low bits of the key. The high bits chose the slot.
    check: u16,
    best: MoveTag,
    /// Mates are counted from this position, since it can be met again at another ply.
    score: i16,
    depth: u8,
    /// `None` while the slot is empty.
    bound: Option<Bound>,
}

/// Names a move in two bytes. It is only ever compared with legal moves, so a hash collision
/// cannot lead to an illegal one. The default names no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveTag(pub u16);

impl MoveTag {
    /// The tag of `m`, which no other move of the same position shares.
    pub fn of(m: Move) -> Self {
        let from = m.from().map_or(0, u16::from);
        let promotion = m.promotion().map_or(0, u16::from);
        Self(promotion << 12 | from << 6 | u16::from(m.to()))
    }
}

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bound {
    AtMost,
    Exact,
    AtLeast,
}

impl Bound {
    /// What a search with `window` has proved by returning `score`.
    pub fn of(score: i32, window: Window) -> Self {
        if score <= window.alpha {
            Self::AtMost
        } else if score >= window.beta {
            Self::AtLeast
        } else {
            Self::Exact
        }
    }
}

/// The result of searching one position.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub best: MoveTag,
    pub score: i32,
    pub depth: u8,
    pub bound: Bound,
}

impl Finding {
    /// Whether a new search to `depth` with `window` would add nothing.
    pub fn settles(self, depth: u8, window: Window) -> bool {
        self.depth >= depth
            && match self.bound {
                Bound::AtMost => self.score <= window.alpha,
                Bound::Exact => true,
                Bound::AtLeast => self.score >= window.beta,
            }
    }
}

/// The caller's slots, in use for one search.
pub(crate) struct Table<'a>(&'a mut [Slot]);

impl<'a> Table<'a> {
    /// Empties as many of `slots` as a search of `nodes` could fill, and leaves the rest alone.
    pub fn new(slots: &'a mut [Slot], nodes: u64) -> Self {
        let len = nodes.min(slots.len() as u64) as usize;
        let slots = &mut slots[..len];
        slots.fill(Slot::default());
        Self(slots)
    }

    /// What was last found out about `node`, unless it has been overwritten.
    pub fn get(&self, node: &Node) -> Option<Finding> {
        let slot = self
            .0
            .get(self.index(node))
            .filter(|slot| slot.check == node.key as u16)?;
        Some(Finding {
            best: slot.best,
            score: hasten_mate(slot.score.into(), -(node.ply as i32)),
            depth: slot.depth,
            bound: slot.bound?,
        })
    }

    /// Keeps `finding` in place of whatever its slot held.
    pub fn put(&mut self, node: &Node, finding: Finding) {
        if let Some(slot) = self.0.get_mut(self.index(node)) {
            *slot = Slot {
                check: node.key as u16,
                best: finding.best,
                score: hasten_mate(finding.score, node.ply as i32) as i16,
                depth: finding.depth,
                bound: Some(finding.bound),
            };
        }
    }

    /// Scales the key to the table, which takes no division and suits any length.
    fn index(&self, node: &Node) -> usize {
        (((node.key >> 32) * self.0.len() as u64) >> 32) as usize
    }
}

const _: () = assert!(size_of::<Slot>() == 8);
