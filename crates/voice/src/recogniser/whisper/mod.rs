//! OpenAI's Whisper models, of any size, in the form that the Hugging Face hub has them.

mod decoder;
mod encoder;
mod files;
mod layers;
mod spectrum;
mod tokens;

use std::path::Path;

use self::decoder::Decoder;
pub use self::decoder::{Branch, Tree};
use self::encoder::Encoder;
use self::files::{Config, Weights};
pub use self::files::{FILES, MAX_FILE_BYTES};
use self::spectrum::Spectrum;
pub use self::tokens::{Token, Tokens};
use super::NoModel;

pub struct Whisper {
    spectrum: Spectrum,
    encoder: Encoder,
    decoder: Decoder,
    tokens: Tokens,
}

impl Whisper {
    pub fn load(folder: &Path) -> Result<Self, NoModel> {
        let [config, tokens, weights] = FILES.map(|it| folder.join(it));
        let config = files::parse(&config, Config::parse)?;
        let tokens = files::parse(&tokens, |it| Tokens::parse(it, config.vocab_size))?;
        files::parse(&weights, |bytes| {
            let weights = Weights::parse(bytes)?;
            Ok(Self {
                encoder: Encoder::load(&weights, &config)?,
                decoder: Decoder::load(&weights, &config)?,
                spectrum: Spectrum::new(config.num_mel_bins),
                tokens,
            })
        })
    }

    pub fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    /// Takes in a clip, and is then ready to say how likely any text is.
    pub fn listen(&self, samples: &[f32]) -> Tree<'_> {
        let sound = self.encoder.encode(&self.spectrum.of(samples));
        self.decoder.tree(&sound)
    }
}
