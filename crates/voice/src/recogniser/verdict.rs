//! When to act, when to ask, and when to have heard nothing.
//!
//! Scores are natural logarithms of probabilities. The limits were chosen on the tuning clips of
//! `cargo xtask bench voice --set tuning`, and on no others.

/// What each word of a phrase is forgiven. Whisper expects no word of chess, so without this "no"
/// would beat a long move that it has half heard.
const WORD_CREDIT: f32 = 1.5;
/// What a phrase of one word is docked, since almost any sound is a little like some short word.
const LONE_WORD_DOUBT: f32 = 2.0;
/// How far a meaning may trail the model's own wording, to be acted on and to be asked about.
const SURE_GAP: f32 = 1.0;
const ASKING_GAP: f32 = 3.5;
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
    /// The meanings that fit at all, in order of merit.
    pub fits: Vec<Fit>,
    /// What the model writes when it is left free, as far as it was followed.
    pub wording: String,
    /// The score of that.
    pub wording_score: f32,
}

/// How well a clip fits one meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// Its place in the list of meanings.
    pub meaning: usize,
    /// That of all its phrases together, however they are spelt.
    pub score: f32,
    /// How many words the likeliest of them has.
    pub words: usize,
}

impl Fit {
    pub(super) fn merit(&self) -> f32 {
        let doubt = if self.words == 1 {
            LONE_WORD_DOUBT
        } else {
            0.0
        };
        self.score + WORD_CREDIT * self.words as f32 - doubt
    }
}

impl Evidence {
    /// What to make of it.
    pub fn verdict(&self) -> Verdict {
        let Some(best) = self.fits.first() else {
            return Verdict::Nothing;
        };
        let gap = self.wording_score - best.merit();
        let close = (self.fits.iter()).take_while(|it| best.merit() - it.merit() < SURE_LEAD);
        let close: Vec<_> = close.map(|it| it.meaning).take(MOST_OFFERED).collect();
        if gap > ASKING_GAP {
            Verdict::Nothing
        } else if gap > SURE_GAP || close.len() > 1 {
            Verdict::Unsure(close)
        } else {
            Verdict::Sure(best.meaning)
        }
    }
}
