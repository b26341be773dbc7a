//! As much of a move as was typed.

use alloc::vec::Vec;

use adoube_words::Words;
use shakmaty::{CastlingSide, File, Move, Rank, Role, Square};

use super::tokens::{Token, roles_of, tokens};

/// One way to read a typed move. What is `None` was left unsaid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Castling(Option<CastlingSide>),
    Step(Step),
}

/// Any move but castling, unless that is typed as the king's move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub role: Option<Role>,
    pub from: Place,
    pub to: Place,
    pub takes: bool,
    pub victim: Option<Role>,
    pub is_en_passant: bool,
    pub promotion: Option<Role>,
}

/// A square, a file, a rank or anywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place(Option<File>, Option<Rank>);

/// The ways to read `text` as a move, which are none if it is not one.
pub fn patterns(words: &Words, text: &str) -> Vec<Pattern> {
    let mut tokens = tokens(words, without_move_number(text));
    tokens.retain(|it| !matches!(it, Token::Colour(_)));
    if let Some(castling) = castling(&tokens) {
        return [castling].into();
    }
    // As in "promoting to a queen".
    if let [_, .., Token::Letter('a' | 'A'), Token::Role(_)] = tokens[..] {
        tokens.remove(tokens.len() - 2);
    }
    if let [.., Token::Rank(_), ref mut last] = tokens[..] {
        *last = promotion(words, *last).map_or(*last, Token::Role);
    }
    let Some(&first) = tokens.first() else {
        return Vec::new();
    };
    let with_first = |token| {
        let tokens = [&[token], &tokens[1..]].concat();
        Step::read(&tokens).map(Pattern::Step)
    };
    let Token::Letter(letter) = first else {
        return with_first(first).into_iter().collect();
    };
    let roles = roles_of(words, letter).map(Token::Role);
    let as_pieces = roles.filter_map(with_first);
    match with_first(first) {
        // "b2c3" starts from b2, and is no bishop on the second rank.
        Some(it @ Pattern::Step(step)) if step.from.square().is_some() && letter.is_lowercase() => {
            [it].into()
        }
        as_file => as_pieces.chain(as_file).collect(),
    }
}

impl Pattern {
    /// Those of `moves` that fit.
    pub fn among(self, moves: &[Move]) -> Vec<Move> {
        let those = |fits: &dyn Fn(Move) -> bool| -> Vec<_> {
            moves.iter().copied().filter(|&m| fits(m)).collect()
        };
        match self {
            Self::Castling(side) => those(&|m| m.is_castle() && fits(side, m.castling_side())),
            Self::Step(step) => match those(&|m| step.fits(m)) {
                none if none.is_empty() => those(&|m| step.fits_castling(m)),
                steps => steps,
            },
        }
    }
}

impl Step {
    fn read(tokens: &[Token]) -> Option<Self> {
        let mut step = Self::default();
        let mut places = Vec::new();
        let mut before_taking = None;
        for (at, &token) in tokens.iter().enumerate() {
            let last = at.checked_sub(1).map(|before| tokens[before]);
            match (last, token) {
                (Some(Token::Takes), Token::Role(role)) => step.victim = Some(role),
                (Some(Token::Rank(_)), Token::Role(role)) if at + 1 == tokens.len() => {
                    step.promotion = Some(role);
                }
                (_, Token::Role(role)) if step.role.is_none() => step.role = Some(role),
                (_, Token::Takes) if !step.takes => {
                    (step.takes, before_taking) = (true, Some(places.len()));
                }
                (_, Token::EnPassant) => step.is_en_passant = true,
                (Some(last), Token::Rank(rank)) if last.file().is_some() => {
                    *places.last_mut()? = Place(last.file(), Some(rank));
                }
                (_, Token::Rank(rank)) => places.push(Place(None, Some(rank))),
                _ => places.push(Place(Some(token.file()?), None)),
            }
        }
        let anywhere = Place::default();
        (step.from, step.to) = match (&places[..], before_taking) {
            ([], _) if step.is_en_passant || step.takes && tokens.len() > 1 => (anywhere, anywhere),
            (&[from], Some(1)) => (from, anywhere),
            (&[to], _) if to.square().is_some() || step.takes => (anywhere, to),
            (&[from, to], _) if to.square().is_some() || step.takes => (from, to),
            // The third is where the pawn that is taken stands.
            (&[from, to, _], _) if step.is_en_passant => (from, to),
            _ => return None,
        };
        let is_bare = step.role.is_none() && step.from.square().is_none();
        if is_bare && (step.from != anywhere || !step.takes) {
            // A pawn's file is named only when it leaves it, so "bb4" is the bishop's move.
            if step.from.1.is_some() || step.from.0.is_some() && step.from.0 == step.to.0 {
                return None;
            }
            step.role = Some(Role::Pawn);
        }
        Some(step)
    }

