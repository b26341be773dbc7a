//! Counts what a run of captures on one square wins, without searching it.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square};

/// The value of a piece as beginners learn it, in centipawns.
pub const fn worth(role: Role) -> i32 {
    match role {
        Role::Pawn => 100,
        Role::Knight | Role::Bishop => 300,
        Role::Rook => 500,
        Role::Queen => 900,
        Role::King => 10_000,
    }
}

/// The material that `m` gains at once, by capture and by promotion.
pub fn booty(m: Move) -> i32 {
    let promotion = m
        .promotion()
        .map_or(0, |role| worth(role) - worth(Role::Pawn));
    m.capture().map_or(0, worth) + promotion
}

/// The centipawns that `m` wins, or loses if negative, once both sides have taken on its square
/// for as long as it suits them. Pins and checks are not noticed.
pub fn exchange_gain(position: &Chess, m: Move) -> i32 {
    let (Some(from), false) = (m.from(), m.is_castle()) else {
        return 0;
    };
    let board = position.board();
    let at_stake = m.promotion().unwrap_or(m.role());
    booty(m)
        - gain_by_taking(
            board,
            board.occupied().without(from),
            !position.turn(),
            at_stake,
            m.to(),
        )
}

/// Whether the capture or promotion `m` costs more than it gains. Pins are not noticed.
pub fn loses_material(position: &Chess, m: Move) -> bool {
    let at_stake = m.promotion().unwrap_or(m.role());
    if booty(m) >= worth(at_stake) {
        return false;
    }
    let board = position.board();
    let occupied = m
        .from()
        .map_or(board.occupied(), |from| board.occupied().without(from));
    booty(m) < gain_by_taking(board, occupied, !position.turn(), at_stake, m.to())
}

/// What `side` gains by taking `victim` on `square`, if both sides stop when it suits them.
fn gain_by_taking(
    board: &Board,
    occupied: Bitboard,
    side: Color,
    victim: Role,
    square: Square,
) -> i32 {
    let attackers = board.attacks_to(square, side, occupied) & occupied;
    let cheapest = Role::ALL
        .into_iter()
        .find_map(|role| Some((role, (attackers & board.by_role(role)).first()?)));
    cheapest.map_or(0, |(role, from)| {
        let reply = gain_by_taking(board, occupied.without(from), !side, role, square);
        (worth(victim) - reply).max(0)
    })
}

#[cfg(test)]
mod tests {
    use shakmaty::{CastlingMode, fen::Fen, san::San};

    use super::*;

    fn loses(fen: &str, san: &str) -> bool {
        let fen: Fen = fen.parse().unwrap();
        let position = fen.into_position(CastlingMode::Standard).unwrap();
        let m = san.parse::<San>().unwrap().to_move(&position).unwrap();
        loses_material(&position, m)
    }

    #[test]
    fn a_rook_behind_a_rook_joins_in() {
        assert!(loses("3r3k/8/8/3p4/8/8/3R4/7K w", "Rxd5"));
        assert!(!loses("3r3k/8/8/3p4/8/8/3R4/3R3K w", "Rxd5"));
    }

    #[test]
    fn a_king_cannot_take_back_on_a_guarded_square() {
        assert!(loses("6k1/5p2/8/8/8/8/8/5R1K w", "Rxf7"));
        assert!(!loses("6k1/5p2/8/6N1/8/8/8/5R1K w", "Rxf7"));
    }
}
