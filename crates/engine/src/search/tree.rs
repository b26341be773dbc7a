//! Principal variation search: the first move is scored, and the others only have to be shown worse.

use shakmaty::{Bitboard, Move, Position};

use super::depth::Singularity;
use super::prune::Verdict;
use super::visit::{Attempt, Tally, Visit};
use super::{Goal, Search};
use crate::budget::Halt;
use crate::moves::{MoveTag, is_quiet, threatened};
use crate::node::Node;
use crate::picker::{Picker, Scope};
use crate::score::{DRAW, Window, is_mate, mated_at};
use crate::table::{Bound, Finding};

/// From this many plies without progress, a score in the table may have missed the coming draw.
const STALE_HALFMOVES: u32 = 90;

impl Search<'_> {
    /// The score of `node`, where the goal has some depth left.
    #[inline(never)] // Keeps its frame out of the plies that only follow captures.
    pub(super) fn branch(
        &mut self,
        node: &Node,
        goal: Goal,
        excluded: MoveTag,
    ) -> Result<i32, Halt> {
        let known = self.memory.table.get(node);
        let may_recall = !goal.is_principal()
            && excluded == MoveTag::NONE
            && node.position.halfmoves() < STALE_HALFMOVES;
        if let Some(known) = known.filter(|it| may_recall && it.settles(goal.depth, goal.window)) {
            return Ok(known.score);
        }
        let mut visit = self.size_up(node, goal, excluded, known);
        if let Some(score) = self.prune_node(&visit)? {
            return Ok(score);
        }
        visit.goal.depth -= visit.unfamiliarity();
        self.try_moves(&visit)
    }

    /// Evaluates `node`, and sees whether things are looking up.
    fn size_up<'n>(
        &mut self,
        node: &'n Node,
        goal: Goal,
        excluded: MoveTag,
        known: Option<Finding>,
    ) -> Visit<'n> {
        let raw_eval = self.raw_eval(node, known);
        let known = known.unwrap_or_else(|| {
            self.memory.table.put(node, Finding::glance(raw_eval));
            Finding::glance(raw_eval)
        });
        let eval = self.memory.corrections.apply(node, raw_eval);
        let earlier = |plies| self.plies[node.ply.checked_sub(plies)?].eval;
        let last_turn = earlier(2).or_else(|| earlier(4));
        let improving = !node.in_check() && last_turn.is_none_or(|then| eval > then.into());
        self.plies[node.ply].eval = (!node.in_check()).then_some(eval as i16);
        self.plies[node.ply + 1].killer = MoveTag::NONE;
        Visit {
            node,
            goal,
            excluded,
            known,
            eval,
            improving,
        }
    }

    fn try_moves(&mut self, visit: &Visit) -> Result<i32, Halt> {
        let &Visit { node, goal, .. } = visit;
        let threatened = threatened(&node.position);
        let killer = self.plies[node.ply].killer;
        let mut picker = Picker::new(node, &self.pile, visit.known.best, killer, threatened);
        let mut tally = Tally::new(goal.window);
        while let Some(m) = picker.next(&mut self.pile, &self.memory.history) {
            if MoveTag::of(m) == visit.excluded || self.quirks.overlooks(node, m) {
                tally.has_unseen = true;
                continue;
            }
            tally.moves += 1;
            let merit = self.memory.history.merit(node, threatened, m);
            let attempt = Attempt {
                m,
                number: tally.moves,
                merit,
                is_refutation: picker.is_refutation(m),
            };
            match visit.judge(attempt, tally.window.alpha, tally.score) {
                Verdict::Search => {}
                Verdict::Skip => continue,
                Verdict::SkipQuiets => {
                    picker.narrow(Scope::Forcing);
                    continue;
                }
            }
            let extension = match self.singularity(visit, m)? {
                Singularity::Extend(plies) => plies,
                Singularity::ManyRefute(score) => return Ok(score),
            };
            let score = self.try_move(visit, attempt, extension, tally.window)?;
            if tally.add(m, score) && goal.is_principal() {
                self.variations.extend(node.ply, m);
            }
            if score >= goal.window.beta {
                self.learn_from_cutoff(visit, threatened, m, &tally.failed);
                break;
            }
        }
        Ok(self.conclude(visit, &tally))
    }

    /// The score of one move: exact if it falls within `window`, and otherwise a bound.
    fn try_move(
        &mut self,
        visit: &Visit,
        attempt: Attempt,
        extension: i32,
        window: Window,
    ) -> Result<i32, Halt> {
        let child = visit.node.after(attempt.m);
        let extension = if extension == 0 {
            self.check_extension(visit, attempt.m, &child)
        } else {
            extension
        };
        let depth = visit.goal.depth - 1 + extension;
        let expects_cutoff = !visit.goal.expects_cutoff;
        if attempt.number > 1 {
            let reduction = visit.reduction(attempt, &child);
            let score =
                self.challenge(&child, Goal::new(depth, window, expects_cutoff), reduction)?;
            if score <= window.alpha || !visit.goal.is_principal() {
                return Ok(score);
            }
        }
        let expects_cutoff = expects_cutoff && !visit.goal.is_principal();
        self.descend(&child, Goal::new(depth, window, expects_cutoff))
    }

    /// Asks only whether the move to `child` beats alpha: first at less depth, and in full if so.
    pub(super) fn challenge(
        &mut self,
        child: &Node,
        goal: Goal,
        reduction: i32,
    ) -> Result<i32, Halt> {
        let window = Window::probe(goal.window.alpha);
        let reduced = (goal.depth - reduction).max(1);
        if reduced < goal.depth {
            let score = self.descend(child, Goal::new(reduced, window, true))?;
            if score <= window.alpha {
                return Ok(score);
            }
        }
        self.descend(child, Goal { window, ..goal })
    }

    fn learn_from_cutoff(&mut self, visit: &Visit, threatened: Bitboard, m: Move, failed: &[Move]) {
        let history = &mut self.memory.history;
        history.learn(visit.node, threatened, visit.goal.depth, m, failed);
        if is_quiet(m) {
            self.plies[visit.node.ply].killer = MoveTag::of(m);
        }
    }

    /// Gives the node's score, and remembers it.
    fn conclude(&mut self, visit: &Visit, tally: &Tally) -> i32 {
        let (node, goal, eval, score) = (visit.node, visit.goal, visit.eval, tally.score);
        let is_partial = visit.excluded != MoveTag::NONE;
        match tally.moves {
            0 if is_partial => return goal.window.alpha,
            0 if tally.has_unseen => return eval,
            0 if node.in_check() => return mated_at(node.ply),
            0 => return DRAW,
            _ if is_partial => return score,
            _ => {}
        }
        let bound = Bound::of(score, goal.window);
        let is_positional = !node.in_check() && !is_mate(score) && tally.best.is_none_or(is_quiet);
        if is_positional && bound.overrules(score, eval) {
            let error = score - eval;
            self.memory.corrections.learn(node, goal.depth, error);
        }
        let finding = Finding {
            best: tally.best.map_or(MoveTag::NONE, MoveTag::of),
            score,
            raw_eval: visit.known.raw_eval,
            depth: goal.depth,
            bound,
        };
        self.memory.table.put(node, finding);
        score
    }
}
