//! What is said in which position. The recogniser's own vocabulary has no part in this.

use std::ops::Range;

use adoube_words::{Language, Style, Words};
use fastrand::Rng;
use shakmaty::{CastlingMode, Chess, Move, Position, Role, Square};

use super::scripts::Script;

/// Games are random, and not the engine's, so that the clips outlast any change to its play.
const PLIES: Range<usize> = 0..80;
/// The chance of choosing among the captures, and among castlings and promotions, if there are any.
const CAPTURES: f64 = 0.2;
const RARE_MOVES: f64 = 0.5;
/// How many legal moves are said for each illegal one, and for each clip of noise.
const MOVES_PER_ILLEGAL: usize = 3;
const MOVES_PER_NOISE: usize = 20;
/// How often each sentence of chatter is said, each time in the next voice.
const CHATTER_TAKES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Nato,
    Plain,
    Command,
    Chatter,
    Illegal,
    Noise,
}

pub struct Case {
    pub kind: Kind,
    pub position: Chess,
    pub said: String,
    /// As it would be typed. With none, the clip should be refused.
    pub meant: Option<String>,
    /// Its place among those of its kind, by which the voices take turns.
    pub number: usize,
    pub seed: u64,
}

impl Kind {
    pub const ALL: [Self; 6] = [
        Self::Nato,
        Self::Plain,
        Self::Command,
        Self::Chatter,
        Self::Illegal,
        Self::Noise,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Nato => "Moves, NATO letters",
            Self::Plain => "Moves, plain letters",
            Self::Command => "Commands and questions",
            Self::Chatter => "Chatter",
            Self::Illegal => "Illegal moves, plain letters",
            Self::Noise => "Noise alone",
        }
    }

    pub fn is_a_move(self) -> bool {
        matches!(self, Self::Nato | Self::Plain)
    }
}

pub fn all(script: &Script, moves: usize) -> Vec<Case> {
    let count = |kind| match kind {
        Kind::Nato | Kind::Plain => moves,
        Kind::Command => script.commands.len(),
        Kind::Chatter => script.chatter.len() * CHATTER_TAKES,
        Kind::Illegal => moves.div_ceil(MOVES_PER_ILLEGAL),
        Kind::Noise => moves.div_ceil(MOVES_PER_NOISE),
    };
    let of_kind = |kind| (0..count(kind)).map(move |number| case(script, kind, number));
    Kind::ALL.into_iter().flat_map(of_kind).collect()
}

fn case(script: &Script, kind: Kind, number: usize) -> Case {
    let mut rng = Rng::with_seed(script.seed << 32 | (kind as u64) << 16 | number as u64);
    let position = position(&mut rng);
    let style = if kind == Kind::Nato {
        Style::Nato
    } else {
        Style::Plain
    };
    let words = Words::new(
        Language::built_in(script.language).unwrap_or_default(),
        style,
    );
    let (said, meant) = match kind {
        Kind::Nato | Kind::Plain => {
            let m = choose(&position, &mut rng);
            let meant = m.to_uci(CastlingMode::Standard).to_string();
            (say(script, &words, &position, m, &mut rng), Some(meant))
        }
        Kind::Command => {
            let said = script.commands[number];
            (said.into(), Some(said.into()))
        }
        Kind::Chatter => (script.chatter[number / CHATTER_TAKES].into(), None),
        Kind::Illegal => (illegal(&words, &position, &mut rng), None),
        Kind::Noise => (String::new(), None),
    };
    Case {
        kind,
        position,
        said,
        meant,
        number,
        seed: rng.u64(..),
    }
}

fn position(rng: &mut Rng) -> Chess {
    let mut position = Chess::new();
    for _ in 0..rng.usize(PLIES) {
        let next = position.clone().play(choose(&position, rng));
        position = next
            .ok()
            .filter(|it| !it.is_game_over())
            .unwrap_or(position);
    }
    position
}

fn choose(position: &Chess, rng: &mut Rng) -> Move {
    let mut moves = position.legal_moves();
    let is_rare = |m: &Move| m.is_castle() || m.is_promotion() || m.is_en_passant();
    if moves.iter().any(is_rare) && rng.f64() < RARE_MOVES {
        moves.retain(|m| is_rare(m));
    } else if moves.iter().any(|m| m.is_capture()) && rng.f64() < CAPTURES {
        moves.retain(|m| m.is_capture());
    }
    moves[rng.usize(..moves.len())]
}

/// "Knight f3", "knight to f3" or "g1 to f3", but never so little that it fits another move.
fn say(script: &Script, words: &Words, position: &Chess, m: Move, rng: &mut Rng) -> String {
    let (Some(from), None) = (m.from(), m.castling_side()) else {
        return script.castling[usize::from(m.to() < m.from().unwrap_or(m.to()))].into();
    };
    let is_like = |it: &Move| (it.role(), it.to()) == (m.role(), m.to()) && it.from() != m.from();
    let has_a_twin = position.legal_moves().iter().any(is_like);
    let (piece, from, to) = (
        words.role(m.role()),
        words.square(from),
        words.square(m.to()),
    );
    let verb = if m.is_capture() {
        script.takes
    } else {
        script.to
    };
    let said = match rng.u8(..3) {
        0 => format!("{from} {verb} {to}"),
        _ if has_a_twin => format!("{piece} {from} {verb} {to}"),
        1 if m.role() == Role::Pawn && !m.is_capture() => to,
        1 => format!("{piece} {to}"),
        _ => format!("{piece} {verb} {to}"),
    };
    match m.promotion() {
        Some(role) => format!("{said} {}", words.role(role)),
        None => said,
    }
}

/// A piece of the player's, and a square that no such piece can go to.
fn illegal(words: &Words, position: &Chess, rng: &mut Rng) -> String {
    let own = position
        .us()
        .into_iter()
        .filter_map(|it| position.board().role_at(it));
    let role = rng.choice(Vec::from_iter(own)).unwrap_or(Role::King);
    let moves = position.legal_moves();
    let is_beyond = |&to: &Square| !moves.iter().any(|m| (m.role(), m.to()) == (role, to));
    let squares = (!position.us()).into_iter().filter(is_beyond);
    let to = rng.choice(Vec::from_iter(squares)).unwrap_or(Square::A1);
    format!("{} {}", words.role(role), words.square(to))
}
