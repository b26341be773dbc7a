//! From findings to verdicts, with no more help from an engine.

use alloc::vec::Vec;

use adoube_game::{Finding, Grade, Record, Review, Verdict};
use shakmaty::{ByColor, Chess, Position};

use crate::fault::fault;
use crate::grade::{grade, loss_percent};

/// How quickly a move's accuracy falls with each point of winning chances that it gives away.
const ACCURACY_DECAY: f32 = 0.045;
/// The least accuracy of a move, so that one blunder cannot bring a game's to nothing.
const MIN_ACCURACY_PERCENT: f32 = 10.0;

/// Sums up what [`Coach::examine`](crate::Coach::examine) has found of `record`, from its first move
/// on. With fewer findings than moves, it is a review of the game so far.
pub fn review(record: &Record, findings: &[Finding]) -> Review {
    let mut losses = ByColor::<Vec<f32>>::default();
    let mut verdicts = Vec::new();
    for (position, finding) in record.positions().zip(findings) {
        let mover = position.turn();
        losses[mover].push(loss_percent(
            mover,
            finding.best.evaluation,
            finding.played.evaluation,
        ));
        verdicts.push(verdict(&position, finding.clone()));
    }
    Review {
        verdicts,
        accuracy_percent: losses.map(|losses| accuracy_percent(&losses)),
    }
}

pub(crate) fn verdict(position: &Chess, finding: Finding) -> Verdict {
    let grade = grade(
        position.turn(),
        finding.best.evaluation,
        finding.played.evaluation,
    );
    let fault = (grade >= Grade::Mistake).then(|| fault(position, &finding));
    Verdict {
        grade,
        fault,
        finding,
    }
}

/// Halfway between the plain mean, in which easy moves drown a blunder, and the harmonic one.
fn accuracy_percent(losses: &[f32]) -> Option<u8> {
    let each = losses
        .iter()
        .map(|loss| (100.0 * libm::expf(-ACCURACY_DECAY * loss)).max(MIN_ACCURACY_PERCENT));
    let count = losses.len() as f32;
    let plain = each.clone().sum::<f32>() / count;
    let harmonic = count / each.map(f32::recip).sum::<f32>();
    (!losses.is_empty()).then(|| libm::roundf(plain.midpoint(harmonic)) as u8)
}
