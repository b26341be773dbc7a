//! The project's chores, run as `cargo xtask`.

mod bench;
mod check;
mod shell;

use clap::Parser;

/// Chores for those who work on Adoube.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check, or one group of them
    Check(check::Args),
    /// Run every benchmark, or the one named
    #[command(disable_help_flag = true)]
    Bench(bench::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Check(args) => check::run(&args),
        Task::Bench(args) => bench::run(&args),
    }
}
