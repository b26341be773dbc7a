//! Pawn structure: weak pawns, passed pawns and the king's shelter.

use shakmaty::{Bitboard, Board, Color, File, Square};

use super::taper::Taper;

const DOUBLED: Taper = Taper(-10, -20);
const ISOLATED: Taper = Taper(-10, -12);
const DEFENDED: Taper = Taper(6, 6);
/// For each unit of a passed pawn's threat.
const PASSED: Taper = Taper(4, 7);
/// For each unit of threat, and each step by which our king is the nearer to the pawn's path.
const ESCORTED: Taper = Taper(0, 1);
/// For each file at or beside the king with no pawn close in front.
const GAP_IN_SHELTER: Taper = Taper(-18, 0);

/// How much a passed pawn threatens, by its rank.
const THREAT: [i32; 8] = [0, 1, 1, 3, 6, 11, 17, 0];

/// The worth of the way `side`'s pawns stand.
pub fn score(board: &Board, side: Color) -> Taper {
    let ours = board.by_piece(side.pawn());
    let their_paths = ahead(board.by_piece((!side).pawn()), !side);
    let shadowed = ours & ahead(ours, !side);
    let isolated = ours & !beside(ahead(ours, side) | ours | ahead(ours, !side));
    let passed = ours & !(their_paths | beside(their_paths) | shadowed);

    DOUBLED * count(shadowed)
        + ISOLATED * count(isolated)
        + DEFENDED * count(ours & guarded_by_pawns(board, side))
        + GAP_IN_SHELTER * gaps_in_shelter(board, side)
        + passed
            .into_iter()
            .map(|pawn| passed_pawn(board, side, pawn))
            .sum()
}

/// The squares that `side`'s pawns attack.
pub fn guarded_by_pawns(board: &Board, side: Color) -> Bitboard {
    beside(advance(board.by_piece(side.pawn()), side, 1))
}

fn passed_pawn(board: &Board, side: Color, pawn: Square) -> Taper {
    let Some(next) = advance(pawn.into(), side, 1).first() else {
        return Taper::default();
    };
    let threat = THREAT[side.relative_rank(pawn.rank()).to_usize()];
    let threat = if board.occupied().contains(next) {
        threat * 2 / 3
    } else {
        threat
    };
    let steps_for = |side| {
        board
            .king_of(side)
            .map_or(0, |king| king.distance(next) as i32)
    };
    (PASSED + ESCORTED * (steps_for(!side) - steps_for(side))) * threat
}

fn gaps_in_shelter(board: &Board, side: Color) -> i32 {
    let king = board.by_piece(side.king());
    let front = king | beside(king);
    let pawns = board.by_piece(side.pawn());
    count(front & !(pawns | advance(pawns, !side, 1) | advance(pawns, !side, 2)))
}

/// Every square in front of one of `squares`, as `side` faces.
fn ahead(squares: Bitboard, side: Color) -> Bitboard {
    let mut path = advance(squares, side, 1);
    path |= advance(path, side, 1);
    path |= advance(path, side, 2);
    path | advance(path, side, 4)
}

fn advance(squares: Bitboard, side: Color, ranks: i32) -> Bitboard {
    squares.shift(side.fold_wb(8, -8) * ranks)
}

fn beside(squares: Bitboard) -> Bitboard {
    const A_FILE: Bitboard = Bitboard::from_file(File::A);
    const H_FILE: Bitboard = Bitboard::from_file(File::H);
    (squares & !A_FILE).shift(-1) | (squares & !H_FILE).shift(1)
}

fn count(squares: Bitboard) -> i32 {
    squares.count() as i32
}
