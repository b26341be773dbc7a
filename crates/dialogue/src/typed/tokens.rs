//! The words and letters that moves, squares and pieces are typed with.

use alloc::format;
use alloc::vec::Vec;

use adoube_words::{Words, role_id};
use shakmaty::{CastlingSide, Color, File, Rank, Role, Square};

use super::text::{after, is, names};

/// One word of chess, or one sign of notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// As typed. It may be a file, a piece, or either.
    Letter(char),
    Role(Role),
    Colour(Color),
    File(File),
    Rank(Rank),
    Takes,
    EnPassant,
    Castles,
    Wing(CastlingSide),
    /// A word that changes nothing, such as "from".
    Filler,
}

/// `text` without its punctuation and fillers.
pub fn tokens(words: &Words, text: &str) -> Vec<Token> {
    let vocabulary = vocabulary(words);
    let mut tokens = Vec::new();
    let mut rest = text;
    let mut is_in_a_word = false;
    while let Some(first) = rest.chars().next() {
        let known = (vocabulary.iter().filter(|_| !is_in_a_word))
            .filter_map(|&(name, token)| Some((after(rest, name)?, token)))
            .min_by_key(|(rest, _)| rest.len());
        is_in_a_word = known.is_none() && first.is_alphabetic();
        let (left, token) = known.unwrap_or((&rest[first.len_utf8()..], sign(first)));
        tokens.extend((token != Token::Filler).then_some(token));
        rest = left;
    }
    tokens
}

/// The roles that `letter` stands for, in the player's language and then in English.
pub fn roles_of(words: &Words, letter: char) -> impl Iterator<Item = Role> + use<> {
    let typed = &*letter.encode_utf8(&mut [0; 4]).to_lowercase();
    let own = (Role::ALL.into_iter()).find(|&role| is(typed, &words.letter(role)));
    let english = Role::from_char(letter).filter(|&role| Some(role) != own);
    own.into_iter().chain(english)
}

/// The square that `text` names, such as "e4" or "echo four".
pub fn square(words: &Words, text: &str) -> Option<Square> {
    match tokens(words, text)[..] {
        [file, Token::Rank(rank)] => Some(Square::from_coords(file.file()?, rank)),
        _ => None,
    }
}

impl Token {
    /// The file that this can stand for.
    pub fn file(self) -> Option<File> {
        match self {
            Self::File(file) => Some(file),
            Self::Letter(letter) => File::from_char(letter.to_ascii_lowercase()),
            _ => None,
        }
    }

    /// The role that this is likeliest to stand for.
    pub fn role(self, words: &Words) -> Option<Role> {
        match self {
            Self::Role(role) => Some(role),
            Self::Letter(letter) => roles_of(words, letter).next(),
            _ => None,
        }
    }
}

fn sign(sign: char) -> Token {
    match sign {
        'x' | 'X' | '×' => Token::Takes,
        '♔'..='♟' => {
            use Role::*;
            Token::Role(
                [King, Queen, Rook, Bishop, Knight, Pawn][(sign as usize - '♔' as usize) % 6],
            )
        }
        _ if let Some(rank) = Rank::from_char(sign) => Token::Rank(rank),
        _ if sign.is_alphanumeric() => Token::Letter(sign),
        _ => Token::Filler,
    }
}

fn vocabulary(words: &Words) -> Vec<(&'static str, Token)> {
    let mut vocabulary = Vec::new();
    let mut add = |key: &str, token| vocabulary.extend(names(words, key).map(|it| (it, token)));
    for role in Role::ALL {
        for topic in ["role", "roles"] {
            add(&format!("{topic}.{}", role_id(role)), Token::Role(role));
        }
    }
    for file in File::ALL {
        for topic in ["anna.", "nato.", "typed.file."] {
            add(&format!("{topic}{file}"), Token::File(file));
        }
    }
    for rank in Rank::ALL {
        add(&format!("typed.rank.{rank}"), Token::Rank(rank));
    }
    for (key, token) in [
        ("typed.white", Token::Colour(Color::White)),
        ("typed.black", Token::Colour(Color::Black)),
        ("typed.takes", Token::Takes),
        ("typed.en-passant", Token::EnPassant),
        ("typed.castles", Token::Castles),
        ("typed.kingside", Token::Wing(CastlingSide::KingSide)),
        ("typed.queenside", Token::Wing(CastlingSide::QueenSide)),
        ("typed.fillers", Token::Filler),
    ] {
        add(key, token);
    }
    vocabulary
}
