//! Judges a position without looking ahead.
//!
//! Each term has a middlegame and an endgame weight, blended by the pieces left on the board. The
//! weights are all in `weights.rs`, which the tuner writes. This module is public for its sake.

mod camp;
mod ending;
mod king;
mod ledger;
mod lone_pawn;
mod pawns;
mod pieces;
mod taper;
mod threats;
mod weights;

use shakmaty::{ByColor, Chess, Color, Position};

pub use ending::{FULL_SCALE, known, scale};
pub use ledger::{ATTACK_DIVISOR, Ledger};
pub use taper::{OPENING_PHASE, Taper, phase};
pub use weights::Term;

use crate::score::MAX_CENTIPAWNS;
use camp::Camp;
use ledger::Total;

/// The worth of `position` to the side to move, in centipawns.
pub fn evaluate(position: &Chess) -> i32 {
    let worth = known(position).unwrap_or_else(|| {
        let (board, us) = (position.board(), position.turn());
        let totals = assess::<Total>(position);
        let lead = (totals.get(us).worth() - totals.get(!us).worth()).blend(phase(board));
        lead * scale(board, if lead >= 0 { us } else { !us }) / FULL_SCALE
    });
    worth.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)
}

/// Draws up an account of each side's assets.
pub fn assess<L: Ledger + Default>(position: &Chess) -> ByColor<L> {
    let mut ledgers = ByColor::<L>::default();
    let mut white = Camp::new(position.board(), Color::White);
    let mut black = Camp::new(position.board(), Color::Black);
    // The pieces come first, since the other terms need to know what both sides attack.
    pieces::score(&mut white, &black.opposite(), &mut ledgers.white);
    pieces::score(&mut black, &white.opposite(), &mut ledgers.black);
    for (side, us, them) in [
        (Color::White, &white, &black),
        (Color::Black, &black, &white),
    ] {
        let (them, ledger) = (&them.opposite(), ledgers.get_mut(side));
        pawns::score(us, them, ledger);
        king::score(us, them, ledger);
        threats::score(us, them, ledger);
        ledger.add_if(Term::MayCastle, 0, position.castles().has_color(side));
        ledger.add_if(Term::Tempo, 0, position.turn() == side);
    }
    ledgers
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, fen::Fen};

    use super::*;

    fn score(fen: &str) -> i32 {
        let fen: Fen = fen.parse().unwrap();
        evaluate(&fen.into_position(CastlingMode::Standard).unwrap())
    }

    #[test]
    fn neither_colour_is_favoured() {
        let mut position = Chess::new();
        for ply in 0..300 {
            let mirrored = position
                .to_setup(shakmaty::EnPassantMode::Legal)
                .into_mirrored();
            let mirrored = mirrored.position(CastlingMode::Standard).unwrap();
            assert_eq!(evaluate(&position), evaluate(&mirrored), "{position:?}");
            let moves = position.legal_moves();
            let Some(&m) = moves.iter().cycle().nth(ply * 7) else {
                break;
            };
            position.play_unchecked(m);
        }
    }

    #[test]
    fn a_lone_bishop_is_worth_less_than_a_pawn() {
        assert!(score("4k3/8/8/8/8/8/4B3/4K3 w") < score("4k3/8/8/8/8/8/4P3/4K3 w"));
    }

    #[test]
    fn a_king_is_safer_behind_its_pawns() {
        let sheltered = score("r2q1rk1/5ppp/8/8/8/8/5PPP/R2Q1RK1 w");
        let exposed = score("r2q1rk1/5ppp/8/8/8/8/5PPP/RK1Q1R2 w");
        assert!(sheltered > exposed);
    }
}
