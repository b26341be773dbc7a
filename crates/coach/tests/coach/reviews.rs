//! A whole game.

use adoube_coach::review;
use adoube_game::{Evaluation, Fault, Grade, HouseRules, Record, Seat};
use shakmaty::{ByColor, Chess, Color};

use crate::{QUICK, line, with_coach};

#[test]
fn a_review_finds_the_losing_move_and_makes_a_puzzle_of_it() {
    let mut record = Record::new(
        Chess::new(),
        ByColor::new_with(|_| Seat::Person),
        HouseRules::default(),
    );
    record.moves = line(&record.start, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7");
    let findings: Vec<_> = with_coach(QUICK, |coach| {
        (0..)
            .map_while(|ply| coach.examine(&record, ply).unwrap())
            .collect()
    });
    let whole = review(&record, &findings);

    let [.., loser, mate] = &whole.verdicts[..] else {
        panic!("{whole:?}")
    };
    assert_eq!(
        loser.fault,
        Some(Fault::AllowsMate {
            reply: record.moves[6],
            moves: 1
        })
    );
    assert_eq!(loser.finding.solutions[0], loser.finding.best.moves[0]);
    assert_eq!(mate.grade, Grade::Best);
    assert_eq!(
        mate.finding.played.evaluation,
        Evaluation::Mate {
            winner: Color::White,
            moves: 0
        }
    );
    let accuracy = whole.accuracy_percent.map(Option::unwrap);
    assert!(accuracy.white > 70 && accuracy.black < 60, "{accuracy:?}");

    let begun = review(&record, &findings[..1]);
    assert_eq!(
        (begun.verdicts.len(), begun.accuracy_percent.black),
        (1, None)
    );
}
