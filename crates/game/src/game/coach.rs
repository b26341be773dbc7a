//! The coach's side of the game: what advice is wanted, and what has been given.

use alloc::vec::Vec;

use shakmaty::{ByColor, Color, Move, Position};

use super::Game;
use crate::{
    Advice, Coaching, Command, Evaluation, Fault, Grade, Interlude, Note, Purpose, Ticket,
    Variation, Verdict,
};

/// The piece, then the move.
const HINT_STEPS: u8 = 2;

/// All that a coach has said, or has yet to say, about the record's last position.
#[derive(Default)]
pub(super) struct Lesson {
    /// How often a hint has been asked for.
    hint_steps: u8,
    hint: Option<Move>,
    /// None until answered. So is `line`.
    grades: Option<Vec<(Move, Grade)>>,
    line: Option<Option<Variation>>,
    awaits_verdict: bool,
    /// The verdict is wanted for a warning, and not only for its evaluation.
    may_warn: bool,
    evaluation: Option<Evaluation>,
    /// Play waits for the choice of taking a blunder back.
    offers_takeback: bool,
}

impl Game {
    /// Changes the help that each player gets, at once.
    pub fn set_coaching(&mut self, now_ms: u64, coaching: ByColor<Coaching>) {
        self.advance(now_ms);
        if self.interlude() == Some(Interlude::Analysis) {
            self.record.coaching = coaching;
        }
        self.kept_record_mut().coaching = coaching;
        self.drop_unwanted_advice();
        self.announce_a_change();
        self.keep_up();
    }

    /// Forbids all coaching, analysis and puzzles, or allows them again. It outlasts the game.
    pub fn forbid_advice(&mut self, now_ms: u64, is_forbidden: bool) {
        if self.is_advice_forbidden == is_forbidden {
            return;
        }
        self.advance(now_ms);
        self.is_advice_forbidden = is_forbidden;
        if is_forbidden && self.interlude().is_some() && !self.is_acting() {
            self.return_to_the_game(now_ms);
        }
        self.drop_unwanted_advice();
        self.keep_up();
    }

    /// Whether an online game is on, or [`forbid_advice`](Self::forbid_advice) is in force.
    pub fn is_advice_forbidden(&self) -> bool {
        self.is_advice_forbidden || self.kept_record().is_live()
    }

    /// Has every move of a game judged, so that it has an [`evaluation`](Self::evaluation), or
    /// only those that may need a warning. It outlasts the game.
    pub fn follow_the_evaluation(&mut self, now_ms: u64, is_wanted: bool) {
        self.advance(now_ms);
        self.follows_the_evaluation = is_wanted;
        self.drop_unwanted_advice();
        self.keep_up();
    }

    /// How the game stands, once its last move has been judged.
    pub fn evaluation(&self) -> Option<Evaluation> {
        self.lesson.evaluation
    }

    /// How good a move would be, if the player to move gets grades and they have come.
    pub fn grade_of(&self, m: Move) -> Option<Grade> {
        let mut grades = self.lesson.grades.as_ref()?.iter();
        grades.find_map(|&(graded, grade)| (graded == m).then_some(grade))
    }

    /// Takes a coach's answer. One that is no longer wanted is ignored.
    pub fn advise(&mut self, now_ms: u64, ticket: Ticket, advice: Advice) {
        self.advance(now_ms);
        let is_asked = |&mut (asked, purpose): &mut (Ticket, Purpose)| {
            asked == ticket && !matches!(purpose, Purpose::Play(_))
        };
        if let Some((_, purpose)) = self.search.take_if(is_asked) {
            self.take_advice(purpose, advice);
            self.keep_up();
        }
    }

    /// The best play from the position on the board, while an analysis is evaluating.
    pub fn best_line(&self) -> Option<&Variation> {
        let line = self.lesson.line.as_ref()?.as_ref();
        line.filter(|_| self.analysis().is_some_and(|it| it.is_evaluating()))
    }

    /// Whether the piece to move has been asked for, so that the next hint is the move.
    pub fn is_hint_begun(&self) -> bool {
        self.lesson.hint_steps > 0
    }
}

impl Game {
    pub(super) fn take_advice(&mut self, purpose: Purpose, advice: Advice) {
        let is_legal = |m: &Move| self.position().is_legal(*m);
        match (purpose, advice) {
            (Purpose::Grade, Advice::Grades(grades)) => self.lesson.grades = Some(grades),
            (Purpose::Grade, _) => self.lesson.grades = Some(Vec::new()),
            (Purpose::Evaluate, Advice::Line(line)) if line.moves.first().is_some_and(is_legal) => {
                self.lesson.line = Some(Some(line));
            }
            (Purpose::Evaluate, _) => self.lesson.line = Some(None),
            (Purpose::Judge, Advice::Verdict(verdict)) => self.take_the_verdict(&verdict),
            (Purpose::Judge, _) => self.lesson.awaits_verdict = false,
            (Purpose::Hint | Purpose::Play(_), _) => self.lesson.hint_steps = 0,
        }
    }

    pub(super) fn take_hint(&mut self, m: Move) {
        self.lesson.hint = Some(m);
    }

    pub(super) fn ask_for_a_hint(&mut self) {
        self.lesson.hint_steps += 1;
        if let Some(m) = self.give_the_puzzle_away() {
            self.take_hint(m);
        }
    }

