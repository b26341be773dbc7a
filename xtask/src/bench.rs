//! `cargo xtask bench`: builds the benchmarks with optimisation, and runs them.
//!
//! They are a package of their own, so that the other chores need not wait for it to build.

use std::env;
use std::ffi::OsString;

use anyhow::Result;

use crate::shell::{self, cargo};

/// Options of `cargo xtask bench`.
#[derive(clap::Args)]
pub struct Args {
    /// A benchmark's name and options
    #[arg(allow_hyphen_values = true)]
    words: Vec<OsString>,
}

/// Runs them in the caller's folder, where a relative path is meant to start.
pub fn run(args: &Args) -> Result<()> {
    if args.words.iter().any(|it| it == "rooms") {
        shell::run(&mut cargo("build --release --package adoube"))?;
    }
    let mut command = cargo("run --release --package adoube-bench");
    // The other benchmarks need not wait for the recogniser to build.
    if args.words.iter().any(|it| it == "voice") {
        command.arg("--features=voice");
    }
    shell::run(
        command
            .arg("--")
            .args(&args.words)
            .current_dir(env::current_dir()?),
    )
}
