//! The one part of voice control that needs the cargo feature.

use adoube_dialogue::{Heard, Sayable};
use adoube_voice::Clip;
use anyhow::Result;

/// Finds what a clip says, among the things that could be said in a language.
pub type Recognise = Box<dyn Fn(&Clip, &str, Vec<Sayable>) -> Heard>;

/// Reads a model, after fetching it if need be.
#[cfg(feature = "voice")]
pub fn load(model: &str) -> Result<Recognise> {
    use adoube_voice::{Meaning, Recogniser, Verdict};

    let recogniser = Recogniser::load(model)?;
    Ok(Box::new(move |clip, language, vocabulary| {
        let pair = |it: Sayable| {
            let is_jargon = it.is_jargon();
            let Sayable { line, phrases } = it;
            (line, Meaning { phrases, is_jargon })
        };
        let (lines, meanings): (Vec<_>, Vec<_>) = vocabulary.into_iter().map(pair).unzip();
        match recogniser.hear(clip, language, &meanings) {
            Verdict::Sure(one) => Heard::Sure(lines[one].clone()),
            Verdict::Unsure(some) => {
                Heard::Unsure(some.into_iter().map(|it| lines[it].clone()).collect())
            }
            Verdict::Nothing => Heard::Nothing,
        }
    }))
}

/// Says how to get a program that can.
#[cfg(not(feature = "voice"))]
pub fn load(_model: &str) -> Result<Recognise> {
    anyhow::bail!("this Adoube was built without it, so install it again with `--features voice`")
}
