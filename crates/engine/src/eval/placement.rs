//! What each piece is worth on each square, worked out at compile time from a few rules of thumb.

use shakmaty::{Board, Color, Role, Square};

use super::taper::Taper;

/// By role and square, as White sees the board.
static TABLES: [[Taper; 64]; 6] = {
    let mut tables = [[Taper(0, 0); 64]; 6];
    let mut index = 0;
    while index < 6 * 64 {
        let (role, square) = (index / 64, index % 64);
        tables[role][square] = value(Role::ALL[role], Square::ALL[square]);
        index += 1;
    }
    tables
};

/// The worth of `side`'s pieces where they stand.
pub fn score(board: &Board, side: Color) -> Taper {
    let mut total = Taper::default();
    for (role, table) in Role::ALL.into_iter().zip(&TABLES) {
        let pieces = board.by_piece(role.of(side));
        for square in side.fold_wb(pieces, pieces.flip_vertical()) {
            total += table[square.to_usize()];
        }
    }
    total
}

/// From 0 in a corner to 6 on the four middle squares.
pub const fn centrality(square: Square) -> i32 {
    from_edge(square.file() as i32) + from_edge(square.rank() as i32)
}

/// From 0 on an outer file or rank to 3 on a middle one.
const fn from_edge(line: i32) -> i32 {
    if line < 4 { line } else { 7 - line }
}

const fn value(role: Role, square: Square) -> Taper {
    let rank = square.rank() as i32;
    let inward = from_edge(square.file() as i32);
    let centre = centrality(square) - 3;
    let undeveloped = (rank == 0) as i32;
    match role {
        // Middle pawns should claim space; those on the wings have a king to shelter.
        Role::Pawn => {
            let claim = [0, 0, 1, 4, 5, 5, 5, 0][rank as usize];
            let space = [0, 0, 3, 9][inward as usize] * claim;
            Taper(80 + space, 100 + 3 * rank)
        }
        Role::Knight => Taper(
            320 + 6 * centre + 2 * rank - 6 * undeveloped,
            305 + 7 * centre,
        ),
        Role::Bishop => Taper(330 + 3 * centre - 14 * undeveloped, 320 + 4 * centre),
        Role::Rook => {
            let seventh = 16 * (rank == 6) as i32;
            Taper(460 + 4 * inward + seventh, 540 + seventh)
        }
        Role::Queen => Taper(960 + centre, 980 + 6 * centre),
        // The king hides where castling puts it, and comes out once it is safe.
        Role::King => {
            let hidden = [25, 35, 5, -5][inward as usize];
            Taper(hidden - 22 * rank, 11 * centre)
        }
    }
}
