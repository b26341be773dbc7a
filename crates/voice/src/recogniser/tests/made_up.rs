//! A Whisper of a few thousand random weights.

use std::fs;

use fastrand::Rng;
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Clip, Meaning, Recogniser};

pub const LETTERS: &str = "abcd";
const MARKS: [&str; 3] = ["<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>"];
const TOKENS: usize = LETTERS.len() + MARKS.len();
const WIDTH: usize = 8;
const INNER: usize = 12;
const BANDS: usize = 5;
const LAYERS: usize = 2;

pub fn config() -> Value {
    json!({
        "d_model": WIDTH, "num_mel_bins": BANDS, "vocab_size": TOKENS,
        "encoder_layers": LAYERS, "encoder_attention_heads": 2, "encoder_ffn_dim": INNER,
        "decoder_layers": LAYERS, "decoder_attention_heads": 2, "decoder_ffn_dim": INNER,
    })
}

/// `draw` gives the bytes of each weight.
pub fn weights(dtype: Dtype, mut draw: impl FnMut(&mut Rng) -> Vec<u8>) -> Vec<u8> {
    let mut rng = Rng::with_seed(1);
    let fill = |(name, shape): (String, Vec<usize>)| {
        let bytes = Vec::from_iter((0..shape.iter().product()).flat_map(|_: usize| draw(&mut rng)));
        (format!("model.{name}"), shape, bytes)
    };
    let tensors: Vec<_> = shapes().into_iter().map(fill).collect();
    let views = (tensors.iter())
        .map(|(name, shape, bytes)| (name, TensorView::new(dtype, shape.clone(), bytes).unwrap()));
    safetensors::serialize(views, None).unwrap()
}

pub fn folder() -> TempDir {
    let letters = LETTERS.chars().zip(0..);
    let vocab = Value::from_iter(letters);
    let marks = MARKS.iter().zip(LETTERS.len()..);
    let marks = Value::from_iter(marks.map(|(mark, id)| json!({"content": mark, "id": id})));
    let tokenizer = json!({"model": {"vocab": vocab}, "added_tokens": marks});
    let weights = weights(Dtype::F32, |rng| (rng.f32() - 0.5).to_le_bytes().into());

    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("config.json"), config().to_string()).unwrap();
    fs::write(folder.path().join("tokenizer.json"), tokenizer.to_string()).unwrap();
    fs::write(folder.path().join("model.safetensors"), weights).unwrap();
    folder
}

pub fn load(folder: &TempDir) -> Result<Recogniser, String> {
    Recogniser::load(folder.path().to_str().unwrap()).map_err(|it| it.to_string())
}

/// A tone that swells, as a syllable does.
pub fn hum(loudness: f32) -> Clip {
    let swell = |at: u16| (f32::from(at) / 4000.0).min(1.0);
    let sample = |at| loudness * swell(at) * (f32::from(at) / 9.0).sin();
    let samples = Vec::from_iter((0..8000).map(sample));
    Clip::resampled(&samples, Clip::SAMPLE_RATE)
}

pub fn meanings(meanings: &[&[&str]]) -> Vec<Meaning> {
    let meaning = |it: &&[&str]| Meaning {
        phrases: it.iter().map(|&it| it.into()).collect(),
        is_jargon: false,
    };
    meanings.iter().map(meaning).collect()
}

fn shapes() -> Vec<(String, Vec<usize>)> {
    let mut shapes = vec![
        ("encoder.embed_positions.weight".into(), vec![1500, WIDTH]),
        ("decoder.embed_positions.weight".into(), vec![448, WIDTH]),
        ("decoder.embed_tokens.weight".into(), vec![TOKENS, WIDTH]),
    ];
    let mut add = |name: String, shape: &[usize]| {
        shapes.push((format!("{name}.weight"), shape.into()));
        shapes.push((format!("{name}.bias"), shape[..1].into()));
    };
    add("encoder.conv1".into(), &[WIDTH, BANDS, 3]);
    add("encoder.conv2".into(), &[WIDTH, WIDTH, 3]);
    for half in ["encoder", "decoder"] {
        add(format!("{half}.layer_norm"), &[WIDTH]);
        for layer in (0..LAYERS).map(|it| format!("{half}.layers.{it}")) {
            add(format!("{layer}.final_layer_norm"), &[WIDTH]);
            add(format!("{layer}.fc1"), &[INNER, WIDTH]);
            add(format!("{layer}.fc2"), &[WIDTH, INNER]);
            for attention in ["self_attn", "encoder_attn"] {
                add(format!("{layer}.{attention}_layer_norm"), &[WIDTH]);
                for part in ["q", "k", "v", "out"] {
                    add(format!("{layer}.{attention}.{part}_proj"), &[WIDTH, WIDTH]);
                }
            }
        }
    }
    shapes
}
