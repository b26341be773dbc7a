//! King and pawn against king, solved at compile time. The pawn plays up the board.
//!
//! For each place of the pawn and its king, one bitboard holds the squares where the defending
//! king loses. So a step of the solution handles all of the defender's squares at once.

use shakmaty::{Bitboard, Color, File, Square, attacks};

use crate::geometry::{beside, north, south};

/// By the pawn's file (a to d), its rank (second to seventh) and its king's square: where the
/// defender loses if the pawn's side is to move. It takes 12 KiB.
static LOSSES: [[[u64; 64]; 6]; 4] = [
    const { solve(0) },
    const { solve(1) },
    const { solve(2) },
    const { solve(3) },
];

/// Whether the side with the pawn wins.
pub fn wins(pawn: Square, king: Square, defender: Square, has_move: bool) -> bool {
    let mirror = if pawn.file() > File::D { 7 } else { 0 };
    let [pawn, king, defender] = [pawn, king, defender].map(|square| square.to_usize() ^ mirror);
    let losses = LOSSES[pawn % 8][(pawn / 8).clamp(1, 6) - 1][king];
    let losses = if has_move {
        losses
    } else {
        helpless(pawn, king, losses)
    };
    losses & 1 << defender != 0
}

/// Works back from the seventh rank, since a pawn's fate depends only on the ranks ahead.
const fn solve(file: usize) -> [[u64; 64]; 6] {
    let mut ranks = [[0; 64]; 6];
    let mut rank = ranks.len();
    while rank > 0 {
        rank -= 1;
        let pawn = 8 * (rank + 1) + file;
        let mut king = 0;
        while king < 64 {
            ranks[rank][king] = won_by_pushing(&ranks, pawn, king) & possible(pawn, king);
            king += 1;
        }
        while add_king_moves(&mut ranks[rank], pawn) {}
    }
    ranks
}

const fn won_by_pushing(ranks: &[[u64; 64]; 6], pawn: usize, king: usize) -> u64 {
    let (next, rank) = (pawn + 8, pawn / 8 - 1);
    let won = if king == next {
        0
    } else if next >= 56 {
        // The new queen, or rook if a queen would stalemate, only has to survive.
        if around(1 << king) & 1 << next != 0 {
            !0
        } else {
            !around(1 << next)
        }
    } else if rank == 0 && king != next + 8 {
        helpless(next, king, ranks[1][king]) | helpless(next + 8, king, ranks[2][king])
    } else {
        helpless(next, king, ranks[rank + 1][king])
    };
    won & !(1 << next)
}

/// Adds what a king move wins, given what is known to win so far. Says whether that was anything.
const fn add_king_moves(losses: &mut [u64; 64], pawn: usize) -> bool {
    let (mut has_grown, mut to) = (false, 0);
    while to < 64 {
        let won = if to == pawn {
            0
        } else {
            helpless(pawn, to, losses[to])
        };
        let mut origins = attacks::king_attacks(Square::ALL[to]).0;
        while won != 0 && origins != 0 {
            let from = origins.trailing_zeros() as usize;
            if won & !losses[from] != 0 {
                let grown = losses[from] | (won & possible(pawn, from));
                has_grown |= grown != losses[from];
                losses[from] = grown;
            }
            origins &= origins - 1;
        }
        to += 1;
    }
    has_grown
}

/// Where the defender, to move, has a move and only moves into `losses`.
const fn helpless(pawn: usize, king: usize, losses: u64) -> u64 {
    let open = !guarded(pawn, king);
    around(open) & !around(open & !losses) & !(near(king) | 1 << pawn)
}

/// Where the defender can stand when it is not to move.
const fn possible(pawn: usize, king: usize) -> u64 {
    !(guarded(pawn, king) | 1 << pawn)
}

const fn guarded(pawn: usize, king: usize) -> u64 {
    near(king) | attacks::pawn_attacks(Color::White, Square::ALL[pawn]).0
}

const fn near(king: usize) -> u64 {
    attacks::king_attacks(Square::ALL[king]).0 | 1 << king
}

/// The squares a king's step from one of `squares`.
const fn around(squares: u64) -> u64 {
    let sides = beside(Bitboard(squares)).0;
    let row = Bitboard(sides | squares);
    sides | north(row).0 | south(row).0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of the 163,328 legal positions with the pawn's side to move, 124,960 are known to be won,
    /// and of the 168,024 with the defender to move, 97,604.
    #[test]
    fn the_count_of_wins_is_the_known_one() {
        let count = |has_move| {
            let pawns = (!Bitboard::BACKRANKS).into_iter();
            let places = pawns.flat_map(|pawn| {
                (!Bitboard::from(pawn))
                    .into_iter()
                    .map(move |king| (pawn, king))
            });
            let won = |(pawn, king)| {
                Square::ALL
                    .iter()
                    .filter(|&&it| wins(pawn, king, it, has_move))
                    .count()
            };
            places.map(won).sum::<usize>()
        };
        assert_eq!((count(true), count(false)), (124_960, 97_604));
    }
}
