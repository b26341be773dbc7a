//! The searches behind each of the coach's answers.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Reverse;

use adoube_engine::{Limits, Line, Score, Study};
use adoube_game::{Evaluation, Finding, Grade, Record, Seat, Variation, Verdict};
use shakmaty::{Chess, Color, Move, Position};

use crate::grade::grade;
use crate::review::verdict;
use crate::{Analyst, Halt};

/// The most plies of a variation that are kept. A search is least sure of its last moves.
const MAX_VARIATION_PLIES: usize = 8;

/// An analyst, how hard it works, and a way to stop it. It is cheap to make one for each question.
pub struct Coach<'a> {
    analyst: &'a mut dyn Analyst,
    stop: Box<dyn FnMut() -> bool + 'a>,
    effort: Effort,
}

/// How many positions each search may visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// For grading all the moves of a position together.
    pub grading_nodes: u64,
    /// For each of the two searches that judge a move.
    pub judging_nodes: u64,
}

/// A game so far, and the position that it has reached.
struct Moment<'a> {
    start: &'a Chess,
    moves: &'a [Move],
    position: Chess,
}

impl Effort {
    /// Quick enough that a player with a piece in hand does not wait.
    pub const AT_THE_BOARD: Self = Self {
        grading_nodes: 40_000,
        judging_nodes: 50_000,
    };
    /// For a review.
    pub const THOROUGH: Self = Self {
        grading_nodes: 600_000,
        judging_nodes: 200_000,
    };
}

impl<'a> Coach<'a> {
    /// A coach with [`Effort::AT_THE_BOARD`], which gives up as soon as `stop` returns `true`.
    pub fn new(analyst: &'a mut dyn Analyst, stop: impl FnMut() -> bool + 'a) -> Self {
        Self {
            analyst,
            stop: Box::new(stop),
            effort: Effort::AT_THE_BOARD,
        }
    }

    /// The same coach, working as hard as `effort` says.
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Grades every legal move in the position that `moves` reach from `start`, best first.
    pub fn grade_moves(
        &mut self,
        start: &Chess,
        moves: &[Move],
    ) -> Result<Vec<(Move, Grade)>, Halt> {
        self.grade_all(&Moment::new(start, moves)?)
    }

    /// Judges `played` in the position that `moves` reach from `start`.
    pub fn judge(&mut self, start: &Chess, moves: &[Move], played: Move) -> Result<Verdict, Halt> {
        let moment = Moment::new(start, moves)?;
        Ok(verdict(&moment.position, self.find(&moment, played)?))
    }

    /// The best play in the position that `moves` reach from `start`, unless it has no move.
    pub fn best(&mut self, start: &Chess, moves: &[Move]) -> Result<Option<Variation>, Halt> {
        let moment = Moment::new(start, moves)?;
        if moment.position.legal_moves().is_empty() {
            return Ok(None);
        }
        let line = self.best_line(&moment, Limits::nodes(self.effort.judging_nodes))?;
        Ok(Some(moment.variation(&line)))
    }

    /// One step of a review: examines the move of `record` at index `ply`, or gives `None` past its
    /// end. [`review`](crate::review()) sums the steps up.
    ///
    /// A person's mistake gets [`solutions`](Finding::solutions), unless most moves would do.
    pub fn examine(&mut self, record: &Record, ply: usize) -> Result<Option<Finding>, Halt> {
        let Some(&played) = record.moves.get(ply) else {
            return Ok(None);
        };
        let moment = Moment::new(&record.start, &record.moves[..ply])?;
        let mut finding = self.find(&moment, played)?;
        let mover = moment.position.turn();
        let grade = grade(mover, finding.best.evaluation, finding.played.evaluation);
        if grade >= Grade::Mistake && record.seats[mover] == Seat::Person {
            finding.solutions = solutions(&self.grade_all(&moment)?, finding.best.moves[0], played);
        }
        Ok(Some(finding))
    }

