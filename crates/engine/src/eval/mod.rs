//! Judges a position without looking ahead.
//!
//! Each term has a middlegame and an endgame value, blended by the pieces left on the board. The
//! weights are set from chess principles and have not been tuned.

mod activity;
mod ending;
mod pawns;
mod placement;
mod taper;

use shakmaty::{Board, Chess, Color, Position};

use taper::Taper;

/// What it is worth to have the move.
const TEMPO: i32 = 10;

/// The worth of `position` to the side to move, in centipawns.
pub fn evaluate(position: &Chess) -> i32 {
    let (board, us) = (position.board(), position.turn());
    let balance = (assets(board, us) - assets(board, !us)).blend(board);
    let lead = if balance >= 0 {
        ending::winnable_lead(board, us, balance)
    } else {
        -ending::winnable_lead(board, !us, -balance)
    };
    lead + TEMPO
}

fn assets(board: &Board, side: Color) -> Taper {
    placement::score(board, side) + pawns::score(board, side) + activity::score(board, side)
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
