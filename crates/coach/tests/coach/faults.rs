//! One position for each thing that the coach can say.

use crate::{QUICK, line, position, with_coach};
use adoube_words::Words;

/// A position, a bad move, and how the sentence begins.
const CASES: [[&str; 3]; 10] = [
    [
        "6k1/5ppp/8/3b4/8/5N2/PP5P/1K6 w - - 0 1",
        "b3",
        "That leaves the knight on f3 to the bishop.",
    ],
    [
        "r5k1/5ppp/4p3/8/8/7P/4QPPK/8 w - - 0 1",
        "Qxe6",
        "That puts the queen on e6, where the pawn can take it.",
    ],
    [
        "3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1",
        "Ra7",
        "That allows mate in one: rook from d8 to d1.",
    ],
    [
        "6k1/5ppp/8/8/8/2r5/5PPP/R5K1 w - - 0 1",
        "h4",
        "That misses mate in 2, beginning: rook from a1 to a8.",
    ],
    ["7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "Qg6", "That is stalemate"],
    [
        "6k1/p4pp1/7p/8/3n4/8/P4PPP/R5K1 w - - 0 1",
        "Rc1",
        "That lets the knight go to e2 and fork the king on g1 and the rook on c1.",
    ],
    [
        "2r2k2/5ppp/8/8/8/3Q4/5PPP/4K3 w - - 0 1",
        "Qe2",
        "That lets the rook go to e8 and pin the queen on e2 to the king on e1.",
    ],
    [
        "1r4k1/5ppp/8/8/8/8/4KPPP/7R w - - 0 1",
        "Kd1",
        "That lets the rook go to b1 and skewer the king on d1 and the rook on h1.",
    ],
    [
        "6k1/5pp1/7p/8/8/7P/p4PPK/3R4 w - - 0 1",
        "Rd6",
        "That lets the pawn promote on a1.",
    ],
    [
        "6k1/5pp1/7p/8/1n6/7P/5PPK/1R6 w - - 0 1",
        "g3",
        "That misses the chance to take the knight on b4 with the rook.",
    ],
];

#[test]
fn each_fault_has_its_sentence() {
    let wrong = CASES.into_iter().filter_map(|[fen, played, expected]| {
        let start = position(fen);
        let verdict = with_coach(QUICK, |coach| {
            coach.judge(&start, &[], line(&start, played)[0])
        });
        let said = verdict
            .unwrap()
            .fault
            .map(|it| Words::default().fault(it))
            .unwrap_or_default();
        (!said.starts_with(expected)).then(|| format!("{played} in {fen}: {said}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}
