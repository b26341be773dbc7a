//! The two steps of training: first the rules, then the network that corrects them.

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use fastrand::Rng;

use crate::course::Course;
use crate::network::Network;
use crate::rules::Rules;
use crate::{descent, source};

const EVAL_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/engine/src/eval");
/// The rules have few weights and their positions take much memory, so they get one lesson in this many.
const RULES_STRIDE: usize = 5;

/// Options of `rules` and `network`.
#[derive(clap::Args)]
pub struct Args {
    /// Files that `play` wrote
    #[arg(required = true, value_name = "FILE")]
    lessons: Vec<PathBuf>,
    /// How many times to go through them
    #[arg(long, value_name = "N", default_value = "8")]
    epochs: NonZeroUsize,
}

/// Fits the weights of the rules, starting from those that the engine was built with.
pub fn rules(args: &Args) -> Result<()> {
    let mut rules = Rules(source::current());
    let course = Course::read(&args.lessons, RULES_STRIDE)?;
    descent::train(&mut rules, &course, args.epochs.get())?;
    let path = format!("{EVAL_FOLDER}/weights.rs");
    let rewrite = || -> Result<()> {
        let text = source::rewrite(&fs::read_to_string(&path)?, &rules.0)?;
        Ok(fs::write(&path, text)?)
    };
    rewrite().with_context(|| format!("cannot rewrite {path}"))
}

/// Trains a new network on what those rules leave unexplained.
pub fn network(args: &Args) -> Result<()> {
    let mut network = Network::random(&mut Rng::with_seed(1));
    let course = Course::read(&args.lessons, 1)?;
    descent::train(&mut network, &course, args.epochs.get())?;
    let path = format!("{EVAL_FOLDER}/network.bin");
    fs::write(&path, network.to_bytes()).with_context(|| format!("cannot write {path}"))
}
