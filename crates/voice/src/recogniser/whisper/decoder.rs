//! How likely each token is to come next, for many texts that share their beginnings.

use std::iter::successors;
use std::ops::Range;

use ndarray::Axis;

use super::files::{Config, Flaw, Weights};
use super::layers::{Attention, FeedForward, NEGLIGIBLE, Norm, Rows, level};
use super::tokens::Token;

/// How many tokens every Whisper has a position for.
const POSITIONS: usize = 448;

pub struct Decoder {
    /// The same weights turn a token into a row, and a row into the scores of the tokens.
    embeddings: Rows,
    positions: Rows,
    layers: Vec<Layer>,
    norm: Norm,
}

struct Layer {
    to_text: Attention,
    to_sound: Attention,
    feed_forward: FeedForward,
}

/// Texts for one clip. Each node is a token, is worked out once, and sees only its ancestors.
pub struct Tree<'a> {
    decoder: &'a Decoder,
    parents: Vec<Option<usize>>,
    memories: Vec<Memory>,
}

/// A token, and the node that it follows.
#[derive(Clone, Copy)]
pub struct Branch {
    parent: Option<usize>,
    token: Token,
}

/// One layer's keys and values.
struct Memory {
    of_sound: [Rows; 2],
    /// A row for each node.
    of_text: [Rows; 2],
}

impl Decoder {
    pub fn load(weights: &Weights, config: &Config) -> Result<Self, Flaw> {
        let (width, heads) = (config.d_model, config.decoder_attention_heads);
        let layer = |number| {
            let name = format!("decoder.layers.{number}");
            let attention =
                |kind| Attention::load(weights, &format!("{name}.{kind}"), width, heads);
            Ok(Layer {
                to_text: attention("self_attn")?,
                to_sound: attention("encoder_attn")?,
                feed_forward: FeedForward::load(weights, &name, width, config.decoder_ffn_dim)?,
            })
        };
        Ok(Self {
            embeddings: weights.get("decoder.embed_tokens.weight", [config.vocab_size, width])?,
            positions: weights.get("decoder.embed_positions.weight", [POSITIONS, width])?,
            layers: (0..config.decoder_layers)
                .map(layer)
                .collect::<Result<_, Flaw>>()?,
            norm: Norm::load(weights, "decoder.layer_norm", width)?,
        })
    }

    pub fn tree(&self, sound: &Rows) -> Tree<'_> {
        let memory = |layer: &Layer| Memory {
            of_sound: [&layer.to_sound.key, &layer.to_sound.value].map(|it| it.apply(sound)),
            of_text: [(); 2].map(|()| Rows::zeros((0, sound.ncols()))),
        };
        Tree {
            decoder: self,
            parents: Vec::new(),
            memories: self.layers.iter().map(memory).collect(),
        }
    }
}

impl Branch {
    pub fn new(parent: usize, token: Token) -> Self {
        let parent = Some(parent);
        Self { parent, token }
    }
}

impl Tree<'_> {
    /// Starts a text with `tokens`, of which there must be one. The last is left to be grown.
    pub fn plant(&mut self, tokens: &[Token]) -> Branch {
        let first = self.parents.len();
        let branch = |(depth, &token): (usize, _)| Branch {
            parent: depth.checked_sub(1).map(|it| first + it),
            token,
        };
        let branches: Vec<_> = tokens.iter().enumerate().map(branch).collect();
        let last = branches.len() - 1;
        self.add(&branches[..last]);
        branches[last]
    }

    /// Gives the new nodes, and a row for each: the log-probability that each token comes next.
    pub fn grow(&mut self, branches: &[Branch]) -> (Range<usize>, Rows) {
        let (first, rows) = (self.parents.len(), self.add(branches));
        let mut scores = (self.decoder.norm.apply(&rows)).dot(&self.decoder.embeddings.t());
        for mut row in scores.rows_mut() {
            level(&mut row);
            let likely = row.iter().filter(|&&it| it > NEGLIGIBLE);
            row -= likely.map(|it| it.exp()).sum::<f32>().ln();
        }
        (first..self.parents.len(), scores)
    }

    fn add(&mut self, branches: &[Branch]) -> Rows {
        let (decoder, first) = (self.decoder, self.parents.len());
        self.parents.extend(branches.iter().map(|it| it.parent));
        let line = |node| Vec::from_iter(successors(Some(node), |&it| self.parents[it]));
        let lines: Vec<_> = (first..self.parents.len()).map(line).collect();
        let depths: Vec<_> = lines.iter().map(|it| it.len() - 1).collect();
        let mut rows = decoder.positions.select(Axis(0), &depths);
        for (mut row, branch) in rows.rows_mut().into_iter().zip(branches) {
            row += &decoder.embeddings.row(branch.token);
        }
        for (layer, memory) in decoder.layers.iter().zip(&mut self.memories) {
            rows += &memory.attend_to_text(&layer.to_text, &rows, &lines);
            rows += &memory.attend_to_sound(&layer.to_sound, &rows);
            rows += &layer.feed_forward.apply(&rows);
        }
        rows
    }
}

impl Memory {
    /// `lines` has each row's node and its ancestors.
    fn attend_to_text(&mut self, attention: &Attention, rows: &Rows, lines: &[Vec<usize>]) -> Rows {
        let normal = attention.norm.apply(rows);
        for (known, linear) in self
            .of_text
            .iter_mut()
            .zip([&attention.key, &attention.value])
        {
            (known.append(Axis(0), linear.apply(&normal).view())).expect("both are d_model wide");
        }
        let mut rows = attention.query.apply(&normal);
        for (mut row, line) in rows.axis_chunks_iter_mut(Axis(0), 1).zip(lines) {
            let [keys, values] = self.of_text.each_ref().map(|it| it.select(Axis(0), line));
            let mixed = attention.mix(row.view(), &keys, &values);
            row.assign(&mixed);
        }
        attention.out.apply(&rows)
    }

    fn attend_to_sound(&self, attention: &Attention, rows: &Rows) -> Rows {
        let queries = attention.query.apply(&attention.norm.apply(rows));
        let [keys, values] = &self.of_sound;
        (attention.out).apply(&attention.mix(queries.view(), keys, values))
    }
}