    /// Has the move that was just added judged, if anyone wants that.
    pub(super) fn submit_the_move(&mut self) {
        self.lesson.may_warn = self.coaching(!self.position().turn()).blunders;
        self.lesson.awaits_verdict = (self.lesson.may_warn || self.wants_evaluations())
            && self.interlude().is_none()
            && !self.position().is_checkmate();
    }

    fn take_the_verdict(&mut self, verdict: &Verdict) {
        self.lesson.awaits_verdict = false;
        self.lesson.evaluation = Some(verdict.finding.played.evaluation);
        if self.lesson.may_warn && verdict.grade == Grade::Blunder {
            let may_go_back = !self.record.rules.no_takebacks && self.record.ending.is_none();
            self.blunder = verdict.fault;
            self.lesson.offers_takeback = may_go_back && self.blunder.is_some();
        }
    }

    fn wants_evaluations(&self) -> bool {
        self.follows_the_evaluation && !self.is_advice_forbidden()
    }

    pub(super) fn play_on(&mut self) {
        (self.lesson.offers_takeback, self.blunder) = (false, None);
    }

    /// Keeps the coach at work on whatever is most pressing. A move of the engine's comes first.
    pub(super) fn consult_the_coach(&mut self) {
        let asked = self.search.map(|(_, purpose)| purpose);
        match (asked, self.wanted_advice()) {
            (Some(Purpose::Play(_)), _) => {}
            (_, Some(wanted)) if asked != Some(wanted) => self.think(wanted),
            (_, Some(_)) => {}
            (_, None) => self.stop_thinking(),
        }
    }

    /// Whether the reply to a move must wait for its verdict, or for the player's choice.
    pub(super) fn waits_for_the_coach(&self) -> bool {
        self.lesson.offers_takeback
            || self.lesson.awaits_verdict && !self.is_person(self.position().turn())
    }

    /// What is wrong with the last move, while its takeback is on offer.
    pub(super) fn blunder_in_question(&self) -> Option<Fault> {
        self.blunder.filter(|_| self.lesson.offers_takeback)
    }

    /// The move that is being suggested, and whether more than its piece is to be shown.
    pub(super) fn suggestion(&self) -> Option<(Move, bool)> {
        let best = self.best_line().map(|line| (line.moves[0], true));
        best.or(self.hint())
    }

    pub(super) fn coach_notes(&self) -> [Option<Note>; 3] {
        let hint = self.hint().map(|(m, is_whole)| match m.from() {
            Some(from) if !is_whole => Note::HintPiece(m.role(), from),
            _ => Note::Hint(m),
        });
        let blunder = self.blunder.filter(|_| !self.lesson.offers_takeback);
        let mover = self.position().turn();
        let best = (self.best_line()).map(|line| Note::Best(line.prospect(mover), line.moves[0]));
        [hint, blunder.map(Note::Blunder), best]
    }

    pub(super) fn coach_commands(&self) -> impl Iterator<Item = Command> + use<> {
        let may_hint = self.is_to_move()
            && self.coaching(self.position().turn()).hints
            && self.lesson.hint_steps < HINT_STEPS;
        let play_on = self.lesson.offers_takeback.then_some(Command::PlayOn);
        may_hint.then_some(Command::Hint).into_iter().chain(play_on)
    }

    fn hint(&self) -> Option<(Move, bool)> {
        Some((self.lesson.hint?, self.lesson.hint_steps == HINT_STEPS))
    }

    /// Grades are asked for as a turn begins, so that they are ready when a piece is lifted.
    fn wanted_advice(&self) -> Option<Purpose> {
        let (lesson, is_on) = (&self.lesson, self.record.ending.is_none());
        let is_evaluating = self.analysis().is_some_and(|it| it.is_evaluating());
        let is_grading = self.coaching(self.position().turn()).grades;
        let wishes = [
            (Purpose::Judge, lesson.awaits_verdict),
            (
                Purpose::Hint,
                lesson.hint_steps > 0 && lesson.hint.is_none(),
            ),
            (
                Purpose::Grade,
                is_on && is_grading && lesson.grades.is_none(),
            ),
            (
                Purpose::Evaluate,
                is_on && is_evaluating && lesson.line.is_none(),
            ),
        ];
        let mut wishes = wishes.into_iter();
        wishes.find_map(|(purpose, is_wanted)| is_wanted.then_some(purpose))
    }

    /// The help that `side` gets, all things considered.
    fn coaching(&self, side: Color) -> Coaching {
        match self.is_person(side) && !self.is_advice_forbidden() {
            true => self.record.coaching[side],
            false => Coaching::NONE,
        }
    }

    fn drop_unwanted_advice(&mut self) {
        let turn = self.position().turn();
        let (mover, last_mover) = (self.coaching(turn), self.coaching(!turn));
        if !mover.hints {
            (self.lesson.hint_steps, self.lesson.hint) = (0, None);
        }
        if !mover.grades {
            self.lesson.grades = None;
        }
        if !last_mover.blunders {
            self.lesson.may_warn = false;
            self.play_on();
        }
        if !self.lesson.may_warn && !self.wants_evaluations() {
            (self.lesson.awaits_verdict, self.lesson.evaluation) = (false, None);
        }
    }
}
