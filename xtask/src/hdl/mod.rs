//! `cargo xtask check hdl`: simulates the VHDL clock, scores it on traces, and builds a bitstream.

mod bitstream;
mod traces;

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};

use crate::shell;

pub use self::traces::Args;

/// Each program, and the Debian package that has it.
const TOOLS: [(&str, &str); 4] = [
    ("ghdl", "ghdl"),
    ("yosys", "yosys"),
    ("nextpnr-ice40", "nextpnr-ice40"),
    ("icepack", "fpga-icestorm"),
];

/// The self-checking test benches, with their generics.
const BENCHES: [&str; 5] = [
    "published_rule_tb",
    "divider_tb",
    "chess_clock_tb",
    "chess_clock_tb -gPLAYERS=3 -gSQUARES=96",
    "chess_clock_tb -gPLAYERS=6 -gSQUARES=150",
];

/// Runs every check of the clock, and prints its figures.
pub fn check(args: &Args) -> Result<()> {
    let missing = TOOLS
        .into_iter()
        .filter(|(program, _)| which::which(program).is_err());
    let (programs, packages): (Vec<_>, Vec<_>) = missing.unzip();
    ensure!(
        programs.is_empty(),
        "the hdl checks need {} on PATH. On Debian: apt-get install {}",
        programs.join(", "),
        packages.join(" ")
    );

    let sets = traces::load(args)?;
    analyse()?;
    for bench in BENCHES {
        shell::run(
            ghdl("-r")
                .args(bench.split(' '))
                .arg("--assert-level=error"),
        )?;
    }
    let (built, scored) = thread::scope(|scope| {
        let building = scope.spawn(bitstream::build);
        let scored = traces::score(&sets);
        (building.join(), scored)
    });
    built
        .map_err(|_| anyhow!("the build of the bitstream panicked"))?
        .and(scored)
}

fn analyse() -> Result<()> {
    // A library that is left over may name files that are gone.
    let library = output().join("work-obj08.cf");
    fs::create_dir_all(output())?;
    if library.exists() {
        fs::remove_file(library)?;
    }
    let mut import = ghdl("-i");
    for folder in ["src", "test", "icebreaker"].map(|name| sources().join(name)) {
        for entry in
            fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))?
        {
            import
                .args(Some(entry?.path()).filter(|path| path.extension() == Some("vhd".as_ref())));
        }
    }
    shell::ask(&mut import)?;
    let benches = BENCHES.into_iter().filter(|bench| !bench.contains(' '));
    benches
        .chain(["trace_tb", "icebreaker"])
        .try_for_each(|unit| shell::ask(ghdl("-m").arg(unit)).map(drop))
}

fn ghdl(action: &str) -> Command {
    let mut command = tool("ghdl");
    command.args([action, "--std=08"]);
    command
}

fn tool(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(output());
    command
}

fn sources() -> PathBuf {
    shell::root().join("hdl")
}

fn output() -> PathBuf {
    shell::root().join("target/hdl")
}
