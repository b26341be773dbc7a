//! What a coach says.

use alloc::format;
use alloc::string::String;

use adoube_game::{Evaluation, Fault, Grade, Tactic, Target};
use adoube_sense::Footprint;
use shakmaty::{Move, Role};

use crate::names::{describe, role};

/// Such as "blunder".
pub fn grade(grade: Grade) -> &'static str {
    match grade {
        Grade::Best => "best move",
        Grade::Good => "good move",
        Grade::Inaccurate => "inaccuracy",
        Grade::Mistake => "mistake",
        Grade::Blunder => "blunder",
    }
}

/// Such as "+0.35", or "#-2" when Black mates in two, or "#" after a mate.
pub fn evaluation(evaluation: Evaluation) -> String {
    match evaluation {
        Evaluation::Centipawns(lead) => {
            let sign = if lead < 0 { '-' } else { '+' };
            let size = lead.unsigned_abs();
            format!("{sign}{}.{:02}", size / 100, size % 100)
        }
        Evaluation::Mate { moves: 0, .. } => "#".into(),
        Evaluation::Mate { winner, moves } => format!("#{}{moves}", winner.fold_wb("", "-")),
    }
}

/// Such as "That leaves the knight on f3 to the bishop."
pub fn fault(fault: Fault) -> String {
    let clause = match fault {
        Fault::Stalemates => "is stalemate, which is only a draw".into(),
        Fault::AllowsMate { reply, moves } => format!("allows {}", mate(reply, moves)),
        Fault::MissesMate { better, moves } => format!("misses {}", mate(better, moves)),
        Fault::Leaves(reply) => format!("leaves {} to the {}", victim(reply), role(reply.role())),
        Fault::MovesIntoCapture(reply) => {
            let (victim, taker) = (victim(reply), role(reply.role()));
            let how = if reply.is_en_passant() {
                " en passant"
            } else {
                ""
            };
            format!("puts {victim}, where the {taker} can take it{how}")
        }
        Fault::AllowsTactic {
            tactic,
            reply,
            targets,
        } => double_attack(tactic, reply, targets),
        Fault::AllowsPromotion(reply) => format!("lets the pawn promote on {}", reply.to()),
        Fault::MissesCapture(better) => {
            format!(
                "misses the chance to take {} with the {}",
                victim(better),
                role(better.role())
            )
        }
        Fault::Inferior {
            reply: Some(reply), ..
        } => {
            format!("allows a strong reply: {}", describe(reply))
        }
        Fault::Inferior {
            reply: None,
            better,
        } => {
            format!(
                "ends the game in a draw, when there was better: {}",
                describe(better)
            )
        }
    };
    format!("That {clause}.")
}

fn mate(first: Move, moves: u16) -> String {
    match moves {
        1 => format!("mate in one: {}", describe(first)),
        _ => format!("mate in {moves}, beginning: {}", describe(first)),
    }
}

/// Such as "the knight on f3".
fn victim(capture: Move) -> String {
    target(Target {
        role: capture.capture().unwrap_or(Role::Pawn),
        square: Footprint::of(capture).victim.unwrap_or(capture.to()),
    })
}

fn target(target: Target) -> String {
    format!("the {} on {}", role(target.role), target.square)
}

fn double_attack(tactic: Tactic, reply: Move, targets: [Target; 2]) -> String {
    let [first, second] = targets.map(target);
    let deed = match tactic {
        Tactic::Fork => format!("fork {first} and {second}"),
        Tactic::Pin => format!("pin {first} to {second}"),
        Tactic::Skewer => format!("skewer {first} and {second}"),
    };
    format!(
        "lets the {} go to {} and {deed}",
        role(reply.role()),
        reply.to()
    )
}
