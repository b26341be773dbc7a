//! A few true words on a move, and on who stands better.

use alloc::string::String;

use adoube_game::{Evaluation, Interlude, Prompt, Tactic};
use adoube_sense::Footprint;
use shakmaty::{Chess, Color, Move, Position};

use super::scoresheet::News;
use super::script::Script;
use crate::Topic;
use crate::scene::Counsel;

/// The winning chances from which a side stands better, at about 1.1 pawns.
const BETTER_PERCENT: f32 = 60.0;
/// Those from which it is winning, at about 3.8 pawns.
const WINNING_PERCENT: f32 = 80.0;
/// A smaller change is no swing, even if it crosses one of those lines.
const SWING_PERCENT: f32 = 10.0;
const LEVEL: Evaluation = Evaluation::Centipawns(0);

#[derive(Default)]
pub(super) struct Commentator {
    /// The evaluation that was last put into words, and the edition that it was of.
    said: Option<(Evaluation, u32)>,
}

impl Commentator {
    pub fn watch(&mut self, counsel: Counsel, news: News, script: &mut Script) {
        let scene = counsel.scene();
        // Naming a puzzle's tactic would give the rest of it away.
        if scene.game.record().ending.is_some() || scene.game.interlude() == Some(Interlude::Puzzle)
        {
            return;
        }
        if let Some((before, m)) = news.made.and_then(|ply| scene.moves_since(ply).next()) {
            let remarks = [
                counsel.uncovered_check(&before, m),
                counsel.tactic(&before, m),
            ];
            for remark in remarks.into_iter().flatten() {
                script.say(Topic::Comment, remark);
            }
        }
        self.watch_the_evaluation(counsel, script);
    }

    fn watch_the_evaluation(&mut self, counsel: Counsel, script: &mut Script) {
        let (scene, game) = (counsel.scene(), counsel.scene().game);
        let may_go_back = matches!(game.prompt(), Prompt::Blunder(_));
        let Some(now) = (game.evaluation()).filter(|_| scene.awaited().is_none() && !may_go_back)
        else {
            return;
        };
        let said = self.said.filter(|&(_, edition)| edition == game.edition());
        let said = said.map_or(LEVEL, |(evaluation, _)| evaluation);
        let swing = now.white_percent() - said.white_percent();
        if swing.abs() >= SWING_PERCENT && outlook(now) != outlook(said) {
            let (key, side) = outlook(now);
            script.say(Topic::Swing, scene.words.of_side(key, side));
            self.said = Some((now, game.edition()));
        }
    }
}

impl Counsel<'_> {
    fn tactic(self, before: &Chess, m: Move) -> Option<String> {
        let words = self.scene().words;
        let (tactic, targets) = adoube_coach::tactic(before, m)?;
        let key = match tactic {
            Tactic::Fork => "comment.fork",
            Tactic::Pin => "comment.pin",
            Tactic::Skewer => "comment.skewer",
        };
        let piece = words.role(m.promotion().unwrap_or(m.role()));
        let [first, second] = targets.map(|it| words.of_piece("answer.victim", it.role, it.square));
        Some(words.phrase(
            key,
            &[("piece", &piece), ("first", &first), ("second", &second)],
        ))
    }

    fn uncovered_check(self, before: &Chess, m: Move) -> Option<String> {
        let after = before.clone().play(m).ok()?;
        let square = (after.checkers() & !Footprint::of(m).targets()).first()?;
        let key = match after.checkers().more_than_one() {
            true => "comment.double-check",
            false => "comment.discovered-check",
        };
        Some((self.scene().words).of_piece(key, after.board().role_at(square)?, square))
    }
}

/// The phrase for an evaluation, and the side that it is about.
fn outlook(evaluation: Evaluation) -> (&'static str, Color) {
    let leader = Color::from_white(evaluation.white_percent() >= 50.0);
    match (evaluation, evaluation.chances_percent(leader)) {
        (Evaluation::Mate { .. }, _) => ("comment.mates", leader),
        (_, WINNING_PERCENT..) => ("comment.winning", leader),
        (_, BETTER_PERCENT..) => ("comment.better", leader),
        _ => ("comment.level", Color::White),
    }
}
