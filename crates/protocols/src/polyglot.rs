//! Polyglot opening books: entries of 16 bytes, sorted by the key of their position.
//!
//! A book can be larger than memory, so the caller fetches each entry that is asked for.
//!
//! ```
//! use adoube_protocols::polyglot::{choose, look_up};
//! use shakmaty::Chess;
//!
//! let book = [0x463b_9618_1691_fc9c_031c_0005_0000_0000_u128.to_be_bytes()];
//! let moves = look_up(&Chess::new(), 1, |index| book.get(index as usize).copied().ok_or(()));
//! assert_eq!(choose(&moves.unwrap(), 7).unwrap().to_string(), "e2-e4");
//! ```

use alloc::vec::Vec;

use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position, Role, Square};

/// The size of an entry.
pub const ENTRY_BYTES: usize = 16;

/// The most entries that are read for one position. None has more than 218 moves.
const MAX_ENTRIES_A_POSITION: usize = 1_024;

/// How many entries [`looks_sorted`] reads, at most.
const SAMPLES: u64 = 512;

/// An entry as it is stored: key, move, weight and four bytes of learning, each big-endian.
pub type Entry = [u8; ENTRY_BYTES];

/// The legal moves that a book of so many `entries` has for `position`, with their weights.
pub fn look_up<E>(
    position: &Chess,
    entries: u64,
    mut fetch: impl FnMut(u64) -> Result<Entry, E>,
) -> Result<Vec<(Move, u16)>, E> {
    // A pawn that stands ready to take en passant changes the key, even if it is pinned.
    let Zobrist64(wanted) = position.zobrist_hash(EnPassantMode::PseudoLegal);
    let (mut first, mut beyond) = (0, entries);
    while first < beyond {
        let middle = first.midpoint(beyond);
        match key(fetch(middle)?) < wanted {
            true => first = middle + 1,
            false => beyond = middle,
        }
    }
    let mut moves = Vec::new();
    for index in (first..entries).take(MAX_ENTRIES_A_POSITION) {
        let entry = fetch(index)?;
        if key(entry) != wanted {
            break;
        }
        let number_at = |at: usize| u16::from_be_bytes([entry[at], entry[at + 1]]);
        moves.extend(read_move(number_at(8), position).map(|m| (m, number_at(10))));
    }
    Ok(moves)
}

/// One of `moves`, as often as its weight says if `luck` is random. A weight of zero means never.
pub fn choose(moves: &[(Move, u16)], luck: u64) -> Option<Move> {
    let total: u64 = moves.iter().map(|&(_, weight)| u64::from(weight)).sum();
    let drawn = luck.checked_rem(total)?;
    let mut passed = 0;
    moves.iter().find_map(|&(m, weight)| {
        passed += u64::from(weight);
        (drawn < passed).then_some(m)
    })
}

/// Whether entries from all over a book are in order. The format has no signature, so this is how
/// a book is told from any other file.
pub fn looks_sorted<E>(
    entries: u64,
    fetch: impl FnMut(u64) -> Result<Entry, E>,
) -> Result<bool, E> {
    let samples = entries.min(SAMPLES);
    let places = (0..samples).map(|sample| sample * entries / samples);
    let sampled: Vec<_> = places.map(fetch).collect::<Result<_, E>>()?;
    Ok(sampled.into_iter().map(key).is_sorted())
}

fn key(entry: Entry) -> u64 {
    (u128::from_be_bytes(entry) >> u64::BITS) as u64
}

/// Castling is stored as the king taking its rook, which is also how UCI has it in Chess960.
fn read_move(bits: u16, position: &Chess) -> Option<Move> {
    let square = |shift: u16| Square::new(u32::from(bits >> shift & 63));
    let promotion = match bits >> 12 & 7 {
        0 => None,
        role => Some(*Role::ALL.get(usize::from(role))?),
    };
    let (from, to) = (square(6), square(0));
    let spelling = UciMove::Normal {
        from,
        to,
        promotion,
    };
    spelling.to_move(position).ok()
}
