//! Builds the clock for the iCEBreaker, and checks its size and speed.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{ghdl, output, sources, tool};
use crate::shell;

const LEAST_MHZ: f64 = 25.0;

/// Far exceeded if a table is ever built from logic, not block RAM.
const MOST_LOGIC_CELLS: u64 = 20;

pub fn build() -> Result<()> {
    let board = sources().join("icebreaker");
    // GHDL's standard error has a note on every memory, which matters only if it fails.
    let synthesis = ghdl("--synth")
        .args(["--no-formal", "--out=verilog", "icebreaker"])
        .output()?;
    let notes = String::from_utf8_lossy(&synthesis.stderr);
    ensure!(
        synthesis.status.success(),
        "`ghdl --synth` failed:\n{notes}"
    );
    fs::write(output().join("icebreaker.v"), synthesis.stdout)?;
    shell::run(
        tool("yosys")
            .args(["-q", "icebreaker.v", "-s"])
            .arg(board.join("synthesis.ys")),
    )?;
    shell::run(
        tool("nextpnr-ice40")
            .args("--quiet --up5k --package sg48 --seed 1 --json icebreaker.json".split(' '))
            .args("--asc icebreaker.asc --report report.json --pcf".split(' '))
            .arg(board.join("icebreaker.pcf")),
    )?;
    shell::run(tool("icepack").args(["icebreaker.asc", "icebreaker.bin"]))?;

    let report = serde_json::from_slice(&fs::read(output().join("report.json"))?)?;
    let (cells, rams, mhz) = figures(&report).context("nextpnr's report.json lacks a figure")?;
    let bitstream = output().join("icebreaker.bin");
    println!(
        "\n{}: {cells} logic cells, {rams} block RAMs, up to {mhz:.1} MHz",
        bitstream.display()
    );
    ensure!(
        cells <= MOST_LOGIC_CELLS,
        "the clock must fit in {MOST_LOGIC_CELLS} logic cells"
    );
    ensure!(mhz >= LEAST_MHZ, "the clock must reach {LEAST_MHZ} MHz");
    Ok(())
}

fn figures(report: &Value) -> Option<(u64, u64, f64)> {
    let used = |kind: &str| report["utilization"][kind]["used"].as_u64();
    let clock = report["fmax"].as_object()?.values().next()?;
    Some((
        used("ICESTORM_LC")?,
        used("ICESTORM_RAM")?,
        clock["achieved"].as_f64()?,
    ))
}
