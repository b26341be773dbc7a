//! The coach's settings, free analysis and the puzzle.

use adoube_archive::{Source, numbered};
use adoube_game::{Attempt, Coaching, Game, Interlude, Prompt, Seat, Solving};
use adoube_words::Words;
use serde_json::{Value, json};
use shakmaty::Position;

use crate::game_json::MoveJson;
use crate::table::programme::Drill;

/// The `coach` field of the view.
pub fn settings(game: &Game) -> Value {
    let record = game.kept_record();
    let sides = record.seats.zip(record.coaching).map(|(seat, coaching)| {
        let Coaching {
            grades,
            hints,
            blunders,
        } = coaching;
        (seat == Seat::Person)
            .then(|| json!({"grades": grades, "hints": hints, "blunders": blunders}))
    });
    json!({"white": sides.white, "black": sides.black})
}

/// The `interlude` field of the view.
pub fn interlude(game: &Game) -> Option<&'static str> {
    Some(match game.interlude()? {
        Interlude::Acting => "acting",
        Interlude::Analysis => "analysis",
        Interlude::Puzzle => "puzzle",
    })
}

/// The `analysis` field of the view.
pub fn analysis(game: &Game, words: &Words) -> Option<Value> {
    let (analysis, record) = (game.analysis()?, game.record());
    let best = game.best_line().map(|best| {
        let prospect = best.prospect(game.position().turn());
        json!({
            "evaluation": words.evaluation(prospect),
            "whitePercent": prospect.white_percent(),
            "line": words.notation(&numbered(game.position(), &best.moves)),
        })
    });
    Some(json!({
        "moves": MoveJson::line(&record.start, analysis.main_line(), words),
        "ply": record.moves.len(),
        "branch": analysis.branch(&record.moves),
        "evaluating": analysis.is_evaluating(),
        "best": best,
    }))
}

/// The `puzzle` field of the view.
pub fn puzzle(game: &Game, drill: &Drill, words: &Words) -> Option<Value> {
    let (puzzle, moves) = (game.puzzle()?, &game.record().moves);
    let (title, rating, themes) = match &drill.source {
        Source::Lichess { id, rating, themes } => {
            let title = words.phrase("table.puzzle", &[("id", id)]);
            (title, Some(rating), &themes[..])
        }
        Source::Mistake { game, .. } => {
            let title = words.phrase("table.own-puzzle", &[("game", game)]);
            (title, None, &[][..])
        }
    };
    let right_plies = match puzzle.attempt(moves) {
        Attempt::Wrong { right_plies } => right_plies,
        Attempt::Solved => puzzle.solution().len(),
        _ => moves.len(),
    };
    // A theme such as `fork` gives the answer away.
    let is_over = matches!(
        game.prompt(),
        Prompt::Puzzle(Solving::Solved | Solving::Shown)
    );
    Some(json!({
        "title": title,
        "rating": rating,
        "themes": if is_over { themes } else { &[] },
        "solver": puzzle.solver().to_string(),
        "found": right_plies.div_ceil(2),
        "total": puzzle.solution().len().div_ceil(2),
        "result": drill.is_solved.map(|is_solved| if is_solved { "solved" } else { "failed" }),
        "solverRating": drill.solver_rating,
    }))
}
