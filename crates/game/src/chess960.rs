//! The starting positions of Chess960.

use shakmaty::{Board, CastlingMode, Chess, Color, File, Role, Setup, Square};

/// How many there are. They are numbered from 0.
pub const CHESS960_POSITIONS: u16 = 960;

/// The position with this number in Scharnagl's scheme, in which 518 is the usual one.
pub fn chess960(number: u16) -> Option<Chess> {
    if number >= CHESS960_POSITIONS {
        return None;
    }
    let number = usize::from(number);
    let mut rank = [None; 8];
    rank[number % 4 * 2 + 1] = Some(Role::Bishop);
    rank[number / 4 % 4 * 2] = Some(Role::Bishop);
    let mut pairs = (0..4).flat_map(|first| (first + 1..5).map(move |second| (first, second)));
    let (first_knight, second_knight) = pairs.nth(number / 96)?;
    // Each piece takes the nth of the files that are still free.
    for (role, nth) in [
        (Role::Queen, number / 16 % 6),
        (Role::Knight, second_knight),
        (Role::Knight, first_knight),
        (Role::Rook, 0),
        (Role::King, 0),
        (Role::Rook, 0),
    ] {
        *rank.iter_mut().filter(|file| file.is_none()).nth(nth)? = Some(role);
    }

    let mut board = Board::new();
    for (file, role) in File::ALL.into_iter().zip(rank) {
        for colour in Color::ALL {
            board.set_piece_at(
                Square::from_coords(file, colour.backrank()),
                role?.of(colour),
            );
        }
    }
    let setup = Setup {
        castling_rights: board.rooks(),
        board,
        ..Setup::initial()
    };
    setup.position(CastlingMode::Chess960).ok()
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;
    use alloc::string::{String, ToString};

    use shakmaty::Position;

    use super::*;

    fn back_rank(number: u16) -> String {
        chess960(number).unwrap().board().to_string()[..8].into()
    }

    #[test]
    fn positions_carry_their_published_numbers() {
        assert_eq!(
            [0, 518, 959].map(back_rank),
            ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"]
        );
        assert_eq!(chess960(960), None);
    }

    #[test]
    fn all_positions_differ() {
        assert_eq!((0..960).map(back_rank).collect::<BTreeSet<_>>().len(), 960);
    }
}
