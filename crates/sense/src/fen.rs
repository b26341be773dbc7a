//! Reads a position as people paste it.

use arrayvec::ArrayVec;
use shakmaty::fen::{Fen, ParseFenError};
use shakmaty::{CastlingMode, Chess, Position, PositionError, PositionErrorKinds as Kinds};

/// The longest FEN that is read. The longest real one has about 90 characters.
const MAX_FEN_BYTES: usize = 200;

/// Why a FEN was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    /// The text is not a FEN. Holds what is wrong with it.
    #[error("the FEN cannot be read: {0}")]
    Unreadable(&'static str),
    /// No game can be played from the position. Holds the reason.
    #[error("the position cannot be played: {0}")]
    Unplayable(&'static str),
}

/// Reads a standard or Chess960 position. Fields after the placement may be left out, and
/// quotes, stray spaces and a capital letter for the side to move do no harm.
pub fn parse_fen(text: &str) -> Result<Chess, FenError> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'\u{feff}".contains(c));
    if text.len() > MAX_FEN_BYTES {
        return Err(FenError::Unreadable("it is too long"));
    }
    let mut tidy = ArrayVec::<u8, { MAX_FEN_BYTES + 1 }>::new();
    for (index, field) in text.split_whitespace().enumerate() {
        let start = tidy.len();
        tidy.extend(field.bytes().chain([b' ']));
        // Letter case means something only in the placement and the castling rights.
        if index == 1 || index == 3 {
            tidy[start..].make_ascii_lowercase();
        }
    }
    let setup = Fen::from_ascii(tidy.trim_ascii_end())?.into_setup();
    let mode = CastlingMode::detect(&setup);
    setup
        .position(mode)
        .or_else(PositionError::ignore_invalid_ep_square)
        .map_err(|error: PositionError<Chess>| error.kinds().into())
}

/// `position`, unless a game from it would be over before it began.
pub fn still_playable(position: Chess) -> Result<Chess, FenError> {
    match position.is_game_over() {
        true => Err(FenError::Unplayable("it is mate or a draw already")),
        false => Ok(position),
    }
}

impl From<ParseFenError> for FenError {
    fn from(error: ParseFenError) -> Self {
        Self::Unreadable(match error {
            ParseFenError::InvalidBoard | ParseFenError::InvalidPocket => {
                "its first field must be eight ranks of eight squares, with / between them"
            }
            ParseFenError::InvalidTurn => "its second field, the side to move, must be w or b",
            ParseFenError::InvalidCastling => "its third field must be castling rights or -",
            ParseFenError::InvalidEpSquare => "its fourth field must be an en passant square or -",
            ParseFenError::InvalidHalfmoveClock | ParseFenError::InvalidFullmoves => {
                "its fifth and sixth fields must be whole numbers"
            }
            _ => "it must have one to six fields",
        })
    }
}

impl From<Kinds> for FenError {
    fn from(kinds: Kinds) -> Self {
        const REASONS: [(Kinds, &str); 8] = [
            (Kinds::EMPTY_BOARD, "the board is empty"),
            (Kinds::MISSING_KING, "a king is missing"),
            (Kinds::TOO_MANY_KINGS, "a side has more than one king"),
            (Kinds::PAWNS_ON_BACKRANK, "a pawn stands on a back rank"),
            (Kinds::OPPOSITE_CHECK, "the side not to move is in check"),
            (
                Kinds::IMPOSSIBLE_CHECK,
                "no move could have given its check",
            ),
            (Kinds::TOO_MUCH_MATERIAL, "a side has too many pieces"),
            (
                Kinds::INVALID_CASTLING_RIGHTS,
                "its castling rights do not fit the kings and rooks",
            ),
        ];
        let reason = REASONS.iter().find(|(kind, _)| kinds.contains(*kind));
        Self::Unplayable(reason.map_or("it breaks the rules of chess", |(_, reason)| reason))
    }
}
