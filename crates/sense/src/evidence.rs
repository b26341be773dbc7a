//! What the sensors have shown lately. All explanations share it.

use shakmaty::{Bitboard, Board, Square, attacks};

use crate::costs::{self, Cost};
use crate::debounce::Change;
use crate::diary::Diary;

/// A neighbouring sensor fires within this long of a landing.
pub(crate) const NEIGHBOUR_MS: u64 = 80;

#[derive(Clone, Copy, Default)]
struct History {
    lifted_ms: u64,
    landed_ms: u64,
    /// What its last touch cost as noise.
    touch_price: i16,
    /// What it costs now to disagree with this square.
    doubt: i16,
}

pub(crate) struct Evidence {
    /// The debounced reading.
    pub occupied: Bitboard,
    /// Which piece is where, on a board that can tell.
    pub pieces: Option<Board>,
    /// Sensors that have ever changed.
    pub seen_working: Bitboard,
    /// When any square last changed.
    pub changed_ms: u64,
    pub diary: Diary,
    history: [History; 64],
    ageing: Bitboard,
    beside_a_landing: Bitboard,
}

impl Evidence {
    pub fn new(now_ms: u64, occupied: Bitboard, pieces: Option<Board>) -> Self {
        let history = History {
            lifted_ms: now_ms,
            landed_ms: now_ms,
            ..History::default()
        };
        Self {
            occupied,
            pieces,
            seen_working: Bitboard::EMPTY,
            changed_ms: now_ms,
            diary: Diary::default(),
            history: [history; 64],
            ageing: Bitboard::FULL,
            beside_a_landing: Bitboard::EMPTY,
        }
    }

    /// Notes one edge, or both edges of a blip. `slide_gap_ms` is the longest that a sliding
    /// piece spends between two sensors.
    pub fn note(&mut self, change: Change, slide_gap_ms: u64, drops_out: bool) {
        let square = change.square;
        let mut at_ms = change.first_edge_ms;
        if self.occupied.contains(square) == change.occupied {
            self.flip(square, at_ms);
            at_ms = change.last_edge_ms;
        }
        let lasted_ms = at_ms.saturating_sub(self.edge_ms(square));
        let price = match change.occupied {
            true if drops_out => costs::DROPOUT,
            true => costs::PUT_BACK,
            false => self.price_of_a_visit(square, lasted_ms, slide_gap_ms),
        };
        self.flip(square, at_ms);
        self.history[square as usize].touch_price = price as i16;
    }

    /// Brings the cost of each disagreement up to date.
    pub fn age(&mut self, now_ms: u64) {
        for square in self.ageing {
            let age_ms = now_ms.saturating_sub(self.edge_ms(square));
            let ramp = if !self.occupied.contains(square) {
                costs::IN_THE_AIR
            } else if self.beside_a_landing.contains(square) {
                costs::STRAY_BESIDE_A_LANDING
            } else {
                costs::STRAY
            };
            self.history[square as usize].doubt = ramp.at(age_ms) as i16;
            self.ageing.set(square, age_ms < costs::AGEING_MS.into());
        }
    }

    /// Squares on which the reading differs from `board`.
    pub fn differences(&self, board: &Board) -> Bitboard {
        match &self.pieces {
            Some(pieces) => differences(pieces, board),
            None => self.occupied ^ board.occupied(),
        }
    }

    pub fn doubt(&self, square: Square) -> Cost {
        self.history[square as usize].doubt.into()
    }

    pub fn touch_price(&self, square: Square) -> Cost {
        self.history[square as usize].touch_price.into()
    }

    pub fn lifted_ms(&self, square: Square) -> u64 {
        self.history[square as usize].lifted_ms
    }

    pub fn landed_ms(&self, square: Square) -> u64 {
        self.history[square as usize].landed_ms
    }

    /// When the square last changed.
    pub fn edge_ms(&self, square: Square) -> u64 {
        self.lifted_ms(square).max(self.landed_ms(square))
    }

    /// Those of `squares` that last changed at or before `ms`.
    pub fn still_since(&self, squares: Bitboard, ms: u64) -> Bitboard {
        let squares = squares.into_iter();
        squares
            .filter(|&square| self.edge_ms(square) <= ms)
            .collect()
    }

    /// Whether the last landing on `square` came within `gap_ms` of a lift from `behind` it.
    pub fn was_slid_onto(&self, square: Square, behind: Bitboard, gap_ms: u64) -> bool {
        let mut around = (attacks::king_attacks(square) & behind & self.seen_working).into_iter();
        around.any(|other| self.lifted_ms(other).abs_diff(self.landed_ms(square)) <= gap_ms)
    }

    /// How long the square stayed as it was before its last change.
    pub fn last_spell_ms(&self, square: Square) -> u64 {
        self.lifted_ms(square).abs_diff(self.landed_ms(square))
    }

    fn flip(&mut self, square: Square, at_ms: u64) {
        if self.occupied.contains(square) {
            self.history[square as usize].lifted_ms = at_ms;
        } else {
            let around = attacks::king_attacks(square) & self.seen_working & self.occupied;
            let together = |&other: &Square| self.landed_ms(other).abs_diff(at_ms) <= NEIGHBOUR_MS;
            let beside: Bitboard = around.into_iter().filter(together).collect();
            // Either of two sensors that fire together may be the neighbour.
            self.beside_a_landing.set(square, beside.any());
            self.beside_a_landing |= beside;
            self.history[square as usize].landed_ms = at_ms;
        }
        self.occupied.toggle(square);
        self.diary
            .note(at_ms, square, self.occupied.contains(square));
        self.seen_working.add(square);
        self.ageing.add(square);
        self.changed_ms = self.changed_ms.max(at_ms);
    }

    fn price_of_a_visit(&self, square: Square, lasted_ms: u64, slide_gap_ms: u64) -> Cost {
        let mut price = costs::VISITED.at(lasted_ms);
        if self.was_slid_onto(square, Bitboard::FULL, slide_gap_ms) {
            price = price.min(costs::SLID_OVER.at(lasted_ms));
        }
        if self.beside_a_landing.contains(square) && lasted_ms < 1_000 {
            price = price.min(costs::NEIGHBOUR_FIRED);
        }
        price
    }
}

/// Squares on which two boards hold different things.
pub fn differences(a: &Board, b: &Board) -> Bitboard {
    let by_role = shakmaty::Role::ALL.map(|role| a.by_role(role) ^ b.by_role(role));
    let by_colour = a.white() ^ b.white();
    by_role.into_iter().fold(by_colour, |all, one| all | one)
}
