//! The transposition table: what the search has already found out about a position.

use crate::moves::MoveTag;
use crate::node::Node;
use crate::score::{Window, hasten_mate};

/// The low bits of the key, the best move, the score, the evaluation, and a [`Stamp`].
type Entry = [i16; 5];
/// The entries that one key may use.
type Bucket = [Entry; 3];

/// Searches are told apart up to this many.
const AGES: u8 = 32;
/// An entry is worth keeping as if it were this many plies shallower for each search since.
const DEPTH_PER_AGE: i32 = 4;
/// A bound replaces one for the same position that is at most this much deeper.
const FRESHNESS_PLIES: i32 = 3;

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// There is no score, only an evaluation.
    Unknown,
    AtMost,
    AtLeast,
    Exact,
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

    /// Whether the true score, which `score` bounds, is known to lie on its side of `guess`.
    pub fn overrules(self, score: i32, guess: i32) -> bool {
        match self {
            Self::Unknown => false,
            Self::AtMost => score <= guess,
            Self::AtLeast => score >= guess,
            Self::Exact => true,
        }
    }
}

/// The result of searching one position.
#[derive(Clone, Copy)]
pub struct Finding {
    pub best: MoveTag,
    pub score: i32,
    /// The evaluation before any correction. It means nothing in check.
    pub raw_eval: i32,
    pub depth: i32,
    pub bound: Bound,
}

impl Finding {
    /// Only an evaluation, which is worth keeping because it takes long to work out.
    pub fn glance(raw_eval: i32) -> Self {
        Self {
            best: MoveTag::NONE,
            score: 0,
            raw_eval,
            depth: 0,
            bound: Bound::Unknown,
        }
    }

    /// Whether a new search to `depth` with `window` would add nothing.
    pub fn settles(self, depth: i32, window: Window) -> bool {
        self.depth >= depth
            && (self.bound == Bound::Exact || self.bound == Bound::of(self.score, window))
    }

    /// The better guess at the position's worth: the score, if it says more than `eval`.
    pub fn refine(self, eval: i32) -> i32 {
        if self.bound.overrules(self.score, eval) {
            self.score
        } else {
            eval
        }
    }
}

/// The caller's memory, in use for one search.
pub struct Table<'a> {
    buckets: &'a mut [Bucket],
    age: u8,
}

impl<'a> Table<'a> {
    /// Uses `words` as they are. `age` counts the searches, so that old entries give way.
    pub fn new(words: &'a mut [i16], age: u8) -> Self {
        let (entries, _) = words.as_chunks_mut();
        Self {
            buckets: entries.as_chunks_mut().0,
            age: age % AGES,
        }
    }

    /// What was last found out about `node`, unless it has been overwritten.
    pub fn get(&self, node: &Node) -> Option<Finding> {
        let bucket = self.buckets.get(self.index(node))?;
        let &[_, best, score, raw_eval, stamp] = bucket.iter().find(|entry| holds(entry, node))?;
        Some(Finding {
            best: MoveTag(best),
            score: hasten_mate(score.into(), -(node.ply as i32)),
            raw_eval: raw_eval.into(),
            depth: Stamp(stamp).depth(),
            bound: Stamp(stamp).bound(),
        })
    }

    /// Keeps `finding` in place of the least useful entry that it may use.
    pub fn put(&mut self, node: &Node, mut finding: Finding) {
        let (index, age) = (self.index(node), self.age);
        let usefulness = |entry: &&mut Entry| match Stamp(entry[4]) {
            _ if holds(entry, node) => i32::MIN,
            Stamp(0) => i32::MIN + 1,
            stamp => stamp.depth() - DEPTH_PER_AGE * stamp.searches_before(age),
        };
        let Some(bucket) = self.buckets.get_mut(index) else {
            return;
        };
        let Some(entry) = bucket.iter_mut().min_by_key(usefulness) else {
            return;
        };
        if holds(entry, node) {
            let old = Stamp(entry[4]);
            let is_better =
                old.depth() > finding.depth + FRESHNESS_PLIES && old.searches_before(age) == 0;
            if is_better && finding.bound != Bound::Exact {
                return;
            }
            if finding.best == MoveTag::NONE {
                finding.best = MoveTag(entry[1]);
            }
        }
        *entry = [
            node.key as i16,
            finding.best.0,
            // Mates are counted from this position, since it can be met again at another ply.
            hasten_mate(finding.score, node.ply as i32) as i16,
            finding.raw_eval as i16,
            Stamp::new(finding.depth, age, finding.bound).0,
        ];
    }

    /// Scales the key to the table, which takes no division and suits any length.
    fn index(&self, node: &Node) -> usize {
        (((node.key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }
}

fn holds(entry: &Entry, node: &Node) -> bool {
    entry[0] == node.key as i16 && entry[4] != 0
}

/// An entry's depth plus one, its age and its bound, from the high bits down. Zero if it is empty.
#[derive(Clone, Copy)]
struct Stamp(i16);

impl Stamp {
    fn new(depth: i32, age: u8, bound: Bound) -> Self {
        Self((depth as i16 + 1) << 7 | i16::from(age) << 2 | bound as i16)
    }

    fn depth(self) -> i32 {
        i32::from(self.0 >> 7) - 1
    }

    fn searches_before(self, age: u8) -> i32 {
        (age.wrapping_sub((self.0 >> 2) as u8) % AGES).into()
    }

    fn bound(self) -> Bound {
        [Bound::Unknown, Bound::AtMost, Bound::AtLeast, Bound::Exact][self.0 as usize & 3]
    }
}
