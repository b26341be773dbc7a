//! `cargo xtask bench speed`: the processor time that the engine's fingerprint takes.

use adoube_engine::{Engine, fingerprint};
use anyhow::Result;
use cpu_time::ThreadTime;

use super::ours::{FULL_KIB, memory};

pub fn run() -> Result<()> {
    let mut memory = memory(FULL_KIB);
    let started = ThreadTime::now();
    let nodes = fingerprint(&mut Engine::new(&mut memory));
    let speed = nodes as f64 / started.elapsed().as_secs_f64();
    println!("| Memory | Fingerprint in nodes | Nodes a second |\n|--:|--:|--:|");
    println!("| {FULL_KIB} KiB | {nodes} | {speed:.0} |");
    Ok(())
}
