//! Trains the engine's evaluation on what a stronger engine says of positions:
//!
//! ```sh
//! cargo run --release -p adoube-tuner -- play > lessons.txt
//! cargo run --release -p adoube-tuner -- rules lessons.txt
//! cargo run --release -p adoube-tuner -- network lessons.txt
//! ```

mod course;
mod descent;
mod lesson;
mod network;
mod play;
mod rules;
mod source;
mod teacher;
mod train;

use clap::Parser;

/// Trains the engine's evaluation on what a stronger engine says of positions.
#[derive(Parser)]
#[command(bin_name = "cargo run --release -p adoube-tuner --")]
enum Task {
    /// Print positions from quick games of the teacher, with its scores
    Play(play::Args),
    /// Fit the weights of the engine's rules to such positions, and rewrite their file
    Rules(train::Args),
    /// Train the network that corrects those rules, and rewrite its file
    Network(train::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Play(args) => play::run(&args),
        Task::Rules(args) => train::rules(&args),
        Task::Network(args) => train::network(&args),
    }
}
