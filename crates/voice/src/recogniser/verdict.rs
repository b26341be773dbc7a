//! When to act, when to ask, and when to have heard nothing.
//!
//! Scores are natural logarithms of probabilities. The limits were chosen on the tuning clips of
//! `cargo xtask bench voice --set tuning`, and on no others.

/// How far a meaning may trail the model's own wording, to be acted on and to be asked about.
const SURE_GAP: f32 = 4.0;
const ASKING_GAP: f32 = 7.0;
/// How far a meaning must lead every other, to be acted on.
const SURE_LEAD: f32 = 2.5;
/// The most meanings that a question offers.
const MOST_OFFERED: usize = 3;

/// What was heard, as places in the list of meanings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This one.
    Sure(usize),
    /// Perhaps one of these one to three, the likeliest first.
    Unsure(Vec<usize>),
    /// Silence, noise or other words.
    Nothing,
}

/// How well a clip fits the meanings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// The meanings that fit at all, each with its score, the best first.
    pub meanings: Vec<(usize, f32)>,
    /// What the model writes when it is left free, as far as it was followed.
    pub wording: String,
    /// The score of that.
    pub wording_score: f32,
}

impl Evidence {
    /// What to make of it.
    pub fn verdict(&self) -> Verdict {
        let Some(&(best, score)) = self.meanings.first() else {
            return Verdict::Nothing;
        };
        let gap = self.wording_score - score;
        let close = (self.meanings.iter()).take_while(|(_, other)| score - other < SURE_LEAD);
        let close: Vec<_> = close.map(|it| it.0).take(MOST_OFFERED).collect();
        if gap > ASKING_GAP {
            Verdict::Nothing
        } else if gap > SURE_GAP || close.len() > 1 {
            Verdict::Unsure(close)
        } else {
            Verdict::Sure(best)
        }
    }
}
