//! Reads a model's files, and checks all that the arithmetic relies on.

use std::fs;
use std::path::Path;

use ndarray::{Array, Dimension, IntoDimension};
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

use crate::NoModel;

pub const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

/// Enough for the largest Whisper.
pub const MAX_FILE_BYTES: u64 = 7_000_000_000;
/// More than any size in the largest Whisper's `config.json`.
const MAX_SIZE: usize = 100_000;

/// What is wrong with a file.
pub type Flaw = String;

#[derive(Deserialize)]
pub struct Config {
    pub d_model: usize,
    pub num_mel_bins: usize,
    pub vocab_size: usize,
    pub encoder_layers: usize,
    pub encoder_attention_heads: usize,
    pub encoder_ffn_dim: usize,
    pub decoder_layers: usize,
    pub decoder_attention_heads: usize,
    pub decoder_ffn_dim: usize,
}

pub struct Weights<'a>(SafeTensors<'a>);

pub fn parse<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, Flaw>) -> Result<T, NoModel> {
    let unreadable = |error: std::io::Error| NoModel::Unreadable(path.into(), error.to_string());
    let parsed = match fs::metadata(path).map_err(unreadable)?.len() {
        0..=MAX_FILE_BYTES => parse(&fs::read(path).map_err(unreadable)?),
        _ => Err(format!("it has more than {MAX_FILE_BYTES} bytes")),
    };
    parsed.map_err(|flaw| NoModel::Damaged(path.into(), flaw))
}

impl Config {
    pub fn parse(json: &[u8]) -> Result<Self, Flaw> {
        let it: Self = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let sizes = [
            it.d_model,
            it.num_mel_bins,
            it.vocab_size,
            it.encoder_ffn_dim,
            it.decoder_ffn_dim,
        ];
        if !sizes.iter().all(|size| (1..=MAX_SIZE).contains(size)) {
            return Err(format!("its sizes are not all between 1 and {MAX_SIZE}"));
        }
        let heads = [it.encoder_attention_heads, it.decoder_attention_heads];
        if !heads.iter().all(|&heads| it.d_model.is_multiple_of(heads)) {
            return Err("d_model cannot be shared between the attention heads".into());
        }
        Ok(it)
    }
}

impl<'a> Weights<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Flaw> {
        (SafeTensors::deserialize(bytes).map(Self)).map_err(|error| error.to_string())
    }

    pub fn get<D: Dimension>(
        &self,
        name: &str,
        shape: impl IntoDimension<Dim = D>,
    ) -> Result<Array<f32, D>, Flaw> {
        let (name, shape) = (format!("model.{name}"), shape.into_dimension());
        let tensor = self.0.tensor(&name).map_err(|error| error.to_string())?;
        let (found, wanted) = (tensor.shape(), shape.slice());
        if found != wanted {
            return Err(format!(
                "{name} is {found:?}, but config.json makes it {wanted:?}"
            ));
        }
        let bytes = tensor.data();
        let values: Vec<_> = match tensor.dtype() {
            Dtype::F32 => (bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it))).collect(),
            Dtype::F16 => bytes.as_chunks().0.iter().map(from_half).collect(),
            other => return Err(format!("{name} holds {other:?}, not F32 or F16")),
        };
        if !values.iter().all(|it| it.is_finite()) {
            return Err(format!("{name} holds something that is not a number"));
        }
        Array::from_shape_vec(shape, values).map_err(|error| error.to_string())
    }
}

/// Shifts the bits into their places, and makes up for the exponent's larger bias.
fn from_half(bytes: &[u8; 2]) -> f32 {
    let bits = u32::from(u16::from_le_bytes(*bytes));
    match bits & 0x7c00 {
        0x7c00 => f32::NAN,
        _ => f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * 2_f32.powi(112),
    }
}
