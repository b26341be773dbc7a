//! Where one piece can go.

use alloc::string::String;
use alloc::vec::Vec;

use adoube_game::Grade;
use adoube_sense::Footprint;
use shakmaty::Move;

use super::{Scene, sentences};

impl Scene<'_> {
    /// The moves of one piece: its captures and then the rest, or by grade if the coach gives any.
    pub fn destinations(self, moves: impl Iterator<Item = Move>) -> String {
        let mut moves: Vec<_> = moves.map(|m| (self.game.grade_of(m), m)).collect();
        // A promotion stands for the best of its four moves.
        moves.sort_by_key(|&(grade, m)| (m.to().coords(), grade));
        moves.dedup_by_key(|(_, m)| m.to());
        moves.sort_by_key(|&(grade, m)| (grade, !m.is_capture(), m.is_castle()));
        if moves.is_empty() {
            return self.words.text("answer.cannot-move");
        }
        let groups = moves.chunk_by(|(grade, m), (next_grade, next)| {
            grade == next_grade && (grade.is_some() || lead_in(*m) == lead_in(*next))
        });
        sentences(groups.map(|group| self.group(group)))
    }

    /// The square of a plain move, the victim of a capture, or the name of a castling.
    pub fn destination(self, m: Move) -> String {
        let words = self.words;
        let to = match (m.capture(), Footprint::of(m).victim) {
            _ if m.is_castle() => return words.quiet_move_in(self.game.position(), m),
            (_, Some(victim)) if m.is_en_passant() => {
                let (square, to) = (words.square(victim), words.square(m.to()));
                words.phrase("answer.en-passant", &[("square", &square), ("to", &to)])
            }
            (Some(role), _) => words.of_piece("answer.victim", role, m.to()),
            (None, _) => words.square(m.to()),
        };
        match m.is_promotion() {
            true => words.phrase("answer.promoting", &[("to", &to)]),
            false => to,
        }
    }

    fn group(self, group: &[(Option<Grade>, Move)]) -> String {
        let (words, (grade, first)) = (self.words, group[0]);
        let each = group.iter().map(|&(_, m)| match self.destination(m) {
            victim if grade.is_some() && m.is_capture() => {
                words.phrase("answer.taking", &[("victim", &victim)])
            }
            to => to,
        });
        let list = words.alternatives(each);
        match grade.map(|grade| words.grade(grade)) {
            Some(grade) => words.phrase("answer.graded", &[("grade", &grade), ("list", &list)]),
            None => words.phrase(lead_in(first), &[("list", &list)]),
        }
    }
}

fn lead_in(m: Move) -> &'static str {
    match m {
        _ if m.is_castle() => "answer.can-castle",
        _ if m.is_capture() => "answer.can-take",
        _ => "answer.can-go",
    }
}
