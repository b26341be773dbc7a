//! Things that players say with the pieces, on a board with no screen.

use shakmaty::{
    Bitboard, CastlingMode, Chess, Color, File, KnownOutcome, Position, Rank, Role, Setup, Square,
};

use crate::evidence::Evidence;

/// The squares that are occupied before any game.
pub(crate) const HOME_RANKS: Bitboard = Bitboard(0xffff_0000_0000_ffff);

/// The result shown by both kings standing in the centre, with all else as in `position`.
/// Only landings since `since_ms` count. The kings then touch, so no move can look like this.
pub(crate) fn result_shown(
    evidence: &Evidence,
    position: &Chess,
    since_ms: u64,
    excused: Bitboard,
) -> Option<KnownOutcome> {
    let board = position.board();
    let outside = !Bitboard::CENTER & !excused;
    if evidence.differences(board) & outside != board.kings() & outside {
        return None;
    }
    let centre = evidence.occupied & Bitboard::CENTER;
    let kings = match &evidence.pieces {
        Some(pieces) => centre & pieces.kings(),
        None => {
            let swapped = !evidence.still_since(centre, since_ms);
            centre & (board.kings() | !board.occupied() | swapped) & !(excused & !board.kings())
        }
    };
    (kings.count() == 2).then(|| match (kings & Bitboard::LIGHT_SQUARES).count() {
        2 => KnownOutcome::Decisive {
            winner: Color::White,
        },
        0 => KnownOutcome::Decisive {
            winner: Color::Black,
        },
        _ => KnownOutcome::Draw,
    })
}

/// The game that the pieces are set up for, if they are. A board that cannot tell pieces apart
/// is taken to hold `usual`.
pub(crate) fn new_game_shown(
    evidence: &Evidence,
    usual: &Chess,
    excused: Bitboard,
) -> Option<Chess> {
    if ((evidence.occupied ^ HOME_RANKS) & !excused).any() {
        return None;
    }
    let Some(pieces) = evidence
        .pieces
        .as_ref()
        .filter(|_| (evidence.differences(usual.board()) & !excused).any())
    else {
        return Some(usual.clone());
    };
    let mut mirrored = pieces.clone();
    mirrored.mirror();
    let pawns = Bitboard::from(Rank::Second) | Bitboard::from(Rank::Seventh);
    if mirrored != *pieces || pieces.pawns() != pawns {
        return None;
    }
    let setup = Setup {
        board: pieces.clone(),
        castling_rights: pieces.rooks(),
        ..Setup::initial()
    };
    let mode = CastlingMode::detect(&setup);
    setup.position(mode).ok()
}

/// The piece that is chosen by resting a promoting pawn on `square`: on the fourth or fifth
/// rank, the one that starts a game on that file.
pub(crate) fn promotion_shown(square: Square) -> Option<Role> {
    matches!(square.rank(), Rank::Fourth | Rank::Fifth).then(|| match square.file() {
        File::A | File::H => Role::Rook,
        File::B | File::G => Role::Knight,
        File::C | File::F => Role::Bishop,
        File::D | File::E => Role::Queen,
    })
}

/// For each piece, an empty square that chooses it if a promoting pawn is rested there.
pub fn promotion_squares(position: &Chess) -> impl Iterator<Item = (Role, Square)> {
    let empty = !position.board().occupied();
    [Role::Rook, Role::Knight, Role::Bishop, Role::Queen]
        .into_iter()
        .filter_map(move |role| {
            let squares = empty
                .into_iter()
                .filter(|&square| promotion_shown(square) == Some(role));
            Some((
                role,
                squares.min_by_key(|square| (square.file(), square.rank()))?,
            ))
        })
}
