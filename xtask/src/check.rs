//! `cargo xtask check`: everything that must pass before a change lands.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::Value;

use crate::shell::{self, cargo};

/// As `engines` in `web/package.json`.
const OLDEST_NODE: u32 = 20;

/// Options of `cargo xtask check`.
#[derive(clap::Args)]
pub struct Args {
    /// Which checks to run [default: all]
    #[arg(ignore_case = true)]
    group: Option<Group>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Group {
    /// Format, lints, documentation and tests
    Rust,
    /// The page's lints and types, and games played in Chromium
    Web,
}

/// Runs the checks, up to the first that fails.
pub fn run(args: &Args) -> Result<()> {
    let groups = args
        .group
        .as_ref()
        .map_or(Group::value_variants(), std::slice::from_ref);
    for group in groups {
        match group {
            Group::Rust => rust()?,
            Group::Web => web()?,
        }
    }
    eprintln!("\nThe checks passed.");
    Ok(())
}

fn rust() -> Result<()> {
    shell::run(&mut cargo("fmt --all --check"))?;
    shell::run(&mut cargo(
        "clippy --locked --workspace --all-targets -- -D warnings",
    ))?;
    shell::run(cargo("doc --locked --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    shell::run(&mut cargo("test --locked"))
}

fn web() -> Result<()> {
    let (npm_path, chromium) = (find_npm()?, find_chromium()?);
    let npm = |args: &str| {
        let mut command = Command::new(&npm_path);
        command
            .args(args.split(' '))
            .current_dir(shell::root().join("web"));
        command
    };
    shell::run(&mut npm("ci --no-audit --no-fund"))?;
    shell::run(&mut npm("run lint"))?;
    shell::run(&mut npm("run types"))?;
    let program = build_program()?;
    shell::run(
        npm("run e2e")
            .env("ADOUBE", program)
            .env("CHROMIUM", chromium),
    )
}

/// Builds `adoube`, and asks cargo where it went: the target folder can be anywhere.
fn build_program() -> Result<PathBuf> {
    let build = "build --locked --bin adoube --message-format json-render-diagnostics";
    shell::output(&mut cargo(build))?
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo did not say where it put the program")
}

fn find_npm() -> Result<PathBuf> {
    let advice = format!("the web checks need Node.js {OLDEST_NODE} or later, and npm, on PATH");
    let node = which::which("node").ok().context(advice.clone())?;
    let version = shell::output(Command::new(node).arg("--version"))?;
    let major = version
        .trim_start_matches('v')
        .split('.')
        .next()
        .and_then(|major| major.parse().ok());
    ensure!(
        major >= Some(OLDEST_NODE),
        "{advice}, but found {}",
        version.trim()
    );
    which::which("npm").ok().context(advice)
}

fn find_chromium() -> Result<PathBuf> {
    match env::var_os("CHROMIUM") {
        Some(path) => which::which(&path)
            .ok()
            .with_context(|| format!("CHROMIUM is {}, which is not a program", path.display())),
        None => ["chromium", "chromium-browser", "google-chrome"]
            .into_iter()
            .find_map(|name| which::which(name).ok())
            .context("the web checks need chromium on PATH, or its path in CHROMIUM"),
    }
}
