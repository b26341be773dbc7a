//! The ways that people say a move.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use adoube_words::{Words, role_id};
use shakmaty::{CastlingSide, Move, Position, Role, Square};

use super::Vocabulary;
use super::spelling::{self, Alphabet, filled};

/// A line that names a move, perhaps among others, and the ways to say just as much.
type Way = (String, Vec<String>);

impl Vocabulary<'_> {
    pub(super) fn add_moves(&mut self) {
        let (words, position) = (self.context.words, self.context.game.tracker().position());
        let moves: Vec<_> = self.context.nameable().iter().map(|it| it.0).collect();
        for &m in &moves {
            let Some(from) = m.from() else { continue };
            let is_like = |it: &Move| (it.role(), it.to()) == (m.role(), m.to());
            let has_a_twin = moves.iter().any(|it| is_like(it) && it.from() != m.from());
            let mut ways = match m.castling_side() {
                Some(side) => castling(words, side, from),
                None => steps(words, m, from, has_a_twin),
            };
            if let Some(role) = m.promotion() {
                ways = promoting(words, ways, role);
            }
            let gives_check = position.clone().play(m).is_ok_and(|it| it.is_check());
            for (line, mut phrases) in ways {
                if gives_check {
                    phrases.extend(filled(words, "listening.check", &[("move", &phrases)]));
                }
                self.add(line, phrases);
            }
        }
    }
}

/// The first names `m` alone, unless that is a promotion.
fn steps(words: &Words, m: Move, from: Square, has_a_twin: bool) -> Vec<Way> {
    let (id, to, file) = (role_id(m.role()), m.to(), from.file());
    let piece = spelling::role(words, m.role());
    let victim = m
        .capture()
        .map_or(Vec::new(), |it| spelling::role(words, it));
    let say = |key| {
        Alphabet::any(|alphabet| {
            let (froms, tos) = (alphabet.square(words, from), alphabet.square(words, to));
            let files = alphabet.file(words, file);
            let slots = [
                ("piece", &piece[..]),
                ("victim", &victim),
                ("file", &files),
                ("from", &froms),
                ("to", &tos),
            ];
            filled(words, key, &slots)
        })
    };
    let mut ways = Vec::from([
        (format!("{from}{to}"), say("listening.from-to")),
        (format!("{id} {to}"), say("listening.piece-to")),
    ]);
    match m.role() {
        Role::Pawn if !m.is_capture() => ways.push((format!("{to}"), say("listening.pawn-to"))),
        Role::Pawn => ways.push((format!("{id} {file} x {to}"), say("listening.pawn-takes"))),
        _ if has_a_twin => ways.push((format!("{id} {file} {to}"), say("listening.twin-to"))),
        _ => {}
    }
    if let Some(taken) = m.capture().map(role_id) {
        ways.extend([
            (format!("{from}{to}"), say("listening.from-takes")),
            (format!("{id} x {to}"), say("listening.piece-takes")),
            (format!("{id} x {taken}"), say("listening.takes-victim")),
            (format!("takes {to}"), say("listening.takes")),
        ]);
        if has_a_twin {
            ways.push((format!("{id} {file} x {to}"), say("listening.twin-takes")));
        }
    }
    if m.is_en_passant() {
        for (_, phrases) in &mut ways {
            phrases.extend(filled(words, "listening.in-passing", &[("move", phrases)]));
        }
        ways.push(("en passant".into(), say("listening.en-passant")));
    }
    ways
}

/// With the new piece, and without it, which leads to a question.
fn promoting(words: &Words, mut ways: Vec<Way>, role: Role) -> Vec<Way> {
    let piece = spelling::role(words, role);
    // "Pawn takes rook queen" is not how anyone says it, and cannot be typed.
    let to_a_square = ways.iter().filter(|it| it.0.ends_with(char::is_numeric));
    let promote = |(line, phrases): &Way| {
        let slots = [("move", &phrases[..]), ("piece", &piece)];
        let line = format!("{line} {}", role_id(role));
        (line, filled(words, "listening.promotion", &slots))
    };
    let mut promotions: Vec<_> = to_a_square.map(promote).collect();
    if role == Role::Queen {
        promotions.append(&mut ways);
    }
    promotions
}

fn castling(words: &Words, side: CastlingSide, king: Square) -> Vec<Way> {
    let (line, key) = match side {
        CastlingSide::KingSide => ("O-O", "listening.kingside"),
        CastlingSide::QueenSide => ("O-O-O", "listening.queenside"),
    };
    let mut ways = Vec::from([
        (line.into(), filled(words, key, &[])),
        ("castles".into(), filled(words, "listening.castles", &[])),
    ]);
    let to = Square::from_coords(side.king_to_file(), king.rank());
    let step = Move::Normal {
        role: Role::King,
        from: king,
        capture: None,
        to,
        promotion: None,
    };
    ways.extend(steps(words, step, king, false));
    ways
}
