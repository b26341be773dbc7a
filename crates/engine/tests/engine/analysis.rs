//! What `analyse` promises.

use std::collections::HashSet;
use std::ops::ControlFlow;

use adoube_engine::{Engine, Limits, Line, Progress, Score, Slot, fingerprint};
use shakmaty::Position;

use crate::game::{Game, go_on, level};

fn italian() -> Game {
    Game::default().then("e4 e5 Nf3 Nc6 Bc4 Bc5")
}

#[test]
fn every_legal_move_can_have_a_line_and_the_best_comes_first() {
    let game = italian();
    let legal = game.position.legal_moves().len();
    let (answer, lines) = game.analyse(Limits::depth(5), legal + 2);
    let (used, spare) = lines.split_at(legal);
    assert!(spare.iter().all(|line| line.moves.is_empty()));
    assert!(used.iter().all(|line| line.depth == 5));
    assert!(used.is_sorted_by(|a, b| a.score >= b.score));
    assert_eq!(
        used.iter()
            .map(|line| line.moves[0])
            .collect::<HashSet<_>>()
            .len(),
        legal
    );
    assert_eq!(
        (used[0].moves[0], used[0].score),
        (answer.best, answer.score.into())
    );
    for line in used {
        let mut game = game.clone();
        line.moves.iter().for_each(|&m| game.play(m));
    }
}

#[test]
fn a_few_lines_are_the_best_few() {
    let game = Game::from_fen("7k/6pp/8/r2Q3n/8/3p3P/6PK/8 w");
    let (_, lines) = game.analyse(Limits::depth(3), 2);
    let moves: Vec<_> = lines.iter().map(|line| game.san(line.moves[0])).collect();
    assert_eq!(moves, ["Qd8", "Qxa5"]);
}

#[test]
fn a_mate_is_shown_to_its_end_and_ends_a_search_for_one() {
    let mut game = Game::from_fen("r5k1/5Npp/8/8/8/1Q6/6PP/6K1 w");
    let (_, lines) = game.analyse(
        Limits {
            mate_in: Some(3),
            ..Limits::NONE
        },
        1,
    );
    assert_eq!(lines[0].score, Score::MateIn(3));
    lines[0].moves.iter().for_each(|&m| game.play(m));
    assert!(game.position.is_checkmate());
}

#[test]
fn a_search_for_a_mate_finds_one_by_zugzwang() {
    let limits = Limits {
        mate_in: Some(2),
        ..Limits::NONE
    };
    let (answer, _) = Game::from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w").analyse(limits, 0);
    assert_eq!(Score::from(answer.score), Score::MateIn(2));
}

#[test]
fn a_search_for_a_mate_that_is_not_there_gives_up() {
    let (answer, _) = italian().analyse(
        Limits {
            mate_in: Some(1),
            ..Limits::NONE
        },
        0,
    );
    assert!(matches!(answer.score.into(), Score::Centipawns(_)));
}

#[test]
fn the_nodes_and_the_choice_of_moves_can_be_limited() {
    let game = italian();
    let only = ["a3", "Ba6"].map(|san| game.parse(san));
    let (answer, lines) = game.analyse(
        Limits {
            only: &only,
            ..Limits::nodes(3_000)
        },
        3,
    );
    assert_eq!((answer.best, answer.nodes), (only[0], 3_000));
    assert_eq!((lines[1].moves[0], lines[2].moves.len()), (only[1], 0));
}

#[test]
fn each_depth_is_reported_and_can_be_the_last() {
    let (game, mut depths) = (italian(), Vec::new());
    let report = |progress: &Progress| {
        assert_eq!(progress.lines[0].depth, progress.depth);
        depths.push(progress.depth);
        if progress.depth < 4 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let answer = Engine::new(&mut []).analyse(
        &game.study(Limits::NONE),
        &mut [Line::default()],
        || false,
        report,
    );
    assert_eq!((depths, answer.unwrap().depth), (vec![1, 2, 3, 4], 4));
}

#[test]
fn what_it_learns_lasts_until_a_new_game_or_a_move_at_some_level() {
    let game = italian();
    // Whatever the memory held at first does not matter.
    let mut memory = vec![[-77; 4]; 1 << 16];
    let mut engine = Engine::new(&mut memory);
    let nodes = |engine: &mut Engine| {
        let answer = engine.analyse(&game.study(Limits::depth(8)), &mut [], || false, go_on);
        answer.unwrap().nodes
    };
    let first = nodes(&mut engine);
    let second = nodes(&mut engine);
    assert!(second < first * 3 / 4, "{first}, then {second}");
    engine.new_game();
    assert_eq!(nodes(&mut engine), first);
    engine.think(&game.question(level(2), 0), || false);
    assert_eq!(nodes(&mut engine), first);
}

#[test]
fn scores_are_in_order_and_convert_both_ways() {
    use Score::{Centipawns, MateIn, MatedIn};
    let scores = [
        MatedIn(1),
        MatedIn(9),
        Centipawns(-900),
        Centipawns(5),
        MateIn(9),
        MateIn(1),
    ];
    assert!(scores.is_sorted());
    assert_eq!(scores.map(|score| Score::from(i32::from(score))), scores);
}

/// A change that is meant to alter the engine's play changes this number too. No other may.
#[test]
fn the_fingerprint_is_as_recorded() {
    assert_eq!(
        fingerprint(&mut Engine::new(&mut vec![Slot::default(); 1 << 20])),
        321_750
    );
}
