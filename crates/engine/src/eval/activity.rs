//! What the pieces can do: their freedom, open files, and pressure on the enemy king.

use shakmaty::{Bitboard, Board, Color, Role, attacks};

use super::pawns::guarded_by_pawns;
use super::taper::Taper;

const BISHOP_PAIR: Taper = Taper(28, 45);
const ROOK_ON_OPEN_FILE: Taper = Taper(26, 10);
const ROOK_ON_HALF_OPEN_FILE: Taper = Taper(12, 6);
/// For each enemy piece that a pawn attacks.
const PAWN_THREAT: Taper = Taper(35, 25);
/// The most that an attack on the king counts for before the search sees it win something.
const MAX_KING_ATTACK: i32 = 400;

struct Mover {
    role: Role,
    /// How many safe squares such a piece usually has.
    usual_squares: i32,
    /// For each safe square more than usual.
    freedom: Taper,
    /// The pressure that it adds by bearing on the squares round the enemy king.
    menace: i32,
}

#[rustfmt::skip]
const MOVERS: [Mover; 4] = [
    Mover { role: Role::Knight, usual_squares: 4, freedom: Taper(4, 4), menace: 2 },
    Mover { role: Role::Bishop, usual_squares: 6, freedom: Taper(4, 4), menace: 1 },
    Mover { role: Role::Rook, usual_squares: 6, freedom: Taper(2, 4), menace: 2 },
    Mover { role: Role::Queen, usual_squares: 12, freedom: Taper(1, 2), menace: 3 },
];

/// The worth of what `side`'s pieces can do.
pub fn score(board: &Board, side: Color) -> Taper {
    let has_bishop_pair = board.by_piece(side.bishop()).more_than_one();
    let their_pieces = board.by_color(!side) & !board.pawns();
    let threatened = their_pieces & guarded_by_pawns(board, side);
    reach(board, side)
        + rook_files(board, side)
        + BISHOP_PAIR * has_bishop_pair.into()
        + PAWN_THREAT * threatened.count() as i32
}

fn reach(board: &Board, side: Color) -> Taper {
    let safe = !board.by_color(side) & !guarded_by_pawns(board, !side);
    let king_ring = board
        .king_of(!side)
        .map_or(Bitboard::EMPTY, attacks::king_attacks);
    let mut freedom = Taper::default();
    let mut pressure = 0;
    for mover in &MOVERS {
        let piece = mover.role.of(side);
        for square in board.by_piece(piece) {
            let reach = attacks::attacks(square, piece, board.occupied());
            freedom += mover.freedom * ((reach & safe).count() as i32 - mover.usual_squares);
            if reach.intersects(king_ring) {
                pressure += mover.menace + (reach & king_ring).count() as i32;
            }
        }
    }
    // Squared, because attackers together are far more dangerous than each alone.
    freedom + Taper((pressure * pressure).min(MAX_KING_ATTACK), 0)
}

fn rook_files(board: &Board, side: Color) -> Taper {
    let mut total = Taper::default();
    for rook in board.by_piece(side.rook()) {
        let pawns = board.pawns() & Bitboard::from_file(rook.file());
        if pawns.is_empty() {
            total += ROOK_ON_OPEN_FILE;
        } else if pawns.is_disjoint(board.by_color(side)) {
            total += ROOK_ON_HALF_OPEN_FILE;
        }
    }
    total
}
