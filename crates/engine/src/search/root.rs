//! Iterative deepening, and the choice among the moves at the root.

use core::ops::ControlFlow;

use shakmaty::{Bitboard, Move};

use super::depth::usual_reduction;
use super::doubt::{Doubt, depth_to_trust};
use super::ranking::{Choice, Ranking};
use super::{Goal, Search};
use crate::Answer;
use crate::analysis::{Limits, Line, Progress};
use crate::budget::Halt;
use crate::moves::{MoveTag, is_quiet};
use crate::node::Node;
use crate::picker::Picker;
use crate::score::{INFINITY, MAX_PLY, Score, Window, is_mate};

/// From this depth, a move's score is first looked for close to its last one.
const ASPIRATION_MIN_DEPTH: i32 = 4;
const ASPIRATION_CENTIPAWNS: i32 = 16;

impl Search<'_> {
    /// Searches one ply deeper at a time, until a limit is met or `report` has heard enough.
    pub fn deepen(
        &mut self,
        root: &Node,
        limits: Limits,
        lines: &mut [Line],
        report: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
    ) -> Option<Answer> {
        lines.fill(Line::default());
        self.seeks_mate = limits.mate_in.is_some();
        let mut ranking = Ranking {
            choices: Default::default(),
            lines,
        };
        self.list_choices(root, limits.only, &mut ranking);
        let eval = self.evaluator.evaluate(&root.position);
        self.plies[0].eval = (!root.in_check()).then_some(eval as i16);
        let mut doubt = Doubt::new(*ranking.choices.first()?);
        let mut finished = 0;
        for depth in 1..=last_depth(limits) {
            let Ok(first_move_percent) = self.search_root(root, &mut ranking, depth) else {
                break;
            };
            finished = depth;
            let progress = Progress {
                depth,
                reach: self.reach as u8,
                nodes: self.budget.spent(),
                lines: ranking.lines_in_use(),
                doubt_percent: doubt.update(&ranking.choices, first_move_percent),
            };
            let score = Score::from(i32::from(ranking.choices[0].score));
            let mates_in_time = |moves| score >= Score::MateIn(moves);
            if report(&progress).is_break() || limits.mate_in.is_some_and(mates_in_time) {
                break;
            }
        }
        let best = ranking.choices[0];
        let score = Some(best.score.into()).filter(|&score| score > -INFINITY);
        Some(Answer {
            best: best.m,
            score: score.unwrap_or(eval),
            depth: finished,
            nodes: self.budget.spent(),
        })
    }

    /// Lists the legal moves that are asked for and seen, or failing that all of them.
    fn list_choices(&mut self, root: &Node, only: &[Move], ranking: &mut Ranking) {
        let known = self.memory.table.get(root);
        let favourite = known.map_or(MoveTag::NONE, |known| known.best);
        let mut picker = Picker::new(root, &self.pile, favourite, MoveTag::NONE, Bitboard::EMPTY);
        while let Some(m) = picker.next(&mut self.pile, &self.memory.history) {
            ranking.choices.push(Choice::new(m, self.quirks.liking(m)));
        }
        self.pile.clear();
        let is_wanted =
            |m| (only.is_empty() || only.contains(&m)) && !self.quirks.overlooks(root, m);
        if ranking.choices.iter().any(|choice| is_wanted(choice.m)) {
            ranking.choices.retain(|choice| is_wanted(choice.m));
        }
    }

    /// Searches every move to `depth`, and gives the percentage of the nodes that the first took.
    ///
    /// The leaders are searched first and give way only to a better move, so the ranking is sound
    /// even if the search halts halfway.
    fn search_root(&mut self, root: &Node, ranking: &mut Ranking, depth: u8) -> Result<u64, Halt> {
        self.root_depth = depth.into();
        let (before, mut first_move_nodes) = (self.budget.spent(), None);
        while let Some(place) = ranking.next(depth) {
            ranking.choices[place].depth = depth;
            let choice = ranking.choices[place];
            let child = root.after(choice.m);
            let score = match ranking.bar(place) {
                None => Some(self.pin_down(&child, choice.score.into(), -INFINITY)?),
                Some(bar) => self.score_rival(&child, choice.m, place, bar)?,
            };
            if let Some(score) = score {
                let moves = self.variations.after(root, choice.m);
                ranking.lead(place, score, moves);
            }
            first_move_nodes.get_or_insert(self.budget.spent() - before);
        }
        Ok(100 * first_move_nodes.unwrap_or(0) / (self.budget.spent() - before).max(1))
    }

    /// The score of the move `m` to `child`, if it beats `bar`.
    fn score_rival(
        &mut self,
        child: &Node,
        m: Move,
        place: usize,
        bar: i32,
    ) -> Result<Option<i32>, Halt> {
        let is_dull = is_quiet(m) && !child.in_check();
        let reduction = (usual_reduction(self.root_depth, place as i32) - 1) * i32::from(is_dull);
        let goal = Goal::new(self.root_depth - 1, Window::probe(bar), true);
        let mut score = self.challenge(child, goal, reduction)?;
        if score > bar {
            score = self.pin_down(child, score, bar)?;
        }
        Ok((score > bar).then_some(score))
    }

    /// The exact score of the move to `child`, unless it is `floor` or less. A narrow window round
    /// `guess` is quick to search, and is widened until the score falls inside it.
    fn pin_down(&mut self, child: &Node, mut guess: i32, floor: i32) -> Result<i32, Halt> {
        let mut margin = ASPIRATION_CENTIPAWNS;
        let mut window = Window {
            alpha: guess - margin,
            beta: guess + margin,
        };
        loop {
            if self.root_depth < ASPIRATION_MIN_DEPTH || is_mate(guess) {
                window = Window::FULL;
            }
            window = Window {
                alpha: window.alpha.max(floor),
                beta: window.beta.min(INFINITY),
            };
            guess = self.descend(child, Goal::new(self.root_depth - 1, window, false))?;
            margin *= 2;
            if guess >= window.beta {
                window.beta = guess + margin;
            } else if guess <= window.alpha && window.alpha > floor {
                window.alpha = guess - margin;
            } else {
                return Ok(guess);
            }
        }
    }
}

fn last_depth(limits: Limits) -> u8 {
    let for_mate = limits
        .mate_in
        .map_or(i32::MAX, |moves| depth_to_trust(2 * i32::from(moves)));
    for_mate.min(limits.depth.into()).clamp(1, MAX_PLY as i32) as u8
}