    fn fits(self, m: Move) -> bool {
        !m.is_castle()
            && fits(self.role, Some(m.role()))
            && m.from().is_some_and(|from| self.from.holds(from))
            && self.to.holds(m.to())
            && (m.is_capture() || !self.takes)
            && (m.is_en_passant() || !self.is_en_passant)
            && fits(self.victim, m.capture())
            && fits(self.promotion, m.promotion())
    }

    /// Whether this is the king's part of `m`, to its new square or onto its rook.
    fn fits_castling(self, m: Move) -> bool {
        let (Move::Castle { king, rook }, Some(side)) = (m, m.castling_side()) else {
            return false;
        };
        let home = Square::from_coords(side.king_to_file(), king.rank());
        fits(self.role, Some(Role::King))
            && self.from.holds(king)
            && (self.to.square()).is_some_and(|to| to == home || to == rook)
            && !self.takes
            && self.promotion.is_none()
    }
}

impl Place {
    pub fn square(self) -> Option<Square> {
        Some(Square::from_coords(self.0?, self.1?))
    }

    pub fn holds(self, square: Square) -> bool {
        fits(self.0, Some(square.file())) && fits(self.1, Some(square.rank()))
    }
}

fn fits<T: PartialEq>(wanted: Option<T>, found: Option<T>) -> bool {
    wanted.is_none() || wanted == found
}

/// "O-O", "castle long", or castling with the squares of its pieces.
fn castling(tokens: &[Token]) -> Option<Pattern> {
    let is_nought = |it: &Token| matches!(it, Token::Letter('o' | 'O' | '0'));
    let side = match tokens.len() {
        noughts @ (2 | 3) if tokens.iter().all(is_nought) => {
            Some(CastlingSide::from_king_side(noughts == 2))
        }
        _ if !tokens.contains(&Token::Castles) => return None,
        _ => {
            let wing = tokens.iter().find_map(|token| match token {
                Token::Wing(side) => Some(*side),
                _ => None,
            });
            let files: Vec<_> = tokens.iter().filter_map(|it| it.file()).collect();
            let ranks = tokens.iter().filter(|it| matches!(it, Token::Rank(_)));
            let letters = tokens.iter().filter(|it| matches!(it, Token::Letter(_)));
            // Any other letters are those of words that are not known, as in "help castling".
            if letters.count().max(files.len()) > ranks.count() {
                return None;
            }
            wing.or(files
                .last()
                .map(|&to| CastlingSide::from_king_side(to > File::D)))
        }
    };
    Some(Pattern::Castling(side))
}

/// The piece that a last letter promotes to. Nothing is promoted to a pawn, so a German "b" is
/// the English bishop.
fn promotion(words: &Words, last: Token) -> Option<Role> {
    match last {
        Token::Letter(letter) => roles_of(words, letter).find(|&it| it != Role::Pawn),
        _ => None,
    }
}

/// Leaves out the "12." or "12..." before a move.
fn without_move_number(text: &str) -> &str {
    match text.trim_start_matches(|it: char| it.is_ascii_digit()) {
        rest if rest.starts_with('.') => rest,
        _ => text,
    }
}
