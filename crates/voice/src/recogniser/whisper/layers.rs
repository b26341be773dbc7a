//! The parts that the encoder and the decoder share. Each works on a row per frame or token.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut1, Axis};

use super::files::{Flaw, Weights};

pub type Rows = Array2<f32>;

/// A probability this many nats below the largest adds nothing to a sum.
pub const NEGLIGIBLE: f32 = -20.0;

pub struct Linear {
    /// A row for each output.
    pub weight: Array2<f32>,
    pub bias: Array1<f32>,
}

pub struct Norm {
    weight: Array1<f32>,
    bias: Array1<f32>,
}

pub struct Attention {
    pub norm: Norm,
    pub query: Linear,
    pub key: Linear,
    pub value: Linear,
    pub out: Linear,
    heads: usize,
}

pub struct FeedForward {
    norm: Norm,
    up: Linear,
    down: Linear,
}

impl Linear {
    fn load(weights: &Weights, name: &str, from: usize, to: usize) -> Result<Self, Flaw> {
        Ok(Self {
            weight: weights.get(&format!("{name}.weight"), [to, from])?,
            bias: match name.ends_with("k_proj") {
                true => Array1::zeros(to),
                false => weights.get(&format!("{name}.bias"), [to])?,
            },
        })
    }

    pub fn apply(&self, rows: &Rows) -> Rows {
        rows.dot(&self.weight.t()) + &self.bias
    }
}

impl Norm {
    pub fn load(weights: &Weights, name: &str, width: usize) -> Result<Self, Flaw> {
        Ok(Self {
            weight: weights.get(&format!("{name}.weight"), [width])?,
            bias: weights.get(&format!("{name}.bias"), [width])?,
        })
    }

    pub fn apply(&self, rows: &Rows) -> Rows {
        let (mut rows, width) = (rows.clone(), rows.ncols() as f32);
        for mut row in rows.rows_mut() {
            row -= row.sum() / width;
            row /= (row.dot(&row) / width + 1e-5).sqrt();
        }
        rows * &self.weight + &self.bias
    }
}

impl Attention {
    pub fn load(weights: &Weights, name: &str, width: usize, heads: usize) -> Result<Self, Flaw> {
        let linear = |part| Linear::load(weights, &format!("{name}.{part}_proj"), width, width);
        Ok(Self {
            norm: Norm::load(weights, &format!("{name}_layer_norm"), width)?,
            query: linear("q")?,
            key: linear("k")?,
            value: linear("v")?,
            out: linear("out")?,
            heads,
        })
    }

    /// For each query, the mean of the values, weighted by how well their keys suit it.
    pub fn mix(&self, queries: ArrayView2<f32>, keys: &Rows, values: &Rows) -> Rows {
        let width = queries.ncols() / self.heads;
        let scale = (width as f32).sqrt().recip();
        let mut mixed = Rows::zeros(queries.dim());
        let mut shares = Rows::zeros((queries.nrows(), keys.nrows()));
        for (head, mut mixed) in mixed.axis_chunks_iter_mut(Axis(1), width).enumerate() {
            let [queries, keys, values] = [queries.view(), keys.view(), values.view()]
                .map(|it| it.slice_axis_move(Axis(1), (head * width..(head + 1) * width).into()));
            general_mat_mul(scale, &queries, &keys.t(), 0.0, &mut shares);
            shares.rows_mut().into_iter().for_each(softmax);
            general_mat_mul(1.0, &shares, &values, 0.0, &mut mixed);
        }
        mixed
    }
}

impl FeedForward {
    pub fn load(weights: &Weights, name: &str, width: usize, inner: usize) -> Result<Self, Flaw> {
        Ok(Self {
            norm: Norm::load(weights, &format!("{name}.final_layer_norm"), width)?,
            up: Linear::load(weights, &format!("{name}.fc1"), width, inner)?,
            down: Linear::load(weights, &format!("{name}.fc2"), inner, width)?,
        })
    }

    pub fn apply(&self, rows: &Rows) -> Rows {
        (self.down).apply(&self.up.apply(&self.norm.apply(rows)).mapv_into(gelu))
    }
}

/// In its usual approximation, which is within 0.001.
pub fn gelu(x: f32) -> f32 {
    x / (1.0 + (-1.595_769 * (x + 0.044_715 * x * x * x)).exp())
}

/// Shifts `row` so that its largest value is 0.
pub fn level(row: &mut ArrayViewMut1<f32>) {
    let most = row.fold(f32::MIN, |most, &it| if it > most { it } else { most });
    *row -= most;
}

fn softmax(mut row: ArrayViewMut1<f32>) {
    level(&mut row);
    row.mapv_inplace(|it| if it > NEGLIGIBLE { it.exp() } else { 0.0 });
    row *= row.sum().recip();
}
