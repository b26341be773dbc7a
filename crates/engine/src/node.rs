//! A position as the search carries it.

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position};

/// A position and its place in the search tree.
pub struct Node {
    /// The position itself.
    pub position: Chess,
    /// Its Zobrist hash.
    pub key: u64,
    /// How far it is from the root.
    pub ply: usize,
    /// Whether the side to move is in check.
    pub in_check: bool,
    /// How many plies back the same position could have stood.
    pub reversible_plies: usize,
    /// Whether it was reached by passing the turn.
    pub follows_pass: bool,
}

impl Node {
    /// The node that a search of `position` starts from.
    pub fn root(position: Chess) -> Self {
        Self {
            key: key_of(&position),
            ply: 0,
            in_check: position.is_check(),
            reversible_plies: position.halfmoves() as usize,
            follows_pass: false,
            position,
        }
    }

    /// The node after the legal move `m`.
    pub fn after(&self, m: Move) -> Self {
        let mut position = self.position.clone();
        let updated = position.update_zobrist_hash(Zobrist64(self.key), m, EnPassantMode::Legal);
        position.play_unchecked(m);
        Self {
            key: updated.map_or_else(|| key_of(&position), u64::from),
            ply: self.ply + 1,
            in_check: position.is_check(),
            reversible_plies: if m.is_zeroing() {
                0
            } else {
                self.reversible_plies.saturating_add(1)
            },
            follows_pass: false,
            position,
        }
    }

    /// The node after passing the turn, unless that would leave the king in check.
    pub fn after_pass(&self) -> Option<Self> {
        Some(Self {
            ply: self.ply + 1,
            reversible_plies: 0,
            follows_pass: true,
            ..Self::root(self.position.clone().swap_turn().ok()?)
        })
    }

    /// Whether the side to move has only king and pawns, and so may be short of harmless moves.
    pub fn risks_zugzwang(&self) -> bool {
        let board = self.position.board();
        self.position.us().is_subset(board.kings() | board.pawns())
    }
}

/// The hash that stands for `position` in the table and in repetitions.
pub fn key_of(position: &Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}
