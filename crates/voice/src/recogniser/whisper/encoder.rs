//! From a spectrum to what the decoder listens to.

use ndarray::Axis;

use super::files::{Config, Flaw, Weights};
use super::layers::{Attention, FeedForward, Linear, Norm, Rows, gelu};

/// How many frames of 20 ms every Whisper has a position for.
const POSITIONS: usize = 1500;
/// How many frames a convolution sees at once.
const KERNEL: usize = 3;

pub struct Encoder {
    convolutions: [Linear; 2],
    positions: Rows,
    layers: Vec<(Attention, FeedForward)>,
    norm: Norm,
}

impl Encoder {
    pub fn load(weights: &Weights, config: &Config) -> Result<Self, Flaw> {
        let (width, heads) = (config.d_model, config.encoder_attention_heads);
        let convolution = |name, from| {
            let weight = weights.get(&format!("encoder.{name}.weight"), [width, from, KERNEL])?;
            let weight = weight.into_shape_with_order([width, from * KERNEL]);
            Ok::<_, Flaw>(Linear {
                weight: weight.map_err(|error| error.to_string())?,
                bias: weights.get(&format!("encoder.{name}.bias"), [width])?,
            })
        };
        let layer = |number| {
            let name = format!("encoder.layers.{number}");
            Ok((
                Attention::load(weights, &format!("{name}.self_attn"), width, heads)?,
                FeedForward::load(weights, &name, width, config.encoder_ffn_dim)?,
            ))
        };
        Ok(Self {
            convolutions: [
                convolution("conv1", config.num_mel_bins)?,
                convolution("conv2", width)?,
            ],
            positions: weights.get("encoder.embed_positions.weight", [POSITIONS, width])?,
            layers: (0..config.encoder_layers)
                .map(layer)
                .collect::<Result<_, Flaw>>()?,
            norm: Norm::load(weights, "encoder.layer_norm", width)?,
        })
    }

    pub fn encode(&self, spectrum: &Rows) -> Rows {
        let [first, second] = &self.convolutions;
        let mut rows = convolve(second, &convolve(first, spectrum, 1), 2);
        rows += &self.positions.slice_axis(Axis(0), (..rows.nrows()).into());
        for (attention, feed_forward) in &self.layers {
            let normal = attention.norm.apply(&rows);
            let [queries, keys, values] =
                [&attention.query, &attention.key, &attention.value].map(|it| it.apply(&normal));
            rows += &(attention.out).apply(&attention.mix(queries.view(), &keys, &values));
            rows += &feed_forward.apply(&rows);
        }
        self.norm.apply(&rows)
    }
}

fn convolve(filter: &Linear, rows: &Rows, stride: usize) -> Rows {
    let shape = (rows.nrows() / stride, rows.ncols() * KERNEL);
    let neighbours = Rows::from_shape_fn(shape, |(row, column)| {
        let row = (row * stride + column % KERNEL).checked_sub(KERNEL / 2);
        (row.and_then(|row| rows.get((row, column / KERNEL)).copied())).unwrap_or_default()
    });
    filter.apply(&neighbours).mapv_into(gelu)
}
