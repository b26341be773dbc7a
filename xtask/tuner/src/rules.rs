//! The evaluation's rules as a function of their weights, with the gradient.

use adoube_engine::eval::{self, ATTACK_DIVISOR, FULL_SCALE, Ledger, OPENING_PHASE, Term};
use shakmaty::{ByColor, Chess, Position};

use crate::descent::Model;
use crate::source::{Pair, place};

/// The place of a weight, and how many times it counts.
type Use = (u16, i16);

/// One position, reduced to the weights that it uses. Everything is for the side to move.
pub struct Features {
    /// The plain weights, then the attack points of that side, then those of the other.
    uses: Box<[Use]>,
    /// Where the first two of those parts end.
    ends: [u16; 2],
    /// What a middlegame and an endgame centipawn count for here.
    blend: Pair,
    /// The share of its lead that it would keep, and that the other would.
    scales: [f32; 2],
}

/// The weights of the rules, in the order of their file.
#[derive(Clone)]
pub struct Rules(pub Vec<Pair>);

/// What the slope of an estimate depends on.
pub struct Working {
    scale: f32,
    attack_points: [Pair; 2],
}

impl From<&Chess> for Features {
    fn from(position: &Chess) -> Self {
        let (us, mut notes) = (position.turn(), eval::assess::<Notes>(position));
        if us.is_black() {
            notes.swap();
        }
        let ByColor {
            white: ours,
            black: theirs,
        } = notes;
        let against = theirs.plain.iter().map(|&(place, times)| (place, -times));
        let plain = netted(ours.plain.iter().copied().chain(against).collect());
        let (ours, theirs) = (netted(ours.attack), netted(theirs.attack));
        let phase = eval::phase(position.board()) as f32 / OPENING_PHASE as f32;
        let scale = |side| eval::scale(position.board(), side) as f32 / FULL_SCALE as f32;
        Self {
            ends: [plain.len() as u16, (plain.len() + ours.len()) as u16],
            uses: [plain, ours, theirs].concat().into(),
            blend: [phase, 1.0 - phase],
            scales: [us, !us].map(scale),
        }
    }
}

impl Model for Rules {
    type Input = Features;
    type Working = Working;

    const FIRST_STEP: f32 = 1.0;

    fn weights(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut()
    }

    fn estimate(&self, features: &Features) -> (f32, Working) {
        let [plain, ours, theirs] = features.parts().map(|uses| sum(uses, &self.0));
        let attack_points = [ours, theirs].map(|points| points.map(|it| it.max(0.0)));
        let [ours, theirs] =
            attack_points.map(|points| points.map(|it| it * it / ATTACK_DIVISOR as f32));
        let lead: f32 = (0..2)
            .map(|half| features.blend[half] * (plain[half] + ours[half] - theirs[half]))
            .sum();
        let scale = features.scales[usize::from(lead < 0.0)];
        (
            lead * scale,
            Working {
                scale,
                attack_points,
            },
        )
    }

    fn add_slope(&self, features: &Features, working: &Working, factor: f32, gradient: &mut Self) {
        let [ours, theirs] = working
            .attack_points
            .map(|points| points.map(|it| 2.0 * it / ATTACK_DIVISOR as f32));
        let slopes = [[1.0; 2], ours, theirs.map(|slope| -slope)];
        for (uses, slope) in features.parts().into_iter().zip(slopes) {
            let step =
                [0, 1].map(|half| factor * working.scale * features.blend[half] * slope[half]);
            for &(place, times) in uses {
                let pair = &mut gradient.0[usize::from(place)];
                *pair = [0, 1].map(|half| pair[half] + step[half] * f32::from(times));
            }
        }
    }
}

impl Features {
    fn parts(&self) -> [&[Use]; 3] {
        let [plain, ours] = self.ends.map(usize::from);
        [
            &self.uses[..plain],
            &self.uses[plain..ours],
            &self.uses[ours..],
        ]
    }
}

fn sum(uses: &[Use], weights: &[Pair]) -> Pair {
    uses.iter().fold([0.0; 2], |total, &(place, times)| {
        [0, 1].map(|half| total[half] + weights[usize::from(place)][half] * f32::from(times))
    })
}

/// Each weight once, leaving out those that cancel.
fn netted(mut uses: Vec<Use>) -> Vec<Use> {
    uses.sort_unstable_by_key(|it| it.0);
    let net = |same: &[Use]| (same[0].0, same.iter().map(|it| it.1).sum());
    uses.chunk_by(|a, b| a.0 == b.0)
        .map(net)
        .filter(|it| it.1 != 0)
        .collect()
}

/// The weights that one side uses.
#[derive(Default)]
struct Notes {
    plain: Vec<Use>,
    attack: Vec<Use>,
}

impl Ledger for Notes {
    fn add(&mut self, term: Term, index: usize, times: i32) {
        let uses = if term.is_attack() {
            &mut self.attack
        } else {
            &mut self.plain
        };
        if times != 0 {
            uses.push((place(term, index) as u16, times as i16));
        }
    }
}

#[cfg(test)]
mod tests {
    use adoube_engine::eval::Ruling;

    use super::*;
    use crate::descent::tests::{assert_gradient_is_slope, positions};
    use crate::source;

    #[test]
    fn the_model_agrees_with_the_engine() {
        let rules = Rules(source::current());
        for position in positions() {
            let (ours, _) = rules.estimate(&Features::from(&position));
            let Ruling { lead, scale } = Ruling::of(&position);
            let engines = (lead * scale / FULL_SCALE) as f32;
            assert!((ours - engines).abs() < 3.0, "{ours} for {position:?}");
        }
    }

    #[test]
    fn the_gradient_is_the_slope() {
        assert_gradient_is_slope(&Rules(source::current()), 0.1);
    }
}
