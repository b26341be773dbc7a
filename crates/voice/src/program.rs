//! A command line that no shell ever sees.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;

/// An installed program, with its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    path: PathBuf,
    args: Vec<String>,
}

impl Program {
    /// The program of this name on the `PATH`, or at this path.
    pub(crate) fn find(name: impl AsRef<OsStr>, args: &[&str]) -> Option<Self> {
        Some(Self {
            path: which::which(name).ok()?,
            args: args.iter().map(|&arg| arg.into()).collect(),
        })
    }

    /// The first of these command lines whose program is installed.
    pub(crate) fn first_of(lines: &[&str]) -> Option<Self> {
        lines.iter().find_map(|line| line.parse().ok())
    }

    /// Windows PowerShell, running `script`.
    pub(crate) fn powershell(script: &str) -> Option<Self> {
        let args = ["-NoProfile", "-NonInteractive", "-Command", script];
        Self::find("powershell", &args).filter(|_| cfg!(windows))
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        // A player's token is no business of a synthesiser or a recorder.
        command.args(&self.args).env_remove("LICHESS_TOKEN");
        command
    }
}

/// Splits at spaces, and minds quotes as a shell would.
impl FromStr for Program {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let words = if Path::new(line).is_file() {
            vec![line.to_owned()]
        } else if cfg!(windows) {
            // There a backslash parts folders, and escapes nothing.
            split(&line.replace('\\', "\\\\"))?
        } else {
            split(line)?
        };
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let (name, args) = words.split_first().ok_or("give a command")?;
        Self::find(name, args).ok_or_else(|| format!("there is no program '{name}' to run"))
    }
}

fn split(line: &str) -> Result<Vec<String>, &'static str> {
    shlex::split(line).ok_or("a quote is not closed")
}
