//! What a coach says.

use alloc::format;
use alloc::string::String;

use adoube_game::{Evaluation, Fault, Grade, Tactic, Target};
use adoube_sense::Footprint;
use shakmaty::{Move, Role};

use crate::Words;

/// What a grade is called in the page's protocol, whatever the language.
pub fn grade_id(grade: Grade) -> &'static str {
    match grade {
        Grade::Best => "best move",
        Grade::Good => "good move",
        Grade::Inaccurate => "inaccuracy",
        Grade::Mistake => "mistake",
        Grade::Blunder => "blunder",
    }
}

impl Words {
    /// Such as "blunder".
    pub fn grade(&self, grade: Grade) -> String {
        self.text(match grade {
            Grade::Best => "coach.grade.best",
            Grade::Good => "coach.grade.good",
            Grade::Inaccurate => "coach.grade.inaccuracy",
            Grade::Mistake => "coach.grade.mistake",
            Grade::Blunder => "coach.grade.blunder",
        })
    }

    /// Such as "+0.35", or "#-2" when Black mates in two, or "#" after a mate.
    pub fn evaluation(&self, evaluation: Evaluation) -> String {
        match evaluation {
            Evaluation::Centipawns(lead) => {
                let (sign, size) = (if lead < 0 { '-' } else { '+' }, lead.unsigned_abs());
                let point = self.text("coach.decimal-point");
                format!("{sign}{}{point}{:02}", size / 100, size % 100)
            }
            Evaluation::Mate { moves: 0, .. } => "#".into(),
            Evaluation::Mate { winner, moves } => format!("#{}{moves}", winner.fold_wb("", "-")),
        }
    }

    /// Such as "That leaves the knight on f3 to the bishop."
    pub fn fault(&self, fault: Fault) -> String {
        match fault {
            Fault::Stalemates => self.text("coach.stalemates"),
            Fault::AllowsMate { reply, moves } => self.mate("coach.allows-mate", reply, moves),
            Fault::MissesMate { better, moves } => self.mate("coach.misses-mate", better, moves),
            Fault::Leaves(reply) => self.capture("coach.leaves", reply),
            Fault::MovesIntoCapture(reply) if reply.is_en_passant() => {
                self.capture("coach.into-en-passant", reply)
            }
            Fault::MovesIntoCapture(reply) => self.capture("coach.into-capture", reply),
            Fault::AllowsTactic {
                tactic,
                reply,
                targets,
            } => self.double_attack(tactic, reply, targets),
            Fault::AllowsPromotion(reply) => self.of_square("coach.allows-promotion", reply.to()),
            Fault::MissesCapture(better) => self.capture("coach.misses-capture", better),
            Fault::Inferior { reply, better } => match reply {
                Some(reply) => self.of_move("coach.allows-reply", reply),
                None => self.of_move("coach.draws", better),
            },
        }
    }

    fn mate(&self, key: &str, first: Move, moves: u16) -> String {
        self.counted(key, moves.into(), &[("move", &self.describe(first))])
    }

    fn capture(&self, key: &str, capture: Move) -> String {
        let square = Footprint::of(capture).victim.unwrap_or(capture.to());
        self.phrase(
            key,
            &[
                ("piece", &self.role(capture.role())),
                (
                    "victim",
                    &self.role(capture.capture().unwrap_or(Role::Pawn)),
                ),
                ("square", &self.square(square)),
            ],
        )
    }

    fn double_attack(&self, tactic: Tactic, reply: Move, [first, second]: [Target; 2]) -> String {
        let key = match tactic {
            Tactic::Fork => "coach.allows-fork",
            Tactic::Pin => "coach.allows-pin",
            Tactic::Skewer => "coach.allows-skewer",
        };
        self.phrase(
            key,
            &[
                ("piece", &self.role(reply.role())),
                ("to", &self.square(reply.to())),
                ("first", &self.role(first.role)),
                ("first-square", &self.square(first.square)),
                ("second", &self.role(second.role)),
                ("second-square", &self.square(second.square)),
            ],
        )
    }
}
