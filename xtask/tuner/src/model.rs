//! The evaluation as a function of its weights, with its gradient.

use adoube_engine::eval::{self, ATTACK_DIVISOR, FULL_SCALE, Ledger, OPENING_PHASE, Term};
use shakmaty::{Chess, Color, Position};

use crate::weights::{Pair, place};

/// The place of a weight, and how many times it counts.
type Use = (u16, i16);

/// One position, reduced to the weights that it uses. Everything is from White's side.
pub struct Features {
    /// The plain weights, then the attack points of White, then those of Black.
    uses: Box<[Use]>,
    /// Where the first two of those parts end.
    ends: [u16; 2],
    /// What a middlegame and an endgame centipawn count for here.
    blend: Pair,
    /// The share of its lead that White would keep, and that Black would.
    scales: [f32; 2],
}

/// What the evaluation comes to with some weights.
pub struct Estimate {
    pub centipawns: f32,
    scale: f32,
    attack_points: [Pair; 2],
}

impl Features {
    pub fn of(position: &Chess) -> Self {
        let notes = eval::assess::<Notes>(position);
        let against = notes
            .black
            .plain
            .iter()
            .map(|&(place, times)| (place, -times));
        let plain = netted(notes.white.plain.iter().copied().chain(against).collect());
        let (white, black) = (netted(notes.white.attack), netted(notes.black.attack));
        let phase = eval::phase(position.board()) as f32 / OPENING_PHASE as f32;
        let scale = |side| eval::scale(position.board(), side) as f32 / FULL_SCALE as f32;
        Self {
            ends: [plain.len() as u16, (plain.len() + white.len()) as u16],
            uses: [plain, white, black].concat().into(),
            blend: [phase, 1.0 - phase],
            scales: [Color::White, Color::Black].map(scale),
        }
    }

    pub fn estimate(&self, weights: &[Pair]) -> Estimate {
        let [plain, white, black] = self.parts().map(|uses| sum(uses, weights));
        let attack_points = [white, black].map(|points| points.map(|it| it.max(0.0)));
        let [white, black] =
            attack_points.map(|points| points.map(|it| it * it / ATTACK_DIVISOR as f32));
        let lead: f32 = (0..2)
            .map(|half| self.blend[half] * (plain[half] + white[half] - black[half]))
            .sum();
        let scale = self.scales[usize::from(lead < 0.0)];
        Estimate {
            centipawns: lead * scale,
            scale,
            attack_points,
        }
    }

    /// Adds `factor` times the slope of `estimate` along each weight.
    pub fn add_gradient(&self, estimate: &Estimate, factor: f32, gradient: &mut [Pair]) {
        let [white, black] = estimate
            .attack_points
            .map(|points| points.map(|it| 2.0 * it / ATTACK_DIVISOR as f32));
        let slopes = [[1.0; 2], white, black.map(|slope| -slope)];
        for (uses, slope) in self.parts().into_iter().zip(slopes) {
            let step = [0, 1].map(|half| factor * estimate.scale * self.blend[half] * slope[half]);
            for &(place, times) in uses {
                let pair = &mut gradient[usize::from(place)];
                *pair = [0, 1].map(|half| pair[half] + step[half] * f32::from(times));
            }
        }
    }

    fn parts(&self) -> [&[Use]; 3] {
        let [plain, white] = self.ends.map(usize::from);
        [
            &self.uses[..plain],
            &self.uses[plain..white],
            &self.uses[white..],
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
    use super::*;
    use crate::weights;

    fn positions() -> impl Iterator<Item = Chess> {
        let mut rng = fastrand::Rng::with_seed(1);
        let next = move |position: &Chess| {
            position
                .clone()
                .play(rng.choice(position.legal_moves())?)
                .ok()
        };
        std::iter::successors(Some(Chess::new()), next)
            .take(150)
            .filter(|it| eval::known(it).is_none())
    }

    #[test]
    fn the_model_agrees_with_the_engine() {
        for position in positions() {
            let ours = Features::of(&position)
                .estimate(&weights::current())
                .centipawns;
            let engines = eval::evaluate(&position) as f32 * position.turn().fold_wb(1.0, -1.0);
            assert!(
                (ours - engines).abs() < 3.0,
                "{ours} and {engines} for {position:?}"
            );
        }
    }

    #[test]
    fn the_gradient_is_the_slope() {
        let (features, weights) = (
            Features::of(&positions().nth(60).unwrap()),
            weights::current(),
        );
        let mut gradient = vec![[0.0; 2]; weights.len()];
        let estimate = features.estimate(&weights);
        features.add_gradient(&estimate, 1.0, &mut gradient);
        for (place, slope) in gradient.iter().enumerate() {
            let mut moved = weights.clone();
            moved[place][0] += 0.1;
            let rise = features.estimate(&moved).centipawns - estimate.centipawns;
            assert!((rise / 0.1 - slope[0]).abs() < 0.1, "weight {place}");
        }
    }
}
