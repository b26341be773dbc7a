//! When to act, when to ask, and when to have heard nothing.
//!
//! Scores are natural logarithms of probabilities. The limits were chosen on the tuning clips of
//! `cargo xtask bench voice --set tuning`, and on no others.

/// What each word of a phrase is forgiven. Without this, "no" would beat any long phrase that was
/// only half heard.
const WORD_CREDIT: f32 = 1.5;
/// Whisper expects no word of chess, so jargon is forgiven more. That can make it the best guess,
/// but never a sure one.
const JARGON_WORD_CREDIT: f32 = 2.5;
/// How far a meaning may trail the model's own wording, and still be asked about.
const ASKING_GAP: f32 = 1.0;
/// How far a meaning must lead every other, to be acted on.
const SURE_LEAD: f32 = 2.75;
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
    /// As in its [`Meaning`](super::Meaning).
    pub is_jargon: bool,
}

impl Fit {
    pub(super) fn merit(&self) -> f32 {
        self.credited(if self.is_jargon {
            JARGON_WORD_CREDIT
        } else {
            WORD_CREDIT
        })
    }

    fn credited(&self, each_word: f32) -> f32 {
        self.score + each_word * self.words as f32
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
        } else if best.credited(WORD_CREDIT) < self.wording_score || close.len() > 1 {
            Verdict::Unsure(close)
        } else {
            Verdict::Sure(best.meaning)
        }
    }
}
