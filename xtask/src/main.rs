//! The project's chores, run as `cargo xtask`.

mod check;
mod shell;

use clap::Parser;

/// Chores for those who work on Adoube.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check, or one group of them
    Check(check::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Check(args) => check::run(&args),
    }
}
