//! From two evaluations to a grade.

use adoube_game::{Evaluation, Grade};
use shakmaty::Color;

/// The least loss of winning chances, in points out of 100, that earns each grade.
const GRADE_BY_LOSS: [(f32, Grade); 3] = [
    (15.0, Grade::Blunder),
    (10.0, Grade::Mistake),
    (5.0, Grade::Inaccurate),
];
/// Moves within this many centipawns of the best are as good.
const BEST_CENTIPAWNS: i32 = 10;
/// Giving away this much is never good, however decided the game.
const CARELESS_CENTIPAWNS: i32 = 400;
/// Missing or allowing a mate in this many moves is a mistake, however decided the game.
const PLAIN_MATE_MOVES: u16 = 2;

/// The grade of a move by `mover` that leads to `played`, when another leads to `best`.
pub(crate) fn grade(mover: Color, best: Evaluation, played: Evaluation) -> Grade {
    let loss = loss_percent(mover, best, played);
    let by_chances = GRADE_BY_LOSS.into_iter().find(|&(least, _)| loss >= least);
    by_chances
        .map_or(Grade::Best, |(_, grade)| grade)
        .max(at_best(mover, best, played))
}

/// The winning chances that a move gives away, from 0 to 100.
pub(crate) fn loss_percent(mover: Color, best: Evaluation, played: Evaluation) -> f32 {
    (best.chances_percent(mover) - played.chances_percent(mover)).max(0.0)
}

/// Winning chances hardly move once a game is decided, so there they would praise every move.
fn at_best(mover: Color, best: Evaluation, played: Evaluation) -> Grade {
    use Evaluation::{Centipawns, Mate};
    match (best, played) {
        _ if best == played => Grade::Best,
        (Centipawns(best), Centipawns(played)) => match mover.fold_wb(best - played, played - best)
        {
            ..=BEST_CENTIPAWNS => Grade::Best,
            CARELESS_CENTIPAWNS.. => Grade::Inaccurate,
            _ => Grade::Good,
        },
        // An evaluation is of the position after the move, so the mate is one move nearer.
        (Mate { moves, .. }, Centipawns(_)) if moves < PLAIN_MATE_MOVES => Grade::Mistake,
        (Centipawns(_), Mate { moves, .. }) if moves <= PLAIN_MATE_MOVES => Grade::Mistake,
        _ => Grade::Good,
    }
}

#[cfg(test)]
mod tests {
    use Evaluation::Centipawns;

    use super::*;

    #[test]
    fn a_loss_counts_for_most_in_an_even_game() {
        let grades =
            [5, 40, 80, 130, 300].map(|loss| grade(Color::Black, Centipawns(0), Centipawns(loss)));
        assert_eq!(
            grades,
            [
                Grade::Best,
                Grade::Good,
                Grade::Inaccurate,
                Grade::Mistake,
                Grade::Blunder
            ]
        );
        assert_eq!(
            grade(Color::White, Centipawns(1500), Centipawns(1200)),
            Grade::Good
        );
    }

    #[test]
    fn a_decided_game_excuses_neither_a_queen_nor_a_plain_mate() {
        let mate = |winner, moves| Evaluation::Mate { winner, moves };
        let white = |best, played| grade(Color::White, best, played);
        assert_eq!(white(Centipawns(2500), Centipawns(1600)), Grade::Inaccurate);
        assert_eq!(
            white(mate(Color::White, 0), Centipawns(2000)),
            Grade::Mistake
        );
        assert_eq!(
            white(Centipawns(-2000), mate(Color::Black, 1)),
            Grade::Mistake
        );
        assert_eq!(
            white(mate(Color::White, 0), mate(Color::White, 3)),
            Grade::Good
        );
    }
}
