//! Writing the file without ever losing the one before it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::bench::Bench;

/// The most earlier files that are kept beside one.
const MAX_KEPT: u32 = 999;

/// Makes the folder and tries writing in it, so that nobody answers every question in vain.
pub fn prepare(path: &Path) -> Result<()> {
    if path.exists() && !path.is_file() || path.to_string_lossy().ends_with(std::path::is_separator)
    {
        bail!(
            "{} is not a file, so give --out a name such as board.toml",
            path.display()
        );
    }
    let draft = draft_of(path);
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| File::create_new(&draft))
        .and_then(|_| fs::remove_file(&draft))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// What becomes of a file that is there already.
#[derive(Clone, Copy, PartialEq)]
pub enum Earlier {
    Kept,
    /// It was written a moment ago, and all of it is in the new one.
    Dropped,
}

/// Writes the file and says so. If that fails, it shows the text instead.
pub fn write(bench: &mut Bench, path: &Path, text: &str, earlier: Earlier) -> Result<()> {
    let kept = replace(path, text, earlier)
        .inspect_err(|_| bench.say(format!("\nCopy this into a file:\n\n{text}")))
        .with_context(|| format!("cannot write {}", path.display()))?;
    bench.say(format!("\nWrote {}", path.display()));
    if let Some(kept) = kept {
        bench.say(format!("The file that was there is now {}", kept.display()));
    }
    Ok(())
}

/// Gives the new name of the earlier file, if there was one that differed.
fn replace(path: &Path, text: &str, fate: Earlier) -> io::Result<Option<PathBuf>> {
    let kept = match fs::read(path) {
        Ok(earlier) if earlier == text.as_bytes() => return Ok(None),
        Ok(_) if fate == Earlier::Dropped => None,
        Ok(earlier) => {
            let mut names = (1..=MAX_KEPT).map(|n| path.with_extension(format!("old-{n}.toml")));
            let name = names
                .find(|name| !name.exists())
                .ok_or(io::ErrorKind::AlreadyExists)?;
            create(&name, &earlier)?;
            Some(name)
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let draft = draft_of(path);
    create(&draft, text.as_bytes())?;
    fs::rename(draft, path)?;
    Ok(kept)
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

fn draft_of(path: &Path) -> PathBuf {
    path.with_extension(format!("draft-{}", fastrand::u32(..)))
}
