//! What sets one player apart from another.

use std::ops::Range;

use fastrand::Rng;

/// A way of playing. Each player of a style still has habits of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Lifts and places, and captures in either order.
    Tidy,
    /// Also slides, castles in any order, adjusts, has second thoughts and has accidents.
    Club,
    /// As `Club`, taking 1.3 to 1.8 times as long over everything.
    Slow,
    /// As `Club` at about twice the speed, often before the other hand has left.
    Blitz,
    /// As `Club`, on a board with one sensor dead, stuck or intermittent.
    Faulty,
}

/// One player's pace, and their chance of doing each thing when the occasion arises.
#[derive(Debug, Default)]
pub(super) struct Habits {
    /// Multiplies every duration.
    pub slowness: f64,
    /// The longest that they think about a move, before `slowness`.
    pub longest_thought_ms: u64,
    pub takes_victim_first: f64,
    /// Pushes the victim off with the capturing piece, so that the square is barely empty.
    pub displaces_victim: f64,
    /// Starts a move while the opponent's piece is still in the air.
    pub overlaps: f64,
    pub slides: f64,
    pub rests_in_slide: f64,
    pub castles_rook_first: f64,
    pub castles_with_both_hands: f64,
    /// Puts the pawn on its last rank before exchanging it.
    pub lands_pawn_first: f64,
    pub adjusts: f64,
    pub changes_mind: f64,
    /// Lifts or lands a piece so crookedly that the next sensor feels it.
    pub grazes_neighbour: f64,
    pub knocks_piece: f64,
    pub misplaces_piece: f64,
    /// On a keypad, presses the squares of a castling rook and of a pawn taken en passant.
    pub presses_every_square: f64,
}

impl Habits {
    pub fn draw(style: Style, rng: &mut Rng) -> Self {
        match style {
            Style::Tidy => Self::tidy(rng),
            Style::Club | Style::Faulty => Self::club(rng),
            Style::Slow => {
                let mut habits = Self::club(rng);
                habits.slowness *= between(rng, 1.3..1.8);
                habits
            }
            Style::Blitz => Self::blitz(rng),
        }
    }

    fn tidy(rng: &mut Rng) -> Self {
        Self {
            slowness: between(rng, 0.8..1.25),
            longest_thought_ms: rng.u64(6_000..30_000),
            takes_victim_first: leaning(rng),
            ..Self::default()
        }
    }

    fn club(rng: &mut Rng) -> Self {
        Self {
            displaces_victim: between(rng, 0.0..0.1),
            slides: 0.8 * leaning(rng),
            rests_in_slide: between(rng, 0.0..0.08),
            castles_rook_first: between(rng, 0.0..0.4),
            castles_with_both_hands: between(rng, 0.0..0.5),
            lands_pawn_first: between(rng, 0.2..0.9),
            adjusts: between(rng, 0.01..0.12),
            changes_mind: between(rng, 0.0..0.06),
            grazes_neighbour: between(rng, 0.0..0.05),
            knocks_piece: between(rng, 0.0..0.015),
            misplaces_piece: between(rng, 0.0..0.015),
            presses_every_square: leaning(rng),
            ..Self::tidy(rng)
        }
    }

    fn blitz(rng: &mut Rng) -> Self {
        Self {
            slowness: between(rng, 0.4..0.65),
            longest_thought_ms: rng.u64(3_000..10_000),
            takes_victim_first: between(rng, 0.0..0.4),
            displaces_victim: between(rng, 0.2..0.7),
            overlaps: between(rng, 0.05..0.35),
            rests_in_slide: between(rng, 0.0..0.03),
            castles_with_both_hands: between(rng, 0.2..0.8),
            adjusts: between(rng, 0.0..0.05),
            changes_mind: between(rng, 0.0..0.03),
            grazes_neighbour: between(rng, 0.02..0.08),
            knocks_piece: between(rng, 0.005..0.03),
            ..Self::club(rng)
        }
    }
}

pub(super) fn between(rng: &mut Rng, range: Range<f64>) -> f64 {
    range.start + (range.end - range.start) * rng.f64()
}

/// A chance that is more often near never or always than near a half, as habits are.
fn leaning(rng: &mut Rng) -> f64 {
    let x = rng.f64();
    x * x * (3.0 - 2.0 * x)
}
