//! Keeps the program running under `nohup`.

use std::fs;
use std::io::{self, IsTerminal};

use nix::sys::signal::{SigSet, Signal};

/// Listening for Ctrl+C also listens for a hang-up, even one that was to be ignored. This keeps such
/// a one from arriving. It must come before any thread is started.
pub fn stay_deaf_if_asked() {
    if is_ignored() {
        // Blocking a valid signal cannot fail.
        let _ = SigSet::from(Signal::SIGHUP).thread_block();
    }
}

/// Only Linux says. Elsewhere, the sign of `nohup` is that no output goes to a terminal.
fn is_ignored() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|hex| u128::from_str_radix(hex.trim(), 16).ok()) {
        Some(mask) => mask & 1 << (Signal::SIGHUP as u32 - 1) != 0,
        None => !io::stdout().is_terminal() && !io::stderr().is_terminal(),
    }
}