    fn grade_all(&mut self, moment: &Moment) -> Result<Vec<(Move, Grade)>, Halt> {
        let legal = moment.position.legal_moves();
        if legal.is_empty() {
            return Ok(Vec::new());
        }
        let lines = self.search(
            moment,
            Limits::nodes(self.effort.grading_nodes),
            legal.len(),
        )?;
        let mut scores = Vec::new();
        for m in legal {
            let score = match lines.iter().find(|line| line.moves[0] == m) {
                Some(line) => line.score,
                // In a wild position the nodes can run out before every move has had a look.
                None => {
                    self.best_line(
                        moment,
                        Limits {
                            only: &[m],
                            ..Limits::depth(1)
                        },
                    )?
                    .score
                }
            };
            scores.push((m, score));
        }
        scores.sort_by_key(|&(_, score)| Reverse(score));
        let mover = moment.position.turn();
        let best = evaluation(scores[0].1, mover);
        let graded = |(m, score)| (m, grade(mover, best, evaluation(score, mover)));
        Ok(scores.into_iter().map(graded).collect())
    }

    fn find(&mut self, moment: &Moment, m: Move) -> Result<Finding, Halt> {
        let history = [moment.moves, &[m]].concat();
        let next = Moment::new(moment.start, &history)?;
        let limits = Limits::nodes(self.effort.judging_nodes);
        let mut best = self.best_line(moment, limits)?;
        let mut played = best.clone();
        if best.moves[0] != m {
            played = self.best_line(
                moment,
                Limits {
                    only: &[m],
                    ..limits
                },
            )?;
        }
        if played.score >= best.score {
            best = played.clone();
        } else if played.moves.len() == 1 && !next.position.is_game_over() {
            // An engine need not give more of a line than its first move.
            let reply = self.best_line(&next, limits)?;
            played.moves.push(reply.moves[0]);
        }
        Ok(Finding {
            best: moment.variation(&best),
            played: moment.variation(&played),
            solutions: Vec::new(),
        })
    }

    fn best_line(&mut self, moment: &Moment, limits: Limits) -> Result<Line, Halt> {
        let mut lines = self.search(moment, limits, 1)?;
        if lines.is_empty() {
            let least = Limits {
                only: limits.only,
                ..Limits::depth(1)
            };
            lines = self.search(moment, least, 1)?;
        }
        lines
            .into_iter()
            .next()
            .ok_or_else(|| Halt::Failed("it gave no move".into()))
    }

    /// Asks the analyst, and checks that each line is legal and begins with a move asked for.
    fn search(&mut self, moment: &Moment, limits: Limits, count: usize) -> Result<Vec<Line>, Halt> {
        let study = Study {
            start: moment.start,
            moves: moment.moves,
            limits,
        };
        let lines = self.analyst.lines(&study, count, &mut self.stop)?;
        let is_asked_for = |m| limits.only.is_empty() || limits.only.contains(m);
        let is_sound = lines.iter().all(|line| {
            line.moves.first().is_some_and(is_asked_for)
                && Moment::new(&moment.position, &line.moves).is_ok()
        });
        if !is_sound {
            return Err(Halt::Failed(
                "it gave a move that is illegal, or was not asked for".into(),
            ));
        }
        Ok(lines)
    }
}

impl<'a> Moment<'a> {
    fn new(start: &'a Chess, moves: &'a [Move]) -> Result<Self, Halt> {
        let play = |position: Chess, &m| position.play(m).map_err(|_| Halt::IllegalMove);
        let position = moves.iter().try_fold(start.clone(), play)?;
        Ok(Self {
            start,
            moves,
            position,
        })
    }

    fn variation(&self, line: &Line) -> Variation {
        Variation {
            evaluation: evaluation(line.score, self.position.turn()),
            moves: line
                .moves
                .iter()
                .copied()
                .take(MAX_VARIATION_PLIES)
                .collect(),
        }
    }
}

/// How the position stands once `mover` has played a move with this `score`.
fn evaluation(score: Score, mover: Color) -> Evaluation {
    match score {
        Score::Centipawns(lead) => Evaluation::Centipawns(mover.fold_wb(lead, -lead)),
        Score::MateIn(moves) => Evaluation::Mate {
            winner: mover,
            moves: moves.saturating_sub(1),
        },
        Score::MatedIn(moves) => Evaluation::Mate {
            winner: !mover,
            moves,
        },
    }
}

/// `best` and the moves about as good, if they are few and both searches agree about the position.
fn solutions(grades: &[(Move, Grade)], best: Move, played: Move) -> Vec<Move> {
    let good = grades.iter().filter(|(_, grade)| *grade <= Grade::Good);
    let mut good: Vec<_> = good.map(|&(m, _)| m).collect();
    good.sort_by_key(|&m| m != best);
    let is_fair = good.first() == Some(&best) && !good.contains(&played);
    if is_fair && 2 * good.len() <= grades.len() {
        good
    } else {
        Vec::new()
    }
}
