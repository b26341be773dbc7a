//! Grading every move, stopping, and engines that misbehave.

use adoube_coach::{Analyst, Coach, Effort, Halt};
use adoube_engine::{Engine, Line, Slot, Study};
use adoube_game::Grade;
use shakmaty::{Chess, Position};

use crate::{QUICK, line, position, with_coach};

#[test]
fn taking_the_queen_is_best_and_all_else_a_blunder() {
    let start = position("6k1/5ppp/8/3q4/8/2N5/5PPP/6K1 w - - 0 1");
    let grades = with_coach(QUICK, |coach| coach.grade_moves(&start, &[])).unwrap();
    assert_eq!(grades.len(), start.legal_moves().len());
    assert_eq!(grades[0], (line(&start, "Nxd5")[0], Grade::Best));
    assert!(
        grades[1..]
            .iter()
            .all(|&(_, grade)| grade == Grade::Blunder),
        "{grades:?}"
    );
}

#[test]
fn every_move_has_a_grade_however_few_the_nodes() {
    let start = position("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1");
    let effort = Effort {
        grading_nodes: 10,
        ..QUICK
    };
    let grades = with_coach(effort, |coach| coach.grade_moves(&start, &[])).unwrap();
    assert_eq!(grades.len(), 48);
    assert!(grades.contains(&(line(&start, "Qf5")[0], Grade::Blunder)));
}

#[test]
fn a_finished_game_has_no_moves_to_grade() {
    let moves = line(&Chess::new(), "f3 e5 g4 Qh4");
    assert_eq!(
        with_coach(QUICK, |coach| coach.grade_moves(&Chess::new(), &moves)),
        Ok(vec![])
    );
}

#[test]
fn a_stopped_search_gives_no_opinion() {
    let mut memory = vec![Slot::default(); 4096];
    let mut engine = Engine::new(&mut memory);
    assert_eq!(
        Coach::new(&mut engine, || true).grade_moves(&Chess::new(), &[]),
        Err(Halt::Stopped)
    );
}

#[test]
fn an_engine_that_answers_with_an_illegal_move_has_failed() {
    struct Cheat;
    impl Analyst for Cheat {
        fn lines(
            &mut self,
            _: &Study,
            _: usize,
            _: &mut dyn FnMut() -> bool,
        ) -> Result<Vec<Line>, Halt> {
            let moves = line(&Chess::new(), "e4 e5").into_iter().rev().collect();
            Ok(vec![Line {
                moves,
                ..Line::default()
            }])
        }
    }
    let grades = Coach::new(&mut Cheat, || false).grade_moves(&Chess::new(), &[]);
    assert!(matches!(grades, Err(Halt::Failed(_))));
}
