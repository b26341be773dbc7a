//! Guesses which moves are best, since alpha-beta is quickest when they come first.

use arrayvec::ArrayVec;
use shakmaty::{Move, MoveList, Position, Role};

use crate::exchange::{booty, loses_material};
use crate::node::Node;
use crate::score::MAX_PLY;
use crate::table::MoveTag;

// The bands that moves fall into, best first. Other quiet moves lie within `MAX_MERIT` of zero.
const FAVOURITE: i16 = i16::MAX;
const SOUND_CAPTURE: i16 = 20_000;
const KILLER: i16 = 15_000;
const MAX_MERIT: i32 = 8_000;
const LOSING_CAPTURE: i16 = -20_000;

/// The capacity of a [`MoveList`].
const MAX_MOVES: usize = 270;

/// Whether `m` neither captures nor makes a queen.
pub fn is_quiet(m: Move) -> bool {
    !m.is_capture() && m.promotion() != Some(Role::Queen)
}

/// Which quiet moves have worked so far in this search.
pub struct Experience {
    /// The last two quiet moves that refuted a line, at each ply.
    killers: [[MoveTag; 2]; MAX_PLY],
    /// How well it has gone to bring a piece to a square, by colour, role and square.
    merit: [[[i16; 64]; 6]; 2],
}

impl Experience {
    /// Starts with none.
    pub fn new() -> Self {
        Self {
            killers: [[MoveTag::default(); 2]; MAX_PLY],
            merit: [[[0; 64]; 6]; 2],
        }
    }

    /// Learns that the quiet move `m` refuted the line to `node`, and that `failed` did not.
    pub fn learn(&mut self, node: &Node, depth: u8, m: Move, failed: &[Move]) {
        let killers = &mut self.killers[node.ply];
        if killers[0] != MoveTag::of(m) {
            *killers = [MoveTag::of(m), killers[0]];
        }
        let reward = (16 * i32::from(depth).pow(2)).min(MAX_MERIT / 4);
        self.adjust_merit(node, m, reward);
        for &other in failed.iter().filter(|&&other| is_quiet(other)) {
            self.adjust_merit(node, other, -reward);
        }
    }

    /// Old merit fades as new merit comes in, which keeps it within `MAX_MERIT`.
    fn adjust_merit(&mut self, node: &Node, m: Move, change: i32) {
        let (side, role, to) = merit_index(node, m);
        let merit = &mut self.merit[side][role][to];
        *merit += (change - i32::from(*merit) * change.abs() / MAX_MERIT) as i16;
    }

    fn promise(&self, node: &Node, m: Move) -> i16 {
        if !is_quiet(m) {
            let band = if loses_material(&node.position, m) {
                LOSING_CAPTURE
            } else {
                SOUND_CAPTURE
            };
            // The biggest victim first, and the smallest attacker among equals.
            band + booty(m) as i16 - m.role() as i16
        } else if self.killers[node.ply].contains(&MoveTag::of(m)) {
            KILLER
        } else {
            let (side, role, to) = merit_index(node, m);
            self.merit[side][role][to]
        }
    }
}

fn merit_index(node: &Node, m: Move) -> (usize, usize, usize) {
    (
        node.position.turn() as usize,
        m.role() as usize - 1,
        m.to().to_usize(),
    )
}

/// Hands out moves best first. It sorts as it goes, since most nodes need only a move or two.
pub struct Picker<'a> {
    moves: &'a mut [Move],
    promise: ArrayVec<i16, MAX_MOVES>,
    picked: usize,
}

impl<'a> Picker<'a> {
    /// Orders `moves` of `node`, with `favourite` first if it is among them.
    pub fn new(
        node: &Node,
        moves: &'a mut MoveList,
        favourite: MoveTag,
        experience: &Experience,
    ) -> Self {
        let promise_of = |&m: &Move| {
            if MoveTag::of(m) == favourite {
                FAVOURITE
            } else {
                experience.promise(node, m)
            }
        };
        Self {
            promise: moves.iter().take(MAX_MOVES).map(promise_of).collect(),
            moves,
            picked: 0,
        }
    }

    /// The moves handed out before the latest one.
    pub fn earlier(&self) -> &[Move] {
        &self.moves[..self.picked.saturating_sub(1)]
    }
}

impl Iterator for Picker<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let next = self.picked;
        let waiting = self.promise.iter().copied().enumerate().skip(next);
        let (best, _) = waiting.max_by_key(|&(_, promise)| promise)?;
        self.moves.swap(next, best);
        self.promise.swap(next, best);
        self.picked += 1;
        Some(self.moves[next])
    }
}
