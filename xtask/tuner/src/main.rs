//! Tunes the engine's evaluation on its own games. One round is:
//!
//! ```sh
//! cargo run --release -p adoube-tuner -- play --games 5000 --seed 1 > round1.txt
//! cargo run --release -p adoube-tuner -- fit round1.txt
//! ```

mod fit;
mod model;
mod play;
mod record;
mod weights;

use clap::Parser;

/// Tunes the engine's evaluation on its own games.
#[derive(Parser)]
#[command(bin_name = "cargo run --release -p adoube-tuner --")]
enum Task {
    /// Print games of the engine against itself, one a line
    Play(play::Args),
    /// Fit the weights to such games, and rewrite the engine's file of weights
    Fit(fit::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Play(args) => play::run(&args),
        Task::Fit(args) => fit::run(&args),
    }
}
