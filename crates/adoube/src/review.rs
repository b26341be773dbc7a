//! Reviews a stored game, and prints the review.

use std::io::Write;

use adoube_archive::{Archive, StoredGame, numbered};
use adoube_coach::{Analyst, Coach, Effort};
use adoube_game::{Grade, Review, Verdict};
use anyhow::Result;
use shakmaty::{Chess, Color, Position};

use crate::progress::Progress;

/// Has `coach` examine the moves that have not been examined yet, and tells `progress` how many are
/// done before each. Every step is stored, so a review that is stopped carries on where it was.
pub fn complete(
    archive: &Archive,
    game: &StoredGame,
    coach: &mut Coach,
    mut progress: impl FnMut(usize),
) -> Result<Review> {
    let mut findings = archive.findings(game)?;
    for ply in findings.len()..game.record.moves.len() {
        progress(ply);
        if let Some(finding) = coach.examine(&game.record, ply)? {
            archive.save_finding(game, ply, &finding)?;
            findings.push(finding);
        }
    }
    Ok(adoube_coach::review(&game.record, &findings))
}

/// Completes a review, showing its progress on the terminal.
pub fn at_the_terminal(
    archive: &Archive,
    game: &StoredGame,
    analyst: &mut dyn Analyst,
) -> Result<Review> {
    let mut coach = Coach::new(analyst, || false).with_effort(Effort::THOROUGH);
    let mut progress = Progress::default();
    let plies = game.record.moves.len();
    complete(archive, game, &mut coach, |done| {
        progress.show(&format!("Reviewing: {}%", 100 * done / plies));
    })
}

/// Prints each move with its evaluation and what was wrong with it, then how well each side played.
pub fn print(game: &StoredGame, review: &Review, out: &mut impl Write) -> Result<()> {
    let record = &game.record;
    if review.verdicts.is_empty() {
        writeln!(out, "That game has no moves to review.")?;
        return Ok(());
    }
    for (position, verdict) in record.positions().zip(&review.verdicts) {
        let played = &verdict.finding.played;
        let notation = numbered(&position, &played.moves[..1]);
        let evaluation = adoube_words::evaluation(played.evaluation);
        writeln!(
            out,
            "{notation:<14}{evaluation:>7}{}",
            criticism(&position, verdict)
        )?;
    }
    writeln!(
        out,
        "\n{:<17}Accuracy  Inaccuracies  Mistakes  Blunders",
        ""
    )?;
    for side in [Color::White, Color::Black] {
        let player = adoube_archive::player(record.seats[side], side, game.engine.as_deref());
        let accuracy =
            review.accuracy_percent[side].map_or("-".into(), |percent| format!("{percent}%"));
        let [slips, mistakes, blunders] =
            [Grade::Inaccurate, Grade::Mistake, Grade::Blunder].map(|grade| {
                let moves = record.positions().zip(&review.verdicts);
                moves
                    .filter(|(position, verdict)| position.turn() == side && verdict.grade == grade)
                    .count()
            });
        writeln!(
            out,
            "{player:<17}{accuracy:>8}{slips:>14}{mistakes:>10}{blunders:>10}"
        )?;
    }
    Ok(())
}

fn criticism(position: &Chess, verdict: &Verdict) -> String {
    if verdict.grade <= Grade::Good {
        return String::new();
    }
    let grade = adoube_words::capitalised(adoube_words::grade(verdict.grade).into());
    let why = verdict
        .fault
        .map(|fault| format!(" {}", adoube_words::fault(fault)));
    let best = &verdict.finding.best;
    let (line, evaluation) = (
        numbered(position, &best.moves),
        adoube_words::evaluation(best.evaluation),
    );
    format!(
        "  {grade}.{}\n{:23}Better: {line} ({evaluation})",
        why.unwrap_or_default(),
        ""
    )
}
