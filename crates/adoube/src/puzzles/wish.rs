//! Finds the kind of puzzle that is asked for, or says how to get one.

use std::path::Path;

use adoube_archive::{Archive, Library, StoredPuzzle};
use adoube_dialogue::Puzzles;
use adoube_words::Words;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// Advice for someone with no puzzles, less its full stop.
pub fn how_to_import(words: &Words) -> String {
    let (address, command) = (
        "https://database.lichess.org/#puzzles",
        "adoube puzzles import FILE",
    );
    words.phrase(
        "table.how-to-import",
        &[("address", &address), ("command", &command)],
    )
}

/// A kind of puzzle.
#[derive(Clone, Default, clap::Args, Deserialize)]
#[serde(default)]
pub struct Wish {
    /// How hard it should be [default: your rating]
    #[arg(long)]
    pub rating: Option<u16>,
    /// One of the themes that `adoube puzzles` lists
    #[arg(long)]
    pub theme: Option<String>,
    /// Take it from your own mistakes in reviewed games
    #[arg(long, conflicts_with_all = ["rating", "theme"])]
    pub own: bool,
}

impl From<Puzzles> for Wish {
    fn from(Puzzles { rating, theme, own }: Puzzles) -> Self {
        Self { rating, theme, own }
    }
}

impl Wish {
    /// The puzzle of this kind that is most due, given the file of imported ones.
    pub fn choose(&self, imported: &Path, archive: &Archive) -> Result<StoredPuzzle> {
        if self.own {
            return archive.own_puzzle()?.context(
                "no reviewed game holds a puzzle yet: review one of your games on the page, or with `adoube games review`",
            );
        }
        let library = library(imported)?;
        ensure!(
            library.count()? > 0,
            "there are no puzzles yet. {}",
            how_to_import(&Words::default()).trim_end_matches('.')
        );
        let rating = self.rating.unwrap_or(archive.solver()?.rating);
        let theme = self.theme.as_deref().map(str::trim);
        let puzzle = library.choose(archive, rating, theme, fastrand::u64(..))?;
        puzzle.with_context(|| {
            let theme = theme.unwrap_or_default();
            format!("no puzzle has the theme {theme:?}: `adoube puzzles` lists them")
        })
    }
}

/// The imported puzzles, which are none if there is no such file.
pub fn library(path: &Path) -> Result<Library> {
    Ok(Library::open(existing(path)?)?)
}

/// Looking must not leave a database behind in a mistyped folder, so one in memory stands in.
pub(super) fn existing(path: &Path) -> Result<&Path> {
    let exists = path
        .try_exists()
        .with_context(|| format!("{} cannot be read", path.display()))?;
    Ok(if exists { path } else { Path::new(":memory:") })
}
